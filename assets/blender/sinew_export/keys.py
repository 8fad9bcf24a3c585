"""A bone's keys in the GLB. A glTF node holds no shear, so that takes helper joints between the bone and its parent."""

from typing import NamedTuple

import numpy as np

from .affine import (
    Array,
    Trs,
    axis_lengths,
    decompose,
    distance,
    relative,
    squared_up_lengths,
    stretch_axes,
    transposed,
)


class Keys(NamedTuple):
    own: Trs
    # From the parent down. The first stands at the bone's head at rest, and all have the parent's axes then.
    helpers: tuple[Trs, ...] = ()

    def matrices(self) -> Array:
        result = self.own.matrices()
        for helper in reversed(self.helpers):
            result = helper.matrices() @ result
        return result


def helper(frames: int, at: Array | float = 0, turn: Array | None = None, scale: Array | float = 1) -> Trs:
    turns = np.tile(np.eye(3), (frames, 1, 1)) if turn is None else turn
    return Trs(np.zeros((frames, 3)) + at, turns, np.ones((frames, 3)) * scale)


def evening_scale(parent: Array) -> Array:
    """Returns the scale that makes a parent's the same on every axis, and keeps its volume."""
    lengths = np.maximum(axis_lengths(parent), 1e-6)
    return np.cbrt(lengths.prod(axis=1, keepdims=True)) / lengths


def plain(local: Array) -> Keys:
    return Keys(decompose(local))


def under_even_scale(local: Array, head: Array, parent: Array) -> Keys:
    """One helper evens out the parent's scale, which is enough for a bone that is not itself sheared."""
    evening = helper(len(local), head, scale=evening_scale(parent))
    return Keys(decompose(relative(evening.matrices(), local)), (evening,))


def for_live_helper(local: Array, head: Array, parent: Array, has_own_inheritance: bool) -> Keys:
    """The rig evens out this helper's scale. The keys give back the size that the bone would have inherited."""
    at_rest = helper(len(local), head)
    moved = relative(helper(len(local), head, scale=evening_scale(parent)).matrices(), local)
    own = decompose(local)._replace(translation=moved[:, :3, 3])
    if not has_own_inheritance:
        own = own._replace(scale=np.sign(own.scale) * squared_up_lengths(moved))
    return Keys(own, (at_rest,))


def under_stretch(local: Array, head: Array) -> Keys:
    """Two helpers hold any shear: one stretches along turned axes, and the other turns back."""
    axes, amounts = stretch_axes(local)
    stretch, back = helper(len(local), head, axes, amounts), helper(len(local), turn=transposed(axes))
    return Keys(decompose(relative(stretch.matrices() @ back.matrices(), local)), (stretch, back))


def error_of(keys: Keys, parent: Array, world: Array, reach: Array) -> float:
    return distance(parent @ keys.matrices(), world, reach)


def baked(parent: Array, world: Array, head: Array, reach: Array, tolerance: float) -> Keys:
    """Returns keys that put a bone where it should be, with as few helpers as will do."""
    local = relative(parent, world)
    tried = [plain(local), under_even_scale(local, head, parent)]
    for keys in tried:
        if error_of(keys, parent, world, reach) <= tolerance:
            return keys
    return min([*tried, under_stretch(local, head)], key=lambda keys: error_of(keys, parent, world, reach))
