"""The numbers of constraints that keys or drivers change, which become the rig's properties."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import bpy

from .cast import Cast
from .clips import Clip, curves_of
from .glb import Json

Struct: TypeAlias = bpy.types.bpy_struct

# The values that a custom property is tried at, to see how a driver reads it.
FRACTIONS, MOST_CHOICES = [0.0, 0.3, 0.7, 1.0], 32


def read(holder: Struct, name: str) -> float:
    """Returns a number in the rig's units."""
    value = getattr(holder, name)
    return math.degrees(value) if holder.bl_rna.properties[name].unit == "ROTATION" else value


class Source(NamedTuple):
    """A custom property that drivers read."""

    holder: Struct
    name: str

    @property
    def value(self) -> float:
        return self.holder[self.name]

    def set(self, value: float) -> None:
        self.holder[self.name] = value
        self.holder.id_data.update_tag()

    def trials(self) -> list[float]:
        if isinstance(self.value, float):
            return FRACTIONS
        if isinstance(self.value, bool):
            return [False, True]
        limits = self.holder.id_properties_ui(self.name).as_dict()
        lowest = max(limits["min"], min(0, self.value))
        return list(range(lowest, min(limits["max"], lowest + MOST_CHOICES) + 1))


@dataclass
class Property:
    rest: float
    # Set if it only takes whole values, and jumps between them.
    is_switch: bool
    samples: dict[str, list[float]] = field(default_factory=dict)  # by clip

    def values(self) -> list[float]:
        return [self.rest, *(value for clip in self.samples.values() for value in clip)]


class Dial:
    """A number that changes. If it is switched, its constraint is muted at times, which shows in the influence."""

    def __init__(self, holder: Struct, field_name: str, name: str, switched: bool, source: Source | None) -> None:
        self.holder, self.field_name, self.switched, self.source = holder, field_name, switched, source
        self.own_name = self.property_name = name
        self.own = Property(self.read(), is_switch=False)
        self.of_source = Property(float(source.value), not isinstance(source.value, float)) if source else None
        # How the rig gets it from its source, if it can.
        self.reading: Json | None = None

    def read(self) -> float:
        return 0 if self.switched and self.holder.mute else read(self.holder, self.field_name)

    def sample(self, clip: Clip) -> None:
        self.own.samples.setdefault(clip.name, []).append(self.read())
        if self.source and self.of_source:
            self.of_source.samples.setdefault(clip.name, []).append(float(self.source.value))

    def number(self) -> Json:
        return {"property": self.property_name} | (self.reading or {})


class Changes:
    """What the file's keys and drivers can change."""

    def __init__(self, cast: Cast) -> None:
        self.keyed = {curve.data_path for action in bpy.data.actions for curve in curves_of(action)}
        self.drivers = {
            (thing, curve.data_path): curve.driver
            for thing in cast.things
            for curve in (thing.animation_data.drivers if thing.animation_data else ())
            if not curve.mute
        }
        self.saved: list[tuple[Struct, str, float]] = []
        self.saved_custom = [
            (Source(holder, name), value)
            for holder in [*cast.things, *(a.data for a in cast.armatures), *(bone.posed for bone in cast.bones)]
            for name, value in holder.items()
            if isinstance(value, int | float) and holder.id_data.library is None
        ]
        for keys in cast.shape_keys:
            self.saved += [(block, "value", block.value) for block in keys.key_blocks]

    def driver(self, holder: Struct, name: str) -> bpy.types.Driver | None:
        return self.drivers.get((holder.id_data, holder.path_from_id(name)))

    def changes(self, holder: Struct, name: str) -> bool:
        return holder.path_from_id(name) in self.keyed or self.driver(holder, name) is not None

    def dial(self, title: str, holder: Struct, name: str) -> Dial | None:
        """Returns a dial for a number of a constraint or of one of its targets, if it changes."""
        switches = [s for s in ("mute", "enabled") if name == "influence" and self.changes(holder, s)]
        changing = [*switches, name] if self.changes(holder, name) else switches
        if not changing:
            return None
        self.saved += [(holder, setting, getattr(holder, setting)) for setting in changing]
        sources = {source_of(self.driver(holder, setting)) for setting in changing}
        return Dial(holder, name, f"{title} {name}", bool(switches), sources.pop() if len(sources) == 1 else None)

    def restore(self) -> None:
        """Undoes what the last clip keyed, which the next may not."""
        for holder, name, value in self.saved:
            setattr(holder, name, value)
        for source, value in self.saved_custom:
            source.set(value)


def source_of(driver: bpy.types.Driver | None) -> Source | None:
    """Returns the custom property that is all that a driver reads."""
    if driver is None or len(driver.variables) != 1 or driver.variables[0].type != "SINGLE_PROP":
        return None
    target = driver.variables[0].targets[0]
    found = re.fullmatch(r'(.*)\[("(?:[^"\\]|\\.)*")\]', target.data_path)
    if not found or not target.id:
        return None
    try:
        source = Source(target.id.path_resolve(found[1]) if found[1] else target.id, json.loads(found[2], strict=False))
        return source if isinstance(source.value, int | float) else None
    except (ValueError, KeyError, TypeError):  # the driver is broken
        return None


def link_to_sources(dials: list[Dial]) -> None:
    """Finds how each dial follows its source by trying values, since a driver has a curve and modifiers too."""
    driven = [(dial, dial.source, dial.of_source) for dial in dials if dial.source and dial.of_source]
    seen = {dial: list(zip(values.values(), dial.own.values(), strict=True)) for dial, _, values in driven}
    before = {source: source.value for _, source, _ in driven}
    trials = {source: source.trials() for source in before}
    for step in range(max(map(len, trials.values()), default=0)):
        for source, values in trials.items():
            source.set(values[step % len(values)])
        bpy.context.view_layer.update()
        for dial, source, _ in driven:
            seen[dial].append((float(source.value), dial.read()))
    for source, value in before.items():
        source.set(value)
    for dial, _, of_source in driven:
        dial.reading = reading_of(seen[dial], of_source.is_switch)


def reading_of(pairs: list[tuple[float, float]], is_switch: bool) -> Json | None:
    """Returns the first of the rig's ways to read a property that gives each pair's second from its first."""
    chosen = next((round(given) for given, result in pairs if result == 1), None)
    readings: list[tuple[Json, list[float]]] = [
        ({}, [given for given, _ in pairs]),
        ({"invert": True}, [1 - given for given, _ in pairs]),
    ]
    if is_switch and chosen is not None:
        readings.append(({"equals": chosen}, [given == chosen for given, _ in pairs]))
    for reading, results in readings:
        if all(abs(result - wanted) < 1e-5 for result, (_, wanted) in zip(results, pairs, strict=True)):
            return reading
    return None


def name_properties(dials: list[Dial]) -> dict[str, Property]:
    """A custom property keeps its name, after its bone's where several share that. Any other dial gets its own."""
    linked = {dial: dial.source for dial in dials if dial.source and dial.reading is not None}
    namesakes = Counter(source.name for source in set(linked.values()))
    owners: dict[str, Source | Dial] = {}
    properties = {}
    for dial in dials:
        source, wanted = linked.get(dial), dial.own_name
        if source:
            wanted = source.name if namesakes[source.name] == 1 else f"{source.holder.name} {source.name}"
        dial.property_name, number = wanted, 1
        while owners.setdefault(dial.property_name, source or dial) != (source or dial):
            number += 1
            dial.property_name = f"{wanted} {number}"
        properties[dial.property_name] = dial.of_source if source and dial.of_source else dial.own
    return properties
