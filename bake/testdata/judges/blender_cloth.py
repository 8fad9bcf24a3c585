"""Times Blender's cloth on a character's Skirt and Cape, against its Body, over the clip Kick.

usage: blender -b --factory-startup -P blender_cloth.py -- MODEL.glb
"""

import sys
import time

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer needs the alias that Debian's numpy has dropped
FRAMES = 90

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=sys.argv[-1], merge_vertices=True)
armature = next(o for o in scene.objects if o.type == "ARMATURE")
armature.animation_data.use_nla = False
armature.animation_data.action = next(a for a in bpy.data.actions if a.name.startswith("Kick"))
scene.objects["Body"].modifiers.new("Collision", "COLLISION")
for name in ("Skirt", "Cape"):
    part = scene.objects[name]
    top = max(v.co.z for v in part.data.vertices)
    pinned = part.vertex_groups.new(name="pinned")
    pinned.add([v.index for v in part.data.vertices if v.co.z > top - 0.01], 1, "REPLACE")
    part.modifiers.new("Cloth", "CLOTH").settings.vertex_group_mass = pinned.name

start = time.perf_counter()
for frame in range(1, FRAMES + 1):
    scene.frame_set(frame)
print(f"{time.perf_counter() - start:.3f} seconds of cloth")
