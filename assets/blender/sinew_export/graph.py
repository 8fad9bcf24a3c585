"""Which bones and empties move which."""

from collections.abc import Container

import bpy

from .cast import Cast, Place, targets_of


def chain_of(owner: Place, constraint: bpy.types.Constraint) -> list[Place]:
    """Returns what a constraint moves."""
    if constraint.type not in ("IK", "SPLINE_IK") or not owner.bone:
        return [owner]
    lineage = [Place(owner.thing, bone.name) for bone in (owner.posed, *owner.posed.parent_recursive)]
    first = 0 if getattr(constraint, "use_tail", True) else 1
    return [owner, *lineage[first:][: constraint.chain_count or None]]


class Graph:
    def __init__(self, cast: Cast) -> None:
        self.parents = {place: place.parent for place in [*map(Place, cast.things), *cast.bones]}
        self._order = {place: number for number, place in enumerate(self.parents)}
        self._targets: dict[Place, set[Place]] = {place: set() for place in self.parents}
        self._chains = {place: {place} for place in self.parents}
        for owner in cast.owners:
            for constraint in owner.posed.constraints:
                self._targets[owner].update(targets_of(constraint))
                joined = set().union(*(self._chains[place] for place in chain_of(owner, constraint)))
                self._chains.update(dict.fromkeys(joined, joined))

    def chain(self, place: Place) -> list[Place]:
        """Returns the bones that are solved as one with a place, or it alone."""
        return sorted(self._chains[place], key=self._order.__getitem__)

    def first_causes(self, wrong: list[Place], baked: Container[Place]) -> list[Place]:
        """Returns those of the wrong places that do not owe it to another. In a cycle, those are the topmost."""
        upstream = {place: self._upstream(place, baked).intersection(wrong) for place in wrong}
        return [
            place
            for place in wrong
            if all(place in upstream[other] for other in upstream[place])
            and upstream[place].isdisjoint(self._ancestors(place))
        ]

    def _ancestors(self, place: Place) -> list[Place]:
        parent = self.parents[place]
        return [parent, *self._ancestors(parent)] if parent else []

    def _upstream(self, start: Place, baked: Container[Place]) -> set[Place]:
        """Returns all that a place depends on, outside its own chain."""
        found: set[Place] = set()
        pending = [start]
        while pending:
            place = pending.pop()
            inputs = set() if place in baked else self._targets[place] | self._chains[place]
            if parent := self.parents[place]:
                inputs.add(parent)
            pending += inputs - found
            found |= inputs
        return found if start in baked else found - self._chains[start]
