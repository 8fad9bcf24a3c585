"""The box round what each bone carries. An error is how far any of its corners is from Blender's."""

import itertools
from collections import defaultdict
from collections.abc import Container, Iterator

import bpy
import numpy as np

from .affine import Array
from .cast import Cast, Place, parent_of
from .recording import rest_in_parent

# A bone's thickness for its length, as Blender draws it. It makes roll count where there is no skin.
GIRTH = 0.1
# Half the side of an empty's box, in metres.
EMPTY_REACH = 0.1


def box_round(points: Array) -> Array:
    """Takes and returns points as columns of x, y, z and 1."""
    ends = zip(points[:3].min(axis=1), points[:3].max(axis=1), strict=True)
    return np.array(list(itertools.product(*ends, [1]))).T


def reaches(cast: Cast, solved: Container[Place]) -> dict[Place, Array]:
    """Returns each box in its owner's space. It also holds the bones below that are not solved, and only follow."""
    points: dict[Place, list[Array]] = defaultdict(list)
    for thing in (thing for thing in cast.exported if thing.type == "MESH"):
        for bone, carried in carried_by_bones(thing):
            points[bone].append(carried)
    boxes = {}
    for place in sorted(cast.bones, key=lambda bone: -len(bone.posed.parent_recursive)):
        bone = place.posed.bone
        side = GIRTH * bone.length
        boxes[place] = box_round(np.hstack([*points[place], [[-side, side], [0, bone.length], [-side, side], [1, 1]]]))
        if bone.parent and place not in solved:
            points[Place(place.thing, bone.parent.name)].append(rest_in_parent(bone) @ boxes[place])
    for thing in cast.controls:
        reach = EMPTY_REACH / max(*map(abs, thing.matrix_world.to_scale()), 1e-6)
        boxes[Place(thing)] = box_round(np.array([[-reach, reach]] * 3))
    return boxes


def carried_by_bones(mesh: bpy.types.Object) -> Iterator[tuple[Place, Array]]:
    parent = parent_of(mesh)
    if parent and parent.bone:
        corners = np.array([(*corner, 1) for corner in mesh.bound_box]).T
        yield parent, np.array(parent.world().inverted_safe() @ mesh.matrix_world) @ corners
    for armature in {modifier.object for modifier in mesh.modifiers if modifier.type == "ARMATURE"} - {None}:
        in_armature = armature.matrix_world.inverted_safe() @ mesh.matrix_world
        for name, (vertices, weights) in weighted_vertices(mesh).items():
            if bone := armature.data.bones.get(name):
                points = np.array(bone.matrix_local.inverted() @ in_armature) @ vertices
                points[:3] *= weights  # a vertex takes only its share of the bone's error
                yield Place(armature, name), points


def weighted_vertices(mesh: bpy.types.Object) -> dict[str, tuple[Array, Array]]:
    """Returns each vertex group's points and weights."""
    members: dict[int, list[tuple[float, ...]]] = defaultdict(list)
    for vertex in mesh.data.vertices:
        for member in vertex.groups:
            members[member.group].append((*vertex.co, 1, member.weight))
    tables = {group.name: np.array(members[group.index]).T for group in mesh.vertex_groups if group.index in members}
    return {name: (table[:4], table[4]) for name, table in tables.items()}
