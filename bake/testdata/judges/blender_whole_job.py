"""Blender's share of the whole job: import Quaternius's dress and a clip library, retarget, simulate and export.

usage: blender -b --factory-startup -P blender_whole_job.py -- DRESS.fbx LIBRARY.gltf OUT.glb

What a person would do by hand is given: the bone map, and which faces are the skirt. Each clip is stepped once,
with no run-up, under the default cloth. The ponytail is not simulated, the cloth is not turned into bones, and
nothing is reduced or verified.
"""

import sys

import bmesh
import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer needs the alias that Debian's numpy has dropped
WAIST = 2.75
TRUNK = {"Body": "hips", "Abdomen": "spine.001", "Torso": "spine.003", "Neck": "neck", "Head": "head"}
LIMBS = {
    "Shoulder": "shoulder",
    "UpperArm": "upper_arm",
    "LowerArm": "forearm",
    "Palm": "hand",
    "UpperLeg": "thigh",
    "LowerLeg": "shin",
    "Foot": "foot",
}


def load(importer, path):
    """Imports a file, and returns its armature, its mesh and its clips."""
    before = set(bpy.data.objects) | set(bpy.data.actions)
    importer(filepath=path)
    added = {o.type: o for o in bpy.data.objects if o not in before}
    added["ARMATURE"].animation_data.use_nla = False
    return added["ARMATURE"], added["MESH"], [a for a in bpy.data.actions if a not in before]


def delete_faces(part, doomed):
    mesh = bmesh.new()
    mesh.from_mesh(part.data)
    bmesh.ops.delete(mesh, geom=[face for face in mesh.faces if doomed(face)], context="FACES")
    mesh.to_mesh(part.data)


def add_cloth(body):
    """Splits the skirt from the body, and returns its modifier."""

    def is_skirt(face):
        height = (body.matrix_world @ face.calc_center_median()).z
        return body.data.materials[face.material_index].name == "Dress" and height < WAIST

    skirt = body.copy()
    skirt.data = body.data.copy()
    bpy.context.scene.collection.objects.link(skirt)
    delete_faces(skirt, lambda face: not is_skirt(face))
    delete_faces(body, is_skirt)
    pinned = skirt.vertex_groups.new(name="pinned")
    pinned.add([v.index for v in skirt.data.vertices if (skirt.matrix_world @ v.co).z > WAIST - 0.1], 1, "REPLACE")
    body.modifiers.new("Collision", "COLLISION")
    cloth = skirt.modifiers.new("Cloth", "CLOTH")
    cloth.settings.vertex_group_mass = pinned.name
    return cloth


def constrain(armature, bone, kind, target, subtarget):
    made = armature.pose.bones[bone].constraints.new(kind)
    made.target, made.subtarget = target, subtarget
    return made


def retarget(armature, source):
    """Has an armature follow another."""
    pairs = TRUNK | {own + side: theirs + side for own, theirs in LIMBS.items() for side in (".L", ".R")}
    for own, theirs in pairs.items():
        copy = constrain(armature, own, "COPY_ROTATION", source, "DEF-" + theirs)
        copy.owner_space, copy.target_space = "LOCAL", "LOCAL_OWNER_ORIENT"
    hips = armature.matrix_world @ armature.data.bones["Body"].head_local
    source.scale *= hips.z / (source.matrix_world @ source.data.bones["DEF-hips"].head_local).z
    constrain(armature, "Body", "COPY_LOCATION", source, "DEF-hips")
    for side in (".L", ".R"):  # its feet are not children of its legs
        constrain(armature, "Foot" + side, "COPY_LOCATION", armature, "LowerLeg" + side).head_tail = 1


def start(armature, clip, cloth):
    """Plays a clip under cloth that has not been simulated yet, and returns its first and last frames."""
    armature.animation_data.action = clip
    first, last = (round(frame) for frame in clip.frame_range)
    cloth.point_cache.frame_start, cloth.point_cache.frame_end = first, last
    cloth.settings.quality = cloth.settings.quality  # any edit empties the cache
    bpy.context.scene.frame_set(first)
    return first, last


def main(character, library, out):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    armature, body, clips = load(bpy.ops.import_scene.fbx, character)
    source, mannequin, borrowed = load(bpy.ops.import_scene.gltf, library)
    bpy.data.objects.remove(mannequin)
    cloth = add_cloth(body)
    for clip in clips:
        first, last = start(armature, clip, cloth)
        for frame in range(first + 1, last + 1):
            bpy.context.scene.frame_set(frame)

    retarget(armature, source)
    bpy.ops.object.select_all(action="DESELECT")
    armature.select_set(True)
    bpy.context.view_layer.objects.active = armature
    for clip in borrowed:
        armature.animation_data.action = None
        first, last = start(source, clip, cloth)
        # This steps through the frames, and so simulates the cloth too.
        bpy.ops.nla.bake(frame_start=first, frame_end=last, only_selected=False, visual_keying=True)
        clips.append(armature.animation_data.action)

    bpy.data.batch_remove([source, *borrowed])
    for bone in armature.pose.bones:
        for constraint in list(bone.constraints):
            bone.constraints.remove(constraint)
    cloth.id_data.modifiers.remove(cloth)
    body.modifiers.remove(body.modifiers["Collision"])
    armature.animation_data.use_nla = True
    for clip in clips:
        armature.animation_data.nla_tracks.new().strips.new(clip.name, round(clip.frame_range[0]), clip)
    bpy.ops.export_scene.gltf(filepath=out)


main(*sys.argv[sys.argv.index("--") + 1 :])
