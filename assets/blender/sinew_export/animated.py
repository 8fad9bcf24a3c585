"""A copy of the model that gets the helper joints and the clips."""

from collections.abc import Container

import numpy as np

from .affine import Array, Trs, decompose
from .cast import Place
from .clips import Clip
from .glb import Glb, Json
from .keys import Keys
from .model import Model
from .recording import Recording
from .text import ROUNDING

# By node and path.
Tracks = dict[tuple[int, str], Array]

AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def stays_at(values: Array, value: Array) -> bool:
    return bool((abs(values - value) <= ROUNDING * np.maximum(1, abs(values))).all())


def tracks_of(node: int, motion: Trs) -> Tracks:
    return {(node, path): values for path, values in motion.tracks().items()}


class Animated:
    def __init__(self, model: Model, keys: dict[Place, Keys]) -> None:
        self.model, self.keys, self.glb = model, keys, model.glb.copy()
        self.nodes: list[Json] = self.glb.json["nodes"]
        self.clips: list[tuple[Clip, Tracks]] = []
        self.helpers = {bone: self._insert_helpers(bone, len(keys[bone].helpers)) for bone in keys}
        self.helper_names = {bone: self.nodes[nodes[0]]["name"] for bone, nodes in self.helpers.items() if nodes}
        for armature in dict.fromkeys(bone.thing for bone in self.helper_names):
            bones = [bone for bone in keys if bone.thing == armature]
            joints = [node for bone in bones for node in (*self.helpers[bone], model.index[bone])]
            self.glb.append("skins", {"name": armature.name, "joints": joints})  # only a skin makes them bones

    def _insert_helpers(self, bone: Place, count: int) -> list[int]:
        """Returns the new nodes from the top down. Each takes the place of the one below it."""
        below = self.model.index[bone]
        helpers: list[int] = []
        for number in range(count, 0, -1):
            siblings = next(node["children"] for node in self.nodes if below in node.get("children", ()))
            name = self.model.unused_name(
                f"{self.model.label(bone).lstrip('#')} shear" + (f" {number}" if count > 1 else "")
            )
            helper = {"name": name, "translation": self.nodes[below].pop("translation", [0, 0, 0]), "children": [below]}
            helpers.insert(0, self.glb.append("nodes", helper))
            siblings[siblings.index(below)] = helpers[0]
            below = helpers[0]
        return helpers

    def add_motion(self, recording: Recording) -> None:
        tracks: Tracks = {}
        for bone, keys in self.keys.items():
            nodes = (*self.helpers[bone], self.model.index[bone])
            for node, motion in zip(nodes, (*keys.helpers, keys.own), strict=True):
                tracks |= tracks_of(node, motion)
        for thing in (thing for thing in recording.cast.exported if Place(thing) in self.model.index):
            node = self.model.index[Place(thing)]
            if "skin" not in self.nodes[node]:  # a skinned mesh's own transform has no effect in glTF
                tracks |= tracks_of(node, decompose(recording.node_local(thing)))
            names = self._mesh(node).get("extras", {}).get("targetNames")
            if names and thing in recording.cast.shaped:
                columns = [thing.data.shape_keys.key_blocks.find(name) for name in names]
                tracks[node, "weights"] = recording.weights(thing)[:, columns]
        self.clips += [
            (clip, {key: values[span] for key, values in tracks.items()}) for clip, span in recording.spans()
        ]

    def add_poses(self, poses: Recording, wanted: Container[str], keys: dict[Place, Keys]) -> None:
        """Adds the clips that Action constraints read."""
        for clip, span in (item for item in poses.spans() if item[0].name in wanted):
            tracks: Tracks = {}
            for bone in (bone for bone in keys if bone.thing == clip.poses_of):
                tracks |= tracks_of(self.model.index[bone], Trs(*(part[span] for part in keys[bone].own)))
            self.clips.append((clip, tracks))

    def finish(self) -> Glb:
        """Writes a property in every clip if any moves it, so that no player is left with another clip's pose."""
        moved = {key for _, tracks in self.clips for key, values in tracks.items() if not self._at_rest(*key, values)}
        for clip, tracks in self.clips:
            animation: Json = {"name": clip.name, "channels": [], "samplers": []}
            times = np.array(clip.times)
            for key in [key for key in tracks if key in moved] or list(tracks)[:1]:
                values = tracks[key]
                if len(times) > 2 and stays_at(values, values[0]):
                    self.glb.add_track(animation, *key, times[[0, -1]], values[[0, 0]])
                else:
                    self.glb.add_track(animation, *key, times, values)
            self.glb.append("animations", animation)
        return self.glb

    def _mesh(self, index: int) -> Json:
        return self.glb.json["meshes"][self.nodes[index]["mesh"]] if "mesh" in self.nodes[index] else {}

    def _at_rest(self, index: int, path: str, values: Array) -> bool:
        if path == "weights":
            return stays_at(values, np.array(self._mesh(index).get(path, 0)))
        rest = np.array(self.nodes[index].get(path, AT_REST[path]))
        return stays_at(values, rest) or (path == "rotation" and stays_at(values, -rest))
