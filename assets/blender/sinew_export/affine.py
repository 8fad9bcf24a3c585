"""Transforms over time, as arrays whose first axis is the frame."""

import itertools
from typing import NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray

TINY = 1e-30

# The 24 turns that take the axes onto each other.
AXIS_SWAPS = np.array(
    [
        swap
        for order in itertools.permutations(range(3))
        for signs in itertools.product((1, -1), repeat=3)
        if np.linalg.det(swap := np.eye(3)[list(order)] * signs) > 0
    ]
)


class Trs(NamedTuple):
    """What a glTF node can hold."""

    translation: Array
    turn: Array  # 3 by 3
    scale: Array

    def matrices(self) -> Array:
        result = np.tile(np.eye(4), (len(self.turn), 1, 1))
        result[:, :3, :3], result[:, :3, 3] = self.turn * self.scale[:, None, :], self.translation
        return result

    def tracks(self) -> dict[str, Array]:
        return {"translation": self.translation, "rotation": quaternions(self.turn), "scale": self.scale}


def transposed(matrices: Array) -> Array:
    return matrices.swapaxes(-1, -2)


def relative(parent: Array, child: Array) -> Array:
    """Returns the child in the parent's space. What the parent scales to nothing comes out as zero."""
    inverse = np.tile(np.eye(4), (len(parent), 1, 1))
    inverse[:, :3, :3] = np.linalg.pinv(parent[:, :3, :3], 1e-7)
    inverse[:, :3, 3:] = -inverse[:, :3, :3] @ parent[:, :3, 3:]
    return inverse @ child


def axis_lengths(matrices: Array) -> Array:
    return np.linalg.norm(matrices[:, :3, :3], axis=1)


def squared_up_lengths(matrices: Array) -> Array:
    """Returns the axes' lengths once X and Z are made square to Y and to each other, keeping the volume."""
    x, y, z = matrices[:, :3, :3].transpose(2, 0, 1)
    length = np.linalg.norm(y, axis=1)
    along = y / np.maximum(length, TINY)[:, None]
    width, depth = (np.linalg.norm(np.cross(side, along), axis=1) for side in (x, z))
    shrink = np.sqrt(abs(np.linalg.det(matrices[:, :3, :3])) / np.maximum(length * width * depth, TINY))
    return np.stack([width * shrink, length, depth * shrink], axis=1)


def decompose(matrices: Array) -> Trs:
    """Returns the nearest transforms without shear. A mirror makes every scale negative, as in Blender."""
    linear = matrices[:, :3, :3]
    left, _, right = np.linalg.svd(linear * np.where(np.linalg.det(linear) < 0, -1, 1)[:, None, None])
    left[:, :, 2] *= np.sign(np.linalg.det(left @ right))[:, None]  # it is free where a scale is zero
    turn = left @ right
    return Trs(matrices[:, :3, 3], turn, (turn * linear).sum(axis=1))


def stretch_axes(matrices: Array) -> tuple[Array, Array]:
    """Returns the axes along which matrices stretch what they have turned, and by how much."""
    axes, amounts, _ = np.linalg.svd(matrices[:, :3, :3])
    axes[:, :, 2] *= np.sign(np.linalg.det(axes))[:, None]
    previous = np.eye(3)
    for frame in range(len(axes)):  # keep each axis near where it was, so that keys can be blended
        swap = AXIS_SWAPS[np.argmax((axes[frame] @ AXIS_SWAPS * previous).sum(axis=(1, 2)))]
        axes[frame], amounts[frame] = axes[frame] @ swap, amounts[frame] @ abs(swap)
        previous = axes[frame]
    return axes, amounts


def quaternions(turns: Array) -> Array:
    """Returns x, y, z and w, with signs that do not jump."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = turns.transpose(1, 2, 0)
    # Each row is the quaternion times one of its own parts. The longest is the most exact.
    rows = np.array(
        [
            (1 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
            (xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx),
            (xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy),
            (zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz),
        ]
    ).transpose(2, 0, 1)
    result = rows[np.arange(len(rows)), np.linalg.norm(rows, axis=2).argmax(axis=1)]
    result /= np.linalg.norm(result, axis=1, keepdims=True)
    result[1:] *= np.cumprod(np.where((result[1:] * result[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return result


def distance(first: Array, second: Array, points: Array) -> float:
    """Returns how far apart two motions ever carry any of some points, given as columns of x, y, z and 1."""
    gaps = np.linalg.norm((first - second)[:, :3] @ points, axis=1)
    return float(np.nan_to_num(gaps, nan=np.inf).max())
