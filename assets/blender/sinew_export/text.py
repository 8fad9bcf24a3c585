"""Writes the rig file so that it can be read and diffed."""

import json
from collections.abc import Iterable, Sequence

from .glb import Json

Value = tuple[float, ...]

WIDTH = 160
ROUNDING = 2e-6


def same(a: Value, b: Value) -> bool:
    return all(abs(x - y) <= ROUNDING * max(1, abs(x)) for x, y in zip(a, b, strict=True))


def tidy(number: float) -> float:
    """Drops the digits that Blender's 32-bit floats do not have."""
    rounded = float(f"{round(number, 6):.7g}")
    return int(rounded) if rounded.is_integer() else rounded


def rows(matrix: Iterable[Iterable[float]]) -> list[list[float]]:
    return [[tidy(x) for x in row] for row in matrix]


def straight_keys(times: Sequence[float], values: Sequence[Value]) -> list[tuple[Json, Value]]:
    """Returns a key for each frame but those inside a stretch where nothing changes."""
    if all(same(value, values[0]) for value in values):
        values = values[:1]
    kept: list[int] = []
    for i, value in enumerate(values):
        if not kept or i == len(values) - 1 or not same(value, values[kept[-1]]) or not same(value, values[i + 1]):
            kept.append(i)
    return [({"time": round(times[i], 7), "ease": "linear"}, values[i]) for i in kept]


def layout(value: object, indent: str = "") -> str:
    """Returns JSON that has on one line whatever fits there."""
    line, inner = json.dumps(value, ensure_ascii=False, allow_nan=False), indent + "  "
    if len(indent) + len(line) <= WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        members = [f"{inner}{layout(name)}: {layout(member, inner)}" for name, member in value.items()]
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + layout(item, inner) for item in value) + f"\n{indent}]"
