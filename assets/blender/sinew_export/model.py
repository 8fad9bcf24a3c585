"""The scene at rest, as Blender's own exporter writes it."""

from collections import Counter
from pathlib import Path

import bpy
import numpy

from .cast import Cast, Place, bones_of
from .glb import Glb, Json
from .report import ExportError


class Model:
    """The exported file, and which of its nodes each object and bone is."""

    def __init__(self, cast: Cast, path: Path, apply_modifiers: bool) -> None:
        export_at_rest(cast, path, apply_modifiers)
        self.glb = Glb(path.read_bytes())
        self.nodes: list[Json] = self.glb.json["nodes"]
        self.index: dict[Place, int] = {}
        self._find([Place(thing) for thing in cast.exported], self.glb.json["scenes"][self.glb.json["scene"]]["nodes"])
        skinned = {joint for skin in self.glb.json.get("skins", ()) for joint in skin["joints"]}
        for armature in cast.armatures:
            joints = [self.index[bone] for bone in bones_of(armature)]
            if joints and skinned.isdisjoint(joints):  # only a skin tells that nodes are bones
                self.glb.append("skins", {"name": armature.name, "joints": joints})
        self.names = Counter(node.get("name") for node in self.nodes)
        self.bone_names = Counter(bone.name for bone in cast.bones)

    def _find(self, objects: list[Place], roots: list[int]) -> None:
        """Walks down, since only its place in the tree tells a bone from an object of the same name."""
        by_name = {place.name: place for place in objects}
        pending: list[tuple[int, Place | None]] = [(root, None) for root in roots]
        while pending:
            index, above = pending.pop()
            node = self.nodes[index]
            name = node.get("name", "")
            bone = above.thing.data.bones.get(name) if above and above.thing.pose and "mesh" not in node else None
            place = by_name.get(name)
            if above and bone and (bone.parent.name if bone.parent else "") == above.bone:
                place = Place(above.thing, name)
            if place:
                self.index.setdefault(place, index)
            pending += [(child, place) for child in node.get("children", ())]
        for armature in (place for place in objects if place.thing.pose):
            for place in [armature, *bones_of(armature.thing)]:
                if place not in self.index:
                    raise ExportError(f'Blender\'s glTF exporter left out "{place.name}", which the rig needs')

    def label(self, place: Place) -> str:
        """Returns what the rig calls a node. A name that a bone shares with a mesh means the bone."""
        alone = (self.bone_names if place.bone else self.names)[place.name] == 1
        return place.name if alone and not place.name.startswith("#") else f"#{self.index[place]}"

    def unused_name(self, wanted: str) -> str:
        while wanted in self.names:
            wanted += "'"
        return wanted


def export_at_rest(cast: Cast, path: Path, apply_modifiers: bool) -> None:
    for thing in bpy.context.view_layer.objects:
        if thing in cast.exported:
            thing.hide_select = False
            thing.hide_set(False)
        thing.select_set(thing in cast.exported)
    allow_old_numpy_names()
    wanted = {
        "filepath": str(path),
        "export_format": "GLB",
        "use_selection": True,
        "use_active_scene": True,
        "export_yup": True,
        "export_apply": apply_modifiers,
        "export_animations": False,
        "export_all_influences": True,
        "export_def_bones": False,
        "export_current_frame": True,
        "export_rest_position_armature": True,
    }
    try:
        # The exporter's options come and go between releases.
        known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
        bpy.ops.export_scene.gltf(**{name: value for name, value in wanted.items() if name in known})
    except (KeyError, RuntimeError) as error:
        raise ExportError(f"Blender's glTF exporter failed: {error}") from error


def allow_old_numpy_names() -> None:
    """Blender 3.4's exporter uses numpy.bool, which the numpy of some Linux distributions lacks."""
    vars(numpy).setdefault("bool", bool)
