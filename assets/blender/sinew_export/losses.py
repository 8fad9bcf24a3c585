"""Lists what is lost apart from the bones' motion, which the fit checks."""

from collections.abc import Iterator

import bpy

from .cast import Cast
from .dials import Changes
from .report import count, some_of


def losses(cast: Cast, changes: Changes, apply_modifiers: bool) -> Iterator[str]:
    bones = (bone.posed.bone for bone in cast.bones)
    if bendy := [bone.name for bone in bones if bone.bbone_segments > 1 and bone.use_deform]:
        yield f"glTF keeps bendy bones straight: {some_of(bendy)}"
    for thing in cast.exported:
        yield from in_object(thing, apply_modifiers)
    for thing in cast.things:
        if thing.parent and thing.parent_type.startswith("VERTEX"):
            yield f'"{thing.name}" is parented to vertices; its motion is baked, and will not follow changes to the rig'
    yield from in_drivers(changes)


def in_drivers(changes: Changes) -> Iterator[str]:
    broken, baked = [], []
    for (thing, path), driver in changes.drivers.items():
        if ".bbone_" in path:
            continue
        needs_python = driver.type == "SCRIPTED" and not driver.is_simple_expression
        if not driver.is_valid or (needs_python and bpy.app.autoexec_fail):
            broken.append(f"{thing.name}: {path}")
        elif any(variable.type != "SINGLE_PROP" for variable in driver.variables):
            baked.append(f"{thing.name}: {path}")
    if broken:
        yield f"{count(len(broken), 'driver')} cannot run; mend or allow Auto Run Python Scripts: {some_of(broken)}"
    if baked:
        yield f"The keys hold what {count(len(baked), 'driver')} read from transforms: {some_of(baked)}"


def in_object(thing: bpy.types.Object, apply_modifiers: bool) -> Iterator[str]:
    for constraint in thing.constraints:
        if not constraint.mute:
            yield f'"{constraint.name}" on "{thing.name}" is baked, and will not follow changes to the rig'
    for modifier in thing.modifiers:
        if modifier.type != "ARMATURE" and modifier.show_viewport and not apply_modifiers:
            yield f'Modifier "{modifier.name}" on "{thing.name}" is left out; turn on Apply Modifiers to include it'
        if modifier.type == "ARMATURE" and (modifier.use_deform_preserve_volume or modifier.use_bone_envelopes):
            yield f'"{thing.name}" is skinned with Preserve Volume or envelopes, and glTF has neither'
