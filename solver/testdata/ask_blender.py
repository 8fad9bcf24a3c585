"""Solves constraint stacks in Blender, for the solver's tests.

blender -b --factory-startup --python-exit-code 1 -P ask_blender.py -- QUESTION ANSWER

The answer holds Blender's version and, for each case and each of the question's poses, the matrix of its first
stack's bone as three rows. A case that needs a later Blender gets null.
"""

import json
import math
import sys
from pathlib import Path
from typing import TypedDict

import bpy  # type: ignore[import-not-found]
from mathutils import Matrix  # type: ignore[import-not-found]

Rows = list[float]
Settings = dict[str, float | bool]
Constraint = dict[str, "str | float | bool | Rows | list[Constraint]"]


class Bone(TypedDict):
    name: str
    parent: str
    length: float
    rest: Rows  # in the world
    poses: list[Rows]  # from rest
    action: list[Rows]  # from rest, evenly spaced over the action's frames


class Stack(TypedDict):
    bones: list[str]
    constraints: list[Constraint]


class Case(TypedDict, total=False):
    stacks: list[Stack]
    bones: dict[str, Settings]


class Question(TypedDict):
    bones: list[Bone]
    action_frames: int
    cases: list[Case]


SUBTARGETS = {"target": "subtarget", "pole_target": "pole_subtarget", "space_object": "space_subtarget"}
INHERIT_ALL = {"use_inherit_rotation": True, "inherit_scale": "full"}


class TooOldError(Exception):
    """This Blender lacks a setting."""


def matrix(rows: Rows) -> Matrix:
    return Matrix([rows[:4], rows[4:8], rows[8:], (0, 0, 0, 1)])


def build_armature(bones: list[Bone]) -> bpy.types.Object:
    armature = bpy.data.objects.new("fixture", bpy.data.armatures.new("fixture"))
    bpy.context.scene.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        made = armature.data.edit_bones.new(bone["name"])
        made.tail.y = bone["length"]
        made.matrix = matrix(bone["rest"])
        made.parent = armature.data.edit_bones.get(bone["parent"])
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def build_action(armature: bpy.types.Object, bones: list[Bone], frames: int) -> None:
    bpy.context.preferences.edit.keyframe_new_interpolation_type = "LINEAR"
    for bone in bones:
        posed, last = armature.pose.bones[bone["name"]], len(bone["action"]) - 1
        for i, rows in enumerate(bone["action"]):
            posed.location, posed.rotation_quaternion, posed.scale = matrix(rows).decompose()
            for path in ("location", "rotation_quaternion", "scale"):
                posed.keyframe_insert(path, frame=frames * i / last, group=posed.name)
    armature.animation_data.action.name = "poses"
    armature.animation_data_clear()


def assign(holder: bpy.types.bpy_struct, name: str, value: str | float) -> None:
    declared = holder.bl_rna.properties.get(name)
    if declared is None or (isinstance(value, str) and value.upper() not in declared.enum_items):
        raise TooOldError
    if isinstance(value, str):
        setattr(holder, name, value.upper())
    else:
        setattr(holder, name, math.radians(value) if declared.unit == "ROTATION" else value)


def add_constraint(armature: bpy.types.Object, owner: bpy.types.PoseBone, fields: Constraint) -> None:
    made = owner.constraints.new(str(fields["type"]).upper())
    if hasattr(made, "use_legacy_behavior"):
        made.use_legacy_behavior = True  # Sinew's default
    # Which spaces it may use depends on its target.
    for name, value in sorted(fields.items(), key=lambda field: field[0] not in SUBTARGETS):
        if name in SUBTARGETS:
            setattr(made, name, armature)
            setattr(made, SUBTARGETS[name], value)
        elif name == "action":
            made.action = bpy.data.actions["poses"]
            if hasattr(made, "action_slot"):
                made.action_slot = made.action.slots[0]
        elif name == "targets":
            for entry in value:
                target = made.targets.new()
                target.target, target.subtarget, target.weight = armature, entry["target"], entry.get("weight", 1)
        elif isinstance(value, list):
            made.inverse_matrix, made.set_inverse_pending = matrix(value[:12]), False
        elif name not in ("type", "solver"):
            assign(made, name, value)


def set_up(armature: bpy.types.Object, case: Case) -> None:
    for name, settings in case.get("bones", {}).items():
        for setting, value in settings.items():
            assign(armature.pose.bones[name], setting, value)
    for stack in case["stacks"]:
        owner = armature.pose.bones[stack["bones"][0]]
        for fields in stack["constraints"]:
            if fields["type"] == "inherit":
                for name, default in INHERIT_ALL.items():
                    assign(owner.bone, name, fields.get(name, default))
            else:
                add_constraint(armature, owner, fields)


def measure_at_rest(armature: bpy.types.Object) -> None:
    """Lets Blender take the inverses and lengths that a case leaves out, one constraint at a time."""
    for bone in armature.pose.bones:
        bone.matrix_basis = Matrix()
    stack = [made for bone in armature.pose.bones for made in bone.constraints]
    for alone in stack:
        for made in stack:
            made.enabled = made == alone
        bpy.context.view_layer.update()
    for made in stack:
        made.enabled = True


def solve(bones: list[Bone], case: Case) -> list[Rows] | None:
    armature = build_armature(bones)
    try:
        set_up(armature, case)
        measure_at_rest(armature)
        owner, results = armature.pose.bones[case["stacks"][0]["bones"][0]], []
        for pose in zip(*(bone["poses"] for bone in bones), strict=True):
            for bone, rows in zip(bones, pose, strict=True):
                armature.pose.bones[bone["name"]].matrix_basis = matrix(rows)
            bpy.context.view_layer.update()
            results.append([round(number, 6) for row in owner.matrix[:3] for number in row])
    except TooOldError:
        return None
    finally:
        bpy.data.armatures.remove(armature.data)
    return results


def main(question_path: str, answer_path: str) -> None:
    question: Question = json.loads(Path(question_path).read_text())
    build_action(build_armature(question["bones"]), question["bones"], question["action_frames"])
    cases = [solve(question["bones"], case) for case in question["cases"]]
    Path(answer_path).write_text(json.dumps({"version": bpy.app.version, "cases": cases}))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1 :])
