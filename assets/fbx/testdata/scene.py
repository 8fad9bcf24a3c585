"""Usage: blender -b -P scene.py -- FILE.fbx ANSWER.json

Imports the test's studio with Blender's defaults, and says what became of its camera, light and extras.
"""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Vector

LAST_FRAME = 31


def y_up(point):
    return {"X": point.x, "Y": point.z, "Z": -point.y}


def aim(thing):
    turn = thing.matrix_world.to_quaternion()
    return {
        "At": y_up(thing.matrix_world.translation),
        "Forward": y_up(turn @ Vector((0, 0, -1))),
        "Up": y_up(turn @ Vector((0, 1, 0))),
    }


def vertical_view(camera):
    return 2 * math.atan(camera.sensor_height / 2 / camera.lens)


def main(path, answer):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=path)
    things = bpy.data.objects
    camera, light = things["Lens"].data, things["Torch"].data
    numbers = {
        "view": vertical_view(camera),
        "near": camera.clip_start,
        "far": camera.clip_end,
        "cone": light.spot_size,
        "green": light.color.g,
    }
    bpy.context.scene.frame_set(LAST_FRAME)
    seen = {
        "Camera": aim(things["Lens"]),
        "Light": aim(things["Torch"]),
        "Numbers": {**numbers, "lastView": vertical_view(camera)},
        "Extras": json.dumps(dict(things["Prop"].items()), sort_keys=True, default=list),
        "Surface": bpy.data.materials["Paint"].get("surface"),
        "Hidden": [thing.name for thing in things if thing.hide_viewport],
    }
    Path(answer).write_text(json.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1 :])
