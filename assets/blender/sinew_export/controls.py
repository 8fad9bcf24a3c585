"""Empties, as the rig's controls. They keep Blender's own axes, so that constraints read the same from them."""

import math
from collections import defaultdict
from dataclasses import dataclass

import bpy
from mathutils import Euler, Matrix, Vector

from .affine import Array
from .cast import Y_UP, Cast, Place, parent_of, target_of
from .clips import Clip
from .glb import Json
from .model import Model
from .recording import Recording
from .stacks import Entry
from .text import Value, rows, same, straight_keys, tidy

NO_OFFSET: dict[str, Value] = {"translation": (0, 0, 0), "rotation": (0, 0, 0), "scale": (1, 1, 1)}


def frame_of(thing: bpy.types.Object) -> Matrix:
    """Returns the space of an object's own transform, in that of its control's parent."""
    parent = parent_of(thing)
    if parent is None:
        return Y_UP @ thing.matrix_world @ thing.matrix_basis.inverted_safe() if thing.parent else Y_UP.copy()
    if not parent.bone:
        return thing.matrix_parent_inverse.copy()
    bone = parent.posed.bone
    anchor = bone.matrix_local.inverted() if bone.use_relative_parent else Matrix.Translation((0, bone.length, 0))
    return anchor @ thing.matrix_parent_inverse


def offset(rest: Matrix, local: Matrix, near: Euler) -> tuple[Vector, Euler, Vector]:
    """Returns what the rig adds to a rest transform to get another."""
    (_, rest_turn, rest_scale), (at, turn, scale) = rest.decompose(), local.decompose()
    growth = Vector([now / before if before else 1 for now, before in zip(scale, rest_scale, strict=True)])
    return rest.inverted_safe() @ at, (rest_turn.inverted() @ turn).to_euler("XYZ", near), growth


def numbers(translation: Vector, rotation: Euler, scale: Vector) -> Value:
    return (*translation, *map(math.degrees, rotation), *scale)


def transform_fields(value: Value) -> Json:
    fields = {name: [tidy(x) for x in value[3 * i : 3 * i + 3]] for i, name in enumerate(NO_OFFSET)}
    return {name: vector for name, vector in fields.items() if tuple(vector) != NO_OFFSET[name]}


def alike(a: Matrix, b: Matrix) -> bool:
    return all(same(tuple(row), tuple(other)) for row, other in zip(a, b, strict=True))


@dataclass
class Control:
    name: str
    parent: str
    rest: Matrix
    motion: dict[str, list[Matrix]]  # by clip

    def fields(self) -> Json:
        at, turn, scale = self.rest.decompose()
        parent = {"parent": self.parent} if self.parent else {}
        return {"name": self.name} | parent | transform_fields(numbers(at, turn.to_euler("XYZ"), scale))

    def keys(self, clip: Clip) -> list[Json]:
        motion = self.motion.get(clip.name, [])
        if all(alike(local, self.rest) for local in motion):
            return []
        values, near = [], Euler()
        for local in motion:
            at, near, scale = offset(self.rest, local, near)
            values.append(numbers(at, near, scale))
        return [key | transform_fields(value) for key, value in straight_keys(clip.times, values)]


class Empties:
    """What the scene's targets do without their constraints."""

    def __init__(self, cast: Cast) -> None:
        self.things = cast.controls
        # Blender's local space for an object is its parent's, and Sinew's is the control's rest. They agree
        # if the control rests at its parent, with all of its own transform in keys.
        local = set()
        for owner in cast.owners:
            for constraint in owner.posed.constraints:
                if constraint.owner_space == "LOCAL":
                    local.add(owner)
                if constraint.target_space == "LOCAL" and (target := target_of(constraint)):
                    local.add(target)
        self.rest = {t: frame_of(t) if Place(t) in local else frame_of(t) @ t.matrix_basis for t in self.things}
        self.armatures = cast.armatures
        # By clip: a control's matrix in its parent, and an armature's in the world.
        self.samples: dict[bpy.types.Object, dict[str, list[Matrix]]] = defaultdict(dict)

    def sample(self, clip: Clip) -> None:
        for thing in self.things:
            self.samples[thing].setdefault(clip.name, []).append(frame_of(thing) @ thing.matrix_basis)
        for armature in self.armatures:
            self.samples[armature].setdefault(clip.name, []).append(armature.matrix_world.copy())


class Controls:
    """The controls that one rig needs. Baked has the motion of those whose constraints it leaves out."""

    def __init__(self, empties: Empties, model: Model, recording: Recording, baked: dict[Place, Array]) -> None:
        self.empties, self.model, self.recording, self.baked = empties, model, recording, baked
        self.names: dict[bpy.types.Object, str] = {}
        self.written: list[Control] = []

    def label(self, place: Place) -> str:
        """Returns what the rig calls a place, and adds its control the first time that one is needed."""
        if place.bone:
            return self.model.label(place)
        thing = place.thing
        if thing not in self.names:
            if thing in self.empties.rest:
                parent = self.label(place.parent) if place.parent else ""
                control = Control(thing.name, parent, self.empties.rest[thing], self._motion(place))
            else:  # it is in the GLB, whose exporter has turned its axes
                control = Control(thing.name, self.model.label(place), Y_UP, {})
            self.names[thing] = self._add(control)
        return self.names[thing]

    def _motion(self, empty: Place) -> dict[str, list[Matrix]]:
        if empty not in self.baked:
            return self.empties.samples[empty.thing]
        return {clip.name: list(map(Matrix, self.baked[empty][span].tolist())) for clip, span in self.recording.spans()}

    def _add(self, control: Control) -> str:
        control.name, taken = control.name.lstrip("#"), {other.name for other in self.written}
        while not control.name or control.name in self.model.names or control.name in taken:
            control.name += " (control)"
        self.written.append(control)
        return control.name

    def carrier(self, entry: Entry) -> Json:
        """Child Of in pose space drops the armature's own motion. Returns fields for a target that undoes that."""
        if entry.inverse is None or not entry.owner.bone or entry.constraint.owner_space != "POSE":
            return {}
        worlds, rest = self.empties.samples[entry.owner.thing], entry.owner.thing.matrix_world
        if all(alike(world, rest) for clip in worlds.values() for world in clip):
            return {}
        inverse = entry.inverse
        motion = {name: [inverse @ rest @ world.inverted_safe() for world in clip] for name, clip in worlds.items()}
        control = Control(f"{entry.owner.name} carrier", self.label(entry.targets["target"]), inverse, motion)
        return {"target": self._add(control), "inverse_matrix": rows(Matrix())}

    def tracks(self, clip: Clip) -> list[Json]:
        return [{"node": control.name, "keys": keys} for control in self.written if (keys := control.keys(clip))]

    def end_as_they_start(self, clip: Clip) -> bool:
        motions = (control.motion[clip.name] for control in self.written if control.motion)
        return all(alike(motion[0], motion[-1]) for motion in motions)
