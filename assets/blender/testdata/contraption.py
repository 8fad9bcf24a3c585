"""Usage: blender -b -P contraption.py -- OUT.blend

Saves an armature with what Sinew cannot solve, or glTF cannot hold, beside what must stay live.
"""

import sys
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
from scenes import build_armature, build_skin, constrain, drive, key, link

FIRST, LAST = 0, 20


def chain(name, parent, points):
    names = [f"{name}_{i + 1}" for i in range(len(points) - 1)]
    return dict(zip(names, zip([parent, *names], points, points[1:], strict=False), strict=True))


def single(x, y, z, parent="root"):
    return parent, (x, y, z), (x, y + 0.2, z)


BONES = {
    "root": single(0, -1, 0, None),
    **chain("spline", "root", [(0, 0, z / 4) for z in range(5)]),
    "flag": single(0, 0.1, 1, "spline_4"),
    **chain("stretch", "root", [(1, 0, 0), (1, 0, 0.4), (1, 0.3, 0.7), (1, 0.7, 0.7)]),
    **{f"pull_{i + 1}": single(*at) for i, at in enumerate([(1, 0, 0.4), (1, 0.3, 0.7), (1, 0.7, 0.7)])},
    **chain("arm", "root", [(2, 0, 0), (2, 0.1, 0.4), (2, 0, 0.8)]),
    "squashed": single(3, 0, 0),
    "sheared": ("squashed", (3, 0.3, 0), (3.2, 0.5, 0.1)),
    "upright": single(3, 0.3, 0.2, "squashed"),
    "copier": single(4, 0, 0),
    "wrapped": single(5, 0, 0.5),
    "chaser": single(6, 0, 0),
    "chased": single(6, 0.5, 0.5),
    "vanishing": single(7, 0, 0),
    **{f"{name}.{side}": single(x, y, 0) for side, x in (("L", 8), ("R", 9)) for y, name in enumerate(("hand", "fk"))},
}


def curve(name, points):
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions, spline = "3D", data.splines.new("NURBS")
    spline.points.add(len(points) - 1)
    for point, at in zip(spline.points, points, strict=True):
        point.co = (*at, 1)
    spline.use_endpoint_u = True
    return link(name, data)


def add_what_sinew_lacks(rig, bones):
    spine = curve("spine", [(0, 0, 0), (0.3, 0, 0.4), (-0.3, 0.2, 0.8), (0.1, 0.4, 1.2)])
    key(spine, "rotation_euler", {FIRST: (0, 0, 0), LAST: (0.3, 0.2, 1)})
    constrain(bones["spline_4"], "SPLINE_IK", target=spine, chain_count=4, xz_scale_mode="VOLUME_PRESERVE")
    constrain(bones["flag"], "COPY_TRANSFORMS", target=rig, subtarget="pull_1")

    goal, path = link("goal"), curve("path", [(2, 0, 0.7), (2.2, -0.2, 0.6), (2.3, 0, 0.4), (2, -0.3, 0.4)])
    follow = constrain(goal, "FOLLOW_PATH", target=path, use_fixed_location=True)
    key(follow, "offset_factor", {FIRST: 0, LAST: 1})
    constrain(bones["arm_2"], "IK", target=goal, chain_count=2)

    floor = link("floor", bpy.data.meshes.new("floor"))
    floor.data.from_pydata([(3, -3, 0), (8, -3, 0.3), (5, 4, 0)], [], [(0, 1, 2)])
    constrain(bones["wrapped"], "SHRINKWRAP", target=floor)

    constrain(bones["chaser"], "DAMPED_TRACK", target=rig, subtarget="chased")
    constrain(bones["chased"], "DAMPED_TRACK", target=rig, subtarget="chaser")


def add_shear(rig, bones):
    for i in (1, 2, 3):
        constrain(bones[f"stretch_{i}"], "STRETCH_TO", target=rig, subtarget=f"pull_{i}")
    bpy.context.view_layer.update()  # sets the rest lengths
    for i in (1, 2, 3):
        key(bones[f"pull_{i}"], "location", {FIRST: (0, 0, 0), LAST: (0.05 * i, 0.05 * (i - 1), 0.12 * i)})
    key(bones["squashed"], "scale", {FIRST: (1, 1, 1), LAST: (0.6, 1.7, 1.1)})
    key(bones["sheared"], "rotation_euler", {FIRST: (0, 0, 0), LAST: (0.9, 0.4, 0)})
    constrain(bones["copier"], "COPY_TRANSFORMS", target=rig, subtarget="sheared")
    bones["upright"].bone.inherit_scale, bones["upright"].bone.use_inherit_rotation = "NONE", False
    key(bones["vanishing"], "scale", {FIRST: (1, 1, 1), 10: (0, 0, 0), LAST: (-1, 1, 2)})


def add_switches(rig, bones):
    for side, blend in (("L", 0.25), ("R", 1.0)):
        hand, settings = bones[f"hand.{side}"], bones[f"fk.{side}"]
        settings["IK_FK"], settings["parent"] = blend, 1
        switch = constrain(hand, "ARMATURE")
        for number, parent in enumerate(("root", "pull_1"), 1):
            weighted = switch.targets.new()
            weighted.target, weighted.subtarget = rig, parent
            drive(weighted, "weight", rig, f'{settings.path_from_id()}["parent"]', f"{{}} == {number}")
        copy = constrain(hand, "COPY_LOCATION", target=rig, subtarget="pull_2")
        inverted = drive(copy, "influence", rig, f'{settings.path_from_id()}["IK_FK"]', "")
        (inverted.modifiers or [inverted.modifiers.new("GENERATOR")])[0].coefficients = (1, -1)
    key(bones["fk.R"], '["parent"]', {FIRST: 1, 10: 2})


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.frame_start, bpy.context.scene.frame_end = FIRST, LAST
rig = build_armature(BONES)
for group in build_skin("body", rig).vertex_groups[:6]:
    group.add([0], 1 / 6, "REPLACE")
for add in (add_shear, add_what_sinew_lacks, add_switches):
    add(rig, rig.pose.bones)
key(rig.pose.bones["root"], "rotation_euler", {FIRST: (0, 0, 0), LAST: (0.05, 0, 0.02)})
bpy.context.scene.frame_set(FIRST)
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1])
