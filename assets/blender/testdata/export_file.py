"""Usage: blender -b FILE.blend -P export_file.py -- FOLDER

Installs FOLDER/addon.zip, and exports the file's one armature as FOLDER/hero.glb.
FOLDER/blender.json gets Blender's own bone positions, and the add-on's report.
"""

import json
import sys
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
from scenes import install, positions

folder, scene = Path(sys.argv[-1]), bpy.context.scene
report = install(folder).export(folder / "hero.glb")
rig = next(thing for thing in scene.objects if thing.pose)
clips = {rig.animation_data.action.name: positions(rig, range(scene.frame_start, scene.frame_end + 1))}
(folder / "blender.json").write_text(json.dumps({"Clips": clips, "Notes": report, "Summary": report.summary}))
