"""Times Blender's FBX importer, without Blender's own start.

usage: blender -b --factory-startup -P blender_fbx.py -- MODEL.fbx
"""

import sys
import time

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
start = time.perf_counter()
bpy.ops.import_scene.fbx(filepath=sys.argv[-1])
print(f"{time.perf_counter() - start:.4f} seconds of import")
