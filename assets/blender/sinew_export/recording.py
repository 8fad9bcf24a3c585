"""What Blender does on each frame of some clips."""

from collections import defaultdict
from collections.abc import Iterator

import bpy
import numpy as np

from .affine import Array, relative, transposed
from .cast import Y_UP, Cast, Place, parent_of
from .clips import Clip

TO_Y_UP = np.array(Y_UP)


def rest_in_parent(bone: bpy.types.Bone) -> Array:
    """Returns a bone's matrix in its glTF parent."""
    above = np.linalg.inv(np.array(bone.parent.matrix_local)) if bone.parent else TO_Y_UP
    return above @ np.array(bone.matrix_local)


def bone_matrices(armature: bpy.types.Object, name: str) -> Array:
    numbers = np.empty(16 * len(armature.pose.bones), np.float32)
    armature.pose.bones.foreach_get(name, numbers)
    return transposed(numbers.reshape(-1, 4, 4))


class Recording:
    """The clips' frames follow each other along the first axis of each array."""

    def __init__(self, cast: Cast, clips: list[Clip]) -> None:
        self.cast, self.clips = cast, clips
        self._frames: dict[tuple[bpy.types.Object, str], list[Array]] = defaultdict(list)
        self._arrays: dict[tuple[bpy.types.Object, str], Array] = {}
        self._columns = {bone: bone.thing.pose.bones.find(bone.bone) for bone in cast.bones}

    def sample(self) -> None:
        for thing in self.cast.things:
            self._frames[thing, "world"].append(np.array(thing.matrix_world))
        for armature in self.cast.armatures:
            for name in ("matrix", "matrix_basis"):
                self._frames[armature, name].append(bone_matrices(armature, name))
        for thing in self.cast.shaped:
            self._frames[thing, "weights"].append(np.array([key.value for key in thing.data.shape_keys.key_blocks]))

    def _array(self, thing: bpy.types.Object, name: str) -> Array:
        if (thing, name) not in self._arrays:
            self._arrays[thing, name] = np.array(self._frames.pop((thing, name)))
        return self._arrays[thing, name]

    def spans(self) -> Iterator[tuple[Clip, slice]]:
        start = 0
        for clip in self.clips:
            yield clip, slice(start, start + len(clip.frames))
            start += len(clip.frames)

    def world(self, place: Place) -> Array:
        """Returns where a place is in glTF's world, with Blender's axes for its own."""
        world = TO_Y_UP @ self._array(place.thing, "world")
        return world @ self._array(place.thing, "matrix")[:, self._columns[place]] if place.bone else world

    def node_local(self, thing: bpy.types.Object) -> Array:
        """Returns an object's matrix in its glTF parent."""
        world, parent = as_node(Place(thing), self.world(Place(thing))), parent_of(thing)
        return relative(as_node(parent, self.world(parent)), world) if parent else world

    def unconstrained(self, place: Place) -> Array:
        """Returns a bone's matrix in its glTF parent, from its own channels alone."""
        bone = place.posed.bone
        rest, basis = rest_in_parent(bone), self._array(place.thing, "matrix_basis")[:, self._columns[place]]
        local = rest @ basis
        if bone.parent and bone.use_connect:
            local[:, :3, 3] = rest[:3, 3]
        elif not bone.use_local_location:  # it moves along its parent's axes
            local[:, :3, 3] = rest[:3, 3] + basis[:, :3, 3] @ (np.eye(3) if bone.parent else TO_Y_UP[:3, :3].T)
        return local

    def weights(self, thing: bpy.types.Object) -> Array:
        return self._array(thing, "weights")


def as_node(place: Place, world: Array) -> Array:
    """The exporter turns an object's own axes to Y up too, and leaves a bone's alone."""
    return world if place.bone else world @ TO_Y_UP.T
