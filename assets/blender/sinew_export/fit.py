"""Decides what stays live. Each round compares a solve with Blender's result, and mends what first goes wrong."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

import numpy as np

from . import keys
from .affine import Array, distance, relative
from .cast import Cast, Place
from .graph import Graph
from .keys import Keys
from .reach import reaches
from .recording import Recording, as_node, rest_in_parent
from .stacks import Stacks

# In metres, just under a millimetre. Nothing is baked for less.
TOLERANCE = 0.0009
# The share of a scene's size that 32-bit floats lose along a chain of bones.
NOISE = 1e-5
# What a bone may lose for want of a helper joint, as a share of the tolerance.
SLIGHT_SHEAR = 0.5


class Treatment(Enum):
    LIVE = auto()
    EVENED = auto()  # live, under a helper joint that evens out its parent's scale
    GUIDED = auto()  # live IK, which starts from keys that hold Blender's result
    BAKED = auto()
    CORRECTED = auto()  # baked against its parent as Sinew solves it, whose small error it would magnify
    UNMATCHED = auto()  # nothing is left to try

    @property
    def is_baked(self) -> bool:
        return self not in (Treatment.LIVE, Treatment.EVENED, Treatment.GUIDED)


class Fit:
    def __init__(self, cast: Cast, stacks: Stacks, recording: Recording) -> None:
        self.stacks, self.recording, self.graph = stacks, recording, Graph(cast)
        self.solved_places = {place for owner in stacks.owners for place in self.graph.chain(owner)}
        self.reach = reaches(cast, self.solved_places)
        self.treatments = dict.fromkeys([*map(Place, cast.controls), *cast.bones], Treatment.LIVE)
        self.keys = {bone: keys.plain(recording.unconstrained(bone)) for bone in cast.bones}
        # The baked controls' matrices in their parents.
        self.control_motion: dict[Place, Array] = {}
        self.reasons: dict[Place, str] = {}
        self.errors: dict[Place, float] = {}
        size = max((abs(recording.world(bone)[:, :3, 3]).max() for bone in cast.bones), default=0)
        self.tolerance = max(TOLERANCE, NOISE * size)

    def improve(self, solved: Mapping[Place, Array]) -> bool:
        """Takes where the last draft put everything, and returns whether there is now a better one."""
        self.errors = {
            place: distance(solved[place], self.recording.world(place), self.reach[place])
            for place in self.treatments
            if place in solved
        }
        before = dict(self.treatments)
        wrong = [p for p, error in self.errors.items() if self._needs_mending(p, error)]
        causes = self.graph.first_causes(wrong, {place for place in before if before[place].is_baked})
        for place in wrong:
            if self.treatments[place] == before[place] and (place in causes or self._is_bound_to_miss(place)):
                self._mend(place, solved)
        return bool(wrong)

    def _needs_mending(self, place: Place, error: float) -> bool:
        if error > self.tolerance:
            return self.treatments[place] != Treatment.UNMATCHED
        return error > SLIGHT_SHEAR * self.tolerance and self._needs_helper(place)

    def _needs_helper(self, place: Place) -> bool:
        if self.treatments[place] != Treatment.LIVE or self._obstacle(place) or not self._can_be_evened(place):
            return False
        return self._shear(place) > SLIGHT_SHEAR * self.tolerance

    def _is_bound_to_miss(self, place: Place) -> bool:
        """Such a place need not wait for what is above it, which would take a round for each bone of a chain."""
        return self._needs_helper(place) or (self.treatments[place] == Treatment.LIVE and bool(self._obstacle(place)))

    def _mend(self, place: Place, solved: Mapping[Place, Array]) -> None:
        treatment, chain, obstacle = self.treatments[place], self.graph.chain(place), self._obstacle(place)
        if treatment == Treatment.CORRECTED:
            self.treatments[place] = Treatment.UNMATCHED
        elif treatment == Treatment.BAKED:
            self.treatments[place] = Treatment.CORRECTED
            self._key(place, solved.__getitem__)
        elif treatment == Treatment.LIVE and not obstacle and self.stacks.has_ik(chain):
            self._guide(chain)
        elif treatment == Treatment.LIVE and not obstacle and self._can_be_evened(place):
            self._even(place)
        else:
            self.bake(place, obstacle or self.stacks.likely_cause(chain))

    def bake(self, place: Place, reason: str) -> None:
        for member in self.graph.chain(place):
            if not self.treatments[member].is_baked:
                self.treatments[member], self.reasons[member] = Treatment.BAKED, reason
                self._key(member, self.recording.world)

    def _key(self, place: Place, world_of: Callable[[Place], Array]) -> None:
        parent, world = self.graph.parents[place], self.recording.world(place)
        if not place.bone:
            self.control_motion[place] = relative(world_of(parent), world) if parent else world
            return
        above, tolerance = self._parent_world(place, world_of), SLIGHT_SHEAR * self.tolerance
        self.keys[place] = keys.baked(above, world, head_of(place), self.reach[place], tolerance)

    def _guide(self, chain: list[Place]) -> None:
        for bone in chain:
            self.treatments[bone] = Treatment.GUIDED
            self.keys[bone] = keys.plain(relative(self._parent_world(bone), self.recording.world(bone)))

    def _even(self, bone: Place) -> None:
        self.treatments[bone] = Treatment.EVENED
        local, head = self.recording.unconstrained(bone), head_of(bone)
        self.keys[bone] = keys.for_live_helper(local, head, self._parent_world(bone), bone in self.stacks.inheriting)

    def _parent_world(self, bone: Place, world_of: Callable[[Place], Array] | None = None) -> Array:
        parent = self.graph.parents[bone] or Place(bone.thing)
        return as_node(parent, (world_of or self.recording.world)(parent))

    def _obstacle(self, place: Place) -> str:
        return next(filter(None, map(self.stacks.obstacles.get, self.graph.chain(place))), "")

    def _can_be_evened(self, place: Place) -> bool:
        if not place.bone or place not in self.solved_places or self.stacks.has_ik(self.graph.chain(place)):
            return False
        return not np.allclose(keys.evening_scale(self._parent_world(place)), 1, atol=1e-4)

    def _shear(self, bone: Place) -> float:
        """Returns how far the bone would be from Blender's if it had only a glTF node's transform."""
        parent, world = self._parent_world(bone), self.recording.world(bone)
        return keys.error_of(keys.plain(relative(parent, world)), parent, world, self.reach[bone])

    def played(self) -> dict[Place, Array]:
        """Returns where the keys alone put the bones, which is all there is to solve once everything is baked."""
        worlds: dict[Place, Array] = {}

        def world_of(place: Place) -> Array:
            if place not in worlds and place.bone:
                worlds[place] = self._parent_world(place, world_of) @ self.keys[place].matrices()
            elif place not in worlds:
                worlds[place] = self.recording.world(place)
            return worlds[place]

        for bone in self.keys:
            world_of(bone)
        return worlds

    def pose_keys(self, bone: Place, poses: Recording) -> Keys:
        """Returns a bone's keys in the clips that Action constraints read, where helpers stay at rest."""
        local = poses.unconstrained(bone)
        if self.keys[bone].helpers:
            local[:, :3, 3] -= head_of(bone)
        return keys.plain(local)


def head_of(bone: Place) -> Array:
    return rest_in_parent(bone.posed.bone)[:3, 3]
