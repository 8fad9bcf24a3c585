"""Usage: blender -b -P character.py -- FOLDER VARIANT

Installs FOLDER/addon.zip, builds a constrained character, and exports it as FOLDER/hero.glb.
FOLDER/blender.json gets Blender's own bone positions, the add-on's notes, and how its failures went.
"""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Euler, Matrix, Vector

sys.path.append(str(Path(__file__).parent))
from scenes import build_armature, build_skin, constrain, drive, install, key, link, positions

FIRST, LAST = 1, 40
# Each bone's parent, head and tail.
BONES = {
    "hips": (None, (0, 0, 1), (0, 0, 1.2)),
    "chest": ("hips", (0, 0, 1.2), (0, 0, 1.5)),
    "neck": ("chest", (0, 0, 1.5), (0, 0, 1.65)),
    "head": ("neck", (0, 0, 1.65), (0, 0, 1.9)),
    "head_aim": ("chest", (0, 0, 1.65), (0, 0.1, 1.65)),
    "clavicle": ("chest", (0.03, 0, 1.45), (0.2, 0, 1.45)),
    "upper_arm": ("clavicle", (0.2, 0, 1.45), (0.48, 0.04, 1.45)),
    "forearm": ("upper_arm", (0.48, 0.04, 1.45), (0.75, 0, 1.45)),
    "hand": ("forearm", (0.75, 0, 1.45), (0.85, 0, 1.45)),
    "finger_1": ("hand", (0.85, 0, 1.45), (0.9, 0, 1.45)),
    "finger_2": ("finger_1", (0.9, 0, 1.45), (0.95, 0, 1.45)),
    "grip": ("hand", (0.8, 0, 1.55), (0.9, 0, 1.55)),
    "tail_1": ("hips", (0, 0.1, 1), (0, 0.35, 1)),
    "tail_2": ("tail_1", (0, 0.35, 1), (0, 0.6, 1)),
    "tail_3": ("tail_2", (0, 0.6, 1), (0, 0.85, 1)),
    "sword": (None, (0.8, -0.1, 1.4), (0.8, -0.6, 1.4)),
    "eye": ("chest", (0, -0.1, 1.7), (0, -0.3, 1.7)),
    "belly": ("hips", (0, 0, 1.2), (0, -0.2, 1.2)),
    "antenna": ("hips", (0.1, 0, 1.2), (0.1, 0, 1.7)),
    "ear": ("chest", (0, 0, 1.9), (0.1, 0, 2.1)),
}


def build_mesh(rig):
    body = build_skin("head", rig)  # it shares a bone's name
    body.shape_key_add(name="Basis")
    smile = body.shape_key_add(name="Smile")
    smile.data[9].co.x += 0.1
    key(smile, "value", {FIRST: 0, LAST: 1})


def empty(rig, name, at):
    thing = link(name)
    thing.location = rig.matrix_world @ Vector(at)
    return thing


def rig_arm(rig):
    bones, world = rig.pose.bones, rig.matrix_world
    target, pole = empty(rig, "hand_target", (0.6, -0.2, 1.4)), empty(rig, "elbow_pole", (0.45, 0.6, 1.4))
    path = {FIRST: (0.6, -0.2, 1.4), 15: (0.35, -0.35, 1.7), 28: (0.55, -0.1, 1.15), LAST: (0.45, -0.3, 1.3)}
    key(target, "location", {frame: world @ Vector(at) for frame, at in path.items()})
    key(target, "rotation_euler", {FIRST: (0, 0, 0), LAST: (0.5, 1.9, -0.4)})
    pole.parent, pole.parent_type, pole.parent_bone = rig, "BONE", "chest"
    pole.matrix_parent_inverse = (world @ bones["chest"].matrix @ Matrix.Translation((0, 0.3, 0))).inverted()
    pole.hide_viewport = True
    ik = constrain(bones["forearm"], "IK", target=target, pole_target=pole, pole_angle=math.radians(160), chain_count=2)
    constrain(bones["forearm"], "LIMIT_ROTATION", use_limit_x=True, min_x=-0.1, max_x=0.1, owner_space="LOCAL")
    drive(ik, "influence", rig, '["ik_fk"]', "{}")
    drive(constrain(bones["hand"], "COPY_ROTATION", target=target), "influence", rig, '["ik_fk"]', "{}")
    drive(constrain(bones["ear"], "COPY_TRANSFORMS", target=target), "influence", rig, '["ik_fk"]', "1 - {}")
    constrain(bones["clavicle"], "DAMPED_TRACK", target=target, influence=0.25)
    constrain(bones["sword"], "CHILD_OF", target=rig, subtarget="hand")
    bones["upper_arm"].ik_stiffness_y = 0.25


def rig_tail(rig):
    carrier = {"target": rig, "subtarget": "hips"}
    for i in (1, 2, 3):
        goal = empty(rig, f"tail_goal_{i}", (0, 0.1 + 0.3 * i, 1))
        constrain(goal, "CHILD_OF", influence=1 - 0.2 * i, **carrier)
        constrain(rig.pose.bones[f"tail_{i}"], "DAMPED_TRACK", target=goal)
        carrier = {"target": goal}


def rig_fingers(rig):
    bones = rig.pose.bones
    for name in ("finger_1", "finger_2"):
        key(bones[name], "rotation_euler", {-2: (0, 0, 0), 4: (-0.3, 0, 0.2), 10: (-1.4, 0, 0)})
        bones[name].rotation_euler = Euler()
    curl, rig.animation_data.action = rig.animation_data.action, None
    curl.name = "Curl"
    for name in ("finger_1", "finger_2"):
        scrub = {"transform_channel": "ROTATION_X", "target_space": "LOCAL", "min": 0, "max": 80}
        constrain(
            bones[name], "ACTION", target=rig, subtarget="grip", action=curl, frame_start=-2, frame_end=10, **scrub
        )


def rig_extras(rig):
    """Blender's up axis, an empty's local space, a mesh as a target, a connected bone, and keyed settings."""
    bones, slider = rig.pose.bones, empty(rig, "slider", (0, 0, 0))
    slider.parent, slider.rotation_euler = rig, (0.3, 0, 0.5)
    key(slider, "location", {FIRST: (0.2, 0, 0.5), LAST: (0.9, 0.3, 0.7)})
    lure = link("lure", bpy.data.meshes.new("lure"))
    lure.data.from_pydata([(0, 0, 0), (0.1, 0, 0), (0, 0.1, 0)], [], [(0, 1, 2)])
    key(lure, "location", {FIRST: (0.5, -4, 2), LAST: (-2, -3, 1)})
    look = constrain(bones["eye"], "TRACK_TO", target=lure, track_axis="TRACK_Y", up_axis="UP_Z")
    key(look, "influence", {FIRST: 0.2, 20: 1})
    constrain(bones["belly"], "COPY_TRANSFORMS", target=slider)
    mapping = {"from_max_x": 1, "map_to": "ROTATION", "to_max_x_rot": 1.2, "target_space": "LOCAL"}
    lean = constrain(bones["antenna"], "TRANSFORM", target=slider, owner_space="LOCAL", **mapping)
    key(lean, "mute", {FIRST: False, 30: True})


def animate(rig):
    bones = rig.pose.bones
    key(bones["chest"], "rotation_euler", {5: (0, 0, 0), 20: (0.4, 0.2, 0)})
    wave, rig.animation_data.action = rig.animation_data.action, None
    wave.name, wave.use_fake_user = "Bow", True
    bones["chest"].rotation_euler = Euler()
    key(rig, '["ik_fk"]', {FIRST: 1.0, 18: 1.0, 30: 0.0, LAST: 0.6})
    key(bones["hips"], "location", {FIRST: (0, 0, 0), 20: (0.1, -0.08, 0.05), LAST: (0, 0, 0)})
    key(bones["hips"], "rotation_euler", {FIRST: (0, 0, 0), 12: (0.1, 0.5, 0), 30: (0, -0.4, 0.15), LAST: (0, 0, 0)})
    key(bones["upper_arm"], "rotation_euler", {FIRST: (0, 0, 0), 25: (0.6, 0.1, -0.3), LAST: (0, 0, 0)})
    key(bones["head_aim"], "location", {FIRST: (0, 0, 0), 20: (0.05, -0.04, 0.08), LAST: (0, 0, 0)})
    key(bones["grip"], "rotation_euler", {FIRST: (0, 0, 0), 22: (1.3, 0, 0), LAST: (0, 0, 0)})
    rig.animation_data.action.name = "Reach"


def build(variant):
    bpy.context.scene.render.fps = 24
    rig = build_armature(BONES)
    if variant == "placed":
        rig.location, rig.rotation_euler, rig.scale = (1, -2, 0.3), (0.2, -0.1, 0.9), (1.7, 1.7, 1.7)
    bpy.context.view_layer.update()
    rig["ik_fk"] = 1.0
    build_mesh(rig)
    rig_arm(rig)
    rig_tail(rig)
    constrain(rig.pose.bones["neck"], "STRETCH_TO", target=rig, subtarget="head_aim")
    constrain(rig.pose.bones["head"], "SHRINKWRAP")
    rig_fingers(rig)
    rig_extras(rig)
    bpy.context.view_layer.update()  # sets the inverses and the rest length
    animate(rig)
    if variant == "placed":
        key(rig, "location", {FIRST: (1, -2, 0.3), LAST: (1.5, -2.4, 0.3)})
    return rig


def state():
    """All that an export could disturb."""

    def settings(struct):
        plain = (p for p in struct.bl_rna.properties if p.type != "COLLECTION")
        values = ((p, getattr(struct, p.identifier)) for p in plain)
        return [str(value[:] if getattr(p, "is_array", False) else value) for p, value in values]

    structs = [bpy.context.scene, *bpy.data.actions, *bpy.data.armatures]
    for thing in bpy.data.objects:
        for owner in [thing, *(thing.pose.bones if thing.pose else ())]:
            structs += [owner, *owner.constraints]
        structs += [thing.animation_data] if thing.animation_data else []
    return [
        bpy.data.filepath,
        bpy.data.is_dirty,
        bpy.context.mode,
        bpy.context.selected_objects,
        *map(settings, structs),
    ]


def failure(path, **options):
    try:
        bpy.ops.export_scene.sinew(filepath=str(path), **options)
    except RuntimeError as error:
        return str(error)
    return ""


def main(folder, variant):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    addon = install(folder)
    rig = build(variant)
    answer = {"Clips": {"Reach": positions(rig, range(FIRST, LAST + 1))}}
    bpy.context.scene.frame_set(FIRST)
    bpy.ops.object.mode_set(mode="POSE")
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "hero.blend"))
    (folder / "hero.glb").write_text("the artist's own")
    before = state()
    report = addon.export(folder / "hero.glb")
    answer |= {"Notes": report, "Summary": report.summary}
    if variant == "plain":
        rig.select_set(False)
        before = state()
        answer["Failures"] = [failure(folder / "missing/a.glb"), failure(folder / "hero.glb", use_selection=True)]
    answer["Untouched"] = state() == before
    rig.animation_data.action = bpy.data.actions["Bow"]
    answer["Clips"]["Bow"] = positions(rig, range(5, 21))
    (folder / "blender.json").write_text(json.dumps(answer))


if __name__ == "__main__":
    main(Path(sys.argv[-2]), sys.argv[-1])
