"""Constraints and bone settings, as the rig has them. What may be written comes from Sinew's own declarations."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import bpy
from mathutils import Matrix

from .cast import SUBTARGETS, Place, target_of
from .clips import Stage, frame_rate, pose_part
from .declarations import Declarations, Field
from .dials import Changes, Dial, Struct, read
from .glb import Json
from .text import rows, tidy

# The constraints that can move a bone's head.
MOVERS = {"action", "armature", "child_of", "copy_location", "copy_transforms", "floor", "limit_distance", "transform"}
# Blender puts a connected bone's head back after its constraints.
STAY_CONNECTED: Json = {"type": "limit_location", "name": "Connected", "owner_space": "local"} | {
    f"use_{end}_{axis}": True for end in ("min", "max") for axis in "xyz"
}


class WeightedTarget(NamedTuple):
    """One of an Armature constraint's bones."""

    bone: Place
    weight: float | Dial


@dataclass
class Entry:
    """A constraint on its way into the rig. Targets and dials get their names last."""

    owner: Place
    constraint: bpy.types.Constraint
    fields: Json
    targets: dict[str, Place] = field(default_factory=dict)
    dials: dict[str, Dial] = field(default_factory=dict)
    weighted: list[WeightedTarget] = field(default_factory=list)
    # A Child Of's inverse, in world space.
    inverse: Matrix | None = None

    def all_dials(self) -> list[Dial]:
        return [*self.dials.values(), *(weight for _, weight in self.weighted if isinstance(weight, Dial))]

    def finish(self, label: Callable[[Place], str]) -> Json:
        targets: Json = {name: label(place) for name, place in self.targets.items()}
        if self.weighted:
            targets["targets"] = [
                {"target": label(bone), "weight": weight.number() if isinstance(weight, Dial) else weight}
                for bone, weight in self.weighted
            ]
        dials = {name: dial.number() for name, dial in self.dials.items()}
        return {"type": self.constraint.type.lower()} | targets | self.fields | dials


class Stacks:
    def __init__(self, stage: Stage, changes: Changes) -> None:
        self.declared, self.stage, self.changes = Declarations(), stage, changes
        self.inheriting = {bone for bone in stage.cast.bones if inheritance(bone)}
        # Everything that Sinew has to solve.
        self.owners = list(dict.fromkeys([*stage.cast.owners, *filter(inheritance, stage.cast.bones)]))
        self.by_owner: dict[Place, list[Entry]] = {owner: [] for owner in self.owners}
        # Each constraint that the rig cannot hold, with its owner and the reason.
        self.left_out: list[tuple[Place, str, str]] = []
        # Why an owner is sure to differ from Blender's, and why it may.
        self.obstacles: dict[Place, str] = {}
        self.doubts: dict[Place, str] = {}
        for owner in self.owners:
            # Blender solves IK last wherever it stands, and Sinew where it stands.
            for constraint in sorted(owner.posed.constraints.values(), key=lambda c: c.type == "IK"):
                self._add(owner, constraint)
        self.bones = {bone: self._bone(bone) for bone in stage.cast.bones}

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.by_owner.values() for entry in entries]

    def has_ik(self, chain: list[Place]) -> bool:
        return any(entry.constraint.type == "IK" for place in chain for entry in self.by_owner.get(place, ()))

    def likely_cause(self, chain: list[Place]) -> str:
        """Says why bones that have no obstacle differ from Blender's."""
        if doubt := next(filter(None, map(self.doubts.get, chain)), ""):
            return doubt
        kinds = dict.fromkeys(label_of(entry.constraint) for place in chain for entry in self.by_owner.get(place, ()))
        return f"Sinew's result differs for {', '.join(kinds) or 'what they inherit'}"

    def _add(self, owner: Place, constraint: bpy.types.Constraint) -> None:
        reason = self._obstacle(owner, constraint)
        if not reason:
            self.by_owner[owner].append(self._entry(owner, constraint))
            return
        self.left_out.append((owner, constraint.name, reason))
        if constraint.is_valid and (not constraint.mute or self.changes.changes(constraint, "mute")):
            self.obstacles[owner] = reason

    def _obstacle(self, owner: Place, constraint: bpy.types.Constraint) -> str:
        fields, label = self.declared.constraints.get(constraint.type.lower()), label_of(constraint)
        if fields is None:
            return f"Sinew has no {label}"
        if constraint.type == "ACTION":
            if not owner.bone or constraint.use_bone_object_action:
                return "Sinew's Action plays only a bone's own channels"
            if not constraint.action:
                return "the Action has no action"
        if constraint.type == "ARMATURE" and constraint.use_bone_envelopes:
            return "Sinew's Armature has no envelopes"
        if hasattr(constraint, "target") and not getattr(constraint, "use_eval_time", False):
            target = target_of(constraint)
            if target is None:
                return f"the {label} has no target"
            if constraint.subtarget and not target.bone and target.thing.type in ("ARMATURE", "MESH", "LATTICE"):
                return f"the {label}'s target is a vertex group or a missing bone"
        for f in fields:
            if f.choices and hasattr(constraint, f.name) and getattr(constraint, f.name).lower() not in f.choices:
                return f"Sinew's {label} has no {f.name} {getattr(constraint, f.name)}"
        return ""

    def _entry(self, owner: Place, constraint: bpy.types.Constraint) -> Entry:
        entry, title = Entry(owner, constraint, {}), f"{owner.name} {constraint.name}"
        for f in (f for f in self.declared.constraints[constraint.type.lower()] if hasattr(constraint, f.name)):
            if f.name in SUBTARGETS:
                if target := target_of(constraint, f.name):
                    entry.targets[f.name] = target
            elif f.kind == "driven" and (dial := self.changes.dial(title, constraint, f.name)):
                entry.dials[f.name] = dial
            else:
                entry.fields |= setting(constraint, f)
                if f.name != "enabled" and self.changes.changes(constraint, f.name):
                    self.doubts[owner] = f"Sinew cannot animate {f.name} in {label_of(constraint)}"
        for weighted in getattr(constraint, "targets", ()):
            if (bone := target_of(weighted)) and bone.bone:
                dial = self.changes.dial(f"{title} {bone.name}", weighted, "weight")
                entry.weighted.append(WeightedTarget(bone, dial or tidy(weighted.weight)))
        if any(dial.switched for dial in entry.dials.values()):
            entry.fields.pop("enabled", None)
        if constraint.name.partition(".")[0] in (label_of(constraint), constraint.type):  # it says nothing
            entry.fields.pop("name", None)
        self._spell_out(entry)
        return entry

    def _spell_out(self, entry: Entry) -> None:
        """Adds what Blender takes from the constraint's surroundings."""
        constraint, owner = entry.constraint, entry.owner
        orders = {"euler_order": owner, "to_euler_order": owner, "from_rotation_mode": entry.targets.get("target")}
        for name, place in orders.items():
            mode = place.posed.rotation_mode if place else "XYZ"
            if getattr(constraint, name, "") == "AUTO" and mode not in ("XYZ", "QUATERNION", "AXIS_ANGLE"):
                entry.fields[name] = mode.lower()
        if constraint.type == "IK":
            entry.fields |= {"solver": "blender"}
        if constraint.type == "COPY_ROTATION" and bpy.app.version < (4,):
            entry.fields |= {"use_legacy_euler": True}
        if constraint.type == "ACTION":
            clip = self.stage.pose_clips[owner.thing, pose_part(constraint)]
            entry.fields |= {"action": clip.name, "fps": tidy(frame_rate())}
            entry.fields |= {end: getattr(constraint, end) + clip.shift for end in ("frame_start", "frame_end")}

    def _bone(self, bone: Place) -> Json:
        settings: Json = {"tail": [0, tidy(bone.posed.bone.length), 0]}
        if not bone.posed.bone.use_deform:
            settings["is_control"] = True
        for f in self.declared.bone:
            if hasattr(bone.posed, f.name):
                settings |= setting(bone.posed, f)
        return settings


def label_of(constraint: bpy.types.Constraint) -> str:
    return constraint.bl_rna.properties["type"].enum_items[constraint.type].name


def inheritance(place: Place) -> Json:
    """Returns the constraint for a bone that does not inherit all of its parent's rotation and scale, or nothing."""
    bone = place.posed.bone if place.bone else None
    if not bone or not bone.parent or (bone.use_inherit_rotation and bone.inherit_scale == "FULL"):
        return {}
    scale = bone.inherit_scale.lower()
    return {"type": "inherit", "use_inherit_rotation": bone.use_inherit_rotation, "inherit_scale": scale}


def surround(owner: Place, constraints: list[Json]) -> list[Json]:
    """Adds to a stack what Blender does before and after it, by the bone's own settings."""
    kinds = [constraint["type"] for constraint in constraints]
    stays = owner.bone and owner.posed.bone.use_connect and MOVERS.intersection(kinds)
    ik = len(kinds) - kinds.count("ik")
    whole = [inheritance(owner), *constraints[:ik], STAY_CONNECTED if stays else {}, *constraints[ik:]]
    return [constraint for constraint in whole if constraint]


def setting(holder: Struct, f: Field) -> Json:
    """Returns a plain field, or nothing if it has Sinew's default."""
    value = getattr(holder, f.name)
    if f.kind == "text":
        value = value.lower() if f.choices else value
        return {f.name: value} if value != f.default_text else {}
    if f.kind in ("driven", "number"):
        value = tidy(min(max(read(holder, f.name), f.min), f.max))
    elif f.kind != "flag":
        return {}
    return {f.name: value} if abs(value - f.default) > 1e-6 * abs(f.default) else {}


def measure_inverses(entries: list[Entry]) -> None:
    """Finds each Child Of's inverse from its effect, since Blender's own is not in world space for a bone.

    Every constraint must be muted.
    """
    for entry in (entry for entry in entries if entry.constraint.type == "CHILD_OF"):
        constraint = entry.constraint
        bpy.context.view_layer.update()
        before, target = entry.owner.world(), entry.targets["target"].world()
        constraint.mute, constraint.influence = False, 1
        for channel in (f"use_{kind}_{axis}" for kind in ("location", "rotation", "scale") for axis in "xyz"):
            setattr(constraint, channel, True)
        bpy.context.view_layer.update()
        entry.inverse = target.inverted_safe() @ entry.owner.world() @ before.inverted_safe()
        entry.fields["inverse_matrix"] = rows(entry.inverse)
        constraint.mute = True
    bpy.context.view_layer.update()
