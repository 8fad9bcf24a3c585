"""Sorts the scene's objects into those that go in the GLB, and those that become the rig's controls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import bpy
from mathutils import Matrix

from .report import ExportError

# Takes Blender's world axes to glTF's.
Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))

# Each field that names an object, and the one that names a bone in it.
SUBTARGETS = {"target": "subtarget", "pole_target": "pole_subtarget", "space_object": "space_subtarget"}


class Place(NamedTuple):
    """An object, or one of its bones."""

    thing: bpy.types.Object
    bone: str = ""

    @property
    def name(self) -> str:
        return self.bone or self.thing.name

    @property
    def posed(self) -> bpy.types.Object | bpy.types.PoseBone:
        return self.thing.pose.bones[self.bone] if self.bone else self.thing

    @property
    def parent(self) -> Place | None:
        if not self.bone:
            return parent_of(self.thing)
        return Place(self.thing, self.posed.parent.name if self.posed.parent else "")

    def world(self) -> Matrix:
        return self.thing.matrix_world @ self.posed.matrix if self.bone else self.thing.matrix_world.copy()


def place_in(thing: bpy.types.Object, bone: str) -> Place:
    return Place(thing, bone if thing.pose and bone in thing.pose.bones else "")


def target_of(constraint: bpy.types.Constraint | bpy.types.ConstraintTarget, field: str = "target") -> Place | None:
    thing = getattr(constraint, field, None)
    return place_in(thing, getattr(constraint, SUBTARGETS[field], "")) if thing else None


def targets_of(constraint: bpy.types.Constraint) -> list[Place]:
    named = [target_of(constraint, field) for field in SUBTARGETS]
    return [place for place in [*named, *map(target_of, getattr(constraint, "targets", ()))] if place]


def parent_of(thing: bpy.types.Object) -> Place | None:
    if not thing.parent or thing.parent_type.startswith("VERTEX"):
        return None
    return place_in(thing.parent, thing.parent_bone if thing.parent_type == "BONE" else "")


def bones_of(thing: bpy.types.Object) -> list[Place]:
    return [Place(thing, bone.name) for bone in thing.pose.bones] if thing.pose else []


class Cast:
    def __init__(self, chosen: list[str]) -> None:
        self.exported: list[bpy.types.Object] = []
        self.controls: list[bpy.types.Object] = []
        for thing in bpy.context.scene.objects:
            if thing.name_full in chosen and thing.type in ("MESH", "ARMATURE"):
                self._export(thing)
        if not self.armatures:
            raise ExportError("there is no armature to export; show or select one, or a mesh that it deforms")
        # A target that turns out to be an armature joins the export, with targets of its own.
        while needed := [thing for thing in self._targets() if thing not in self.things]:
            for thing in needed:
                self._follow(thing)
        self.controls = [thing for thing in self.controls if thing not in self.exported]
        self._reveal()

    @property
    def armatures(self) -> list[bpy.types.Object]:
        return [thing for thing in self.exported if thing.type == "ARMATURE"]

    @property
    def things(self) -> list[bpy.types.Object]:
        return self.exported + self.controls

    @property
    def bones(self) -> list[Place]:
        return [bone for armature in self.armatures for bone in bones_of(armature)]

    @property
    def owners(self) -> list[Place]:
        """Everything whose constraints go in the rig."""
        return [place for place in [*map(Place, self.controls), *self.bones] if place.posed.constraints]

    @property
    def shaped(self) -> list[bpy.types.Object]:
        return [thing for thing in self.exported if thing.type == "MESH" and thing.data.shape_keys]

    @property
    def shape_keys(self) -> list[bpy.types.Key]:
        return [thing.data.shape_keys for thing in self.shaped]

    def _export(self, thing: bpy.types.Object | None) -> None:
        if thing and thing not in self.exported:
            self.exported.append(thing)
            self._export(thing.parent)
            for modifier in thing.modifiers:
                if modifier.type == "ARMATURE":
                    self._export(modifier.object)

    def _follow(self, thing: bpy.types.Object | None) -> None:
        if thing and thing.type == "ARMATURE":
            self._export(thing)
        elif thing and thing not in self.things:
            self._follow(thing.parent)
            self.controls.append(thing)

    def _targets(self) -> Iterator[bpy.types.Object]:
        for owner in self.owners:
            for constraint in owner.posed.constraints:
                yield from (place.thing for place in targets_of(constraint))

    def _reveal(self) -> None:
        """Blender neither animates nor exports what is switched off, and poses nothing in rest position."""
        collection = bpy.context.scene.collection
        for thing in self.things:
            if thing not in collection.objects.values():
                collection.objects.link(thing)
            thing.hide_viewport = False
        for armature in self.armatures:
            armature.data.pose_position = "POSE"
        bpy.context.view_layer.update()
