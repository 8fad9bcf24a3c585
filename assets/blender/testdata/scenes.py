"""What the test scenes share: building armatures, installing the add-on, and recording Blender's result."""

import importlib

import bpy
from mathutils import Vector


def install(folder):
    """Returns the add-on from FOLDER/addon.zip. It is installed as an extension wherever Blender has those."""
    archive = str(folder / "addon.zip")
    if bpy.app.version < (4, 2):
        bpy.ops.preferences.addon_install(filepath=archive)
        bpy.ops.preferences.addon_enable(module="sinew_export")
        return importlib.import_module("sinew_export")
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)
    return importlib.import_module("bl_ext.user_default.sinew_export")


def link(name, data=None):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def key(holder, path, values):
    for frame, value in values.items():
        if path.startswith("["):
            holder[path[2:-2]] = value
        else:
            setattr(holder, path, value)
        holder.keyframe_insert(path, frame=frame)


def constrain(owner, kind, **settings):
    constraint = owner.constraints.new(kind)
    for name, value in settings.items():
        setattr(constraint, name, value)
    return constraint


def drive(holder, name, rig, path, expression):
    """With no expression it is a sum, as Rigify's are."""
    curve = holder.driver_add(name)
    variable = curve.driver.variables.new()
    variable.targets[0].id, variable.targets[0].data_path = rig, path
    curve.driver.type = "SCRIPTED" if expression else "SUM"
    curve.driver.expression = expression.format(variable.name)
    return curve


def build_armature(bones):
    """Takes each bone's parent, head and tail."""
    rig = link("Rig", bpy.data.armatures.new("Rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, head, tail) in bones.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.roll = head, tail, 0.3 if "arm" in name else 0
        if parent:
            bone.parent = rig.data.edit_bones[parent]
            bone.use_connect = bones[parent][2] == head
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    return rig


def build_skin(name, rig):
    """A triangle on each bone."""
    mesh, bones = bpy.data.meshes.new("skin"), rig.data.bones
    corners = [p for b in bones for p in (b.head_local, b.tail_local, b.head_local + Vector((0.02, 0.02, 0.02)))]
    mesh.from_pydata(corners, [], [(i, i + 1, i + 2) for i in range(0, len(corners), 3)])
    body = link(name, mesh)
    body.parent = rig
    body.modifiers.new("Armature", "ARMATURE").object = rig
    for i, bone in enumerate(bones):
        body.vertex_groups.new(name=bone.name).add(range(3 * i, 3 * i + 3), 1, "REPLACE")
    return body


def positions(rig, frames):
    """Returns each deform bone's length, and its matrix in glTF's world."""

    def placed(bone):
        columns = (rig.matrix_world @ bone.matrix).col
        matrix = {name: {"X": c.x, "Y": c.z, "Z": -c.y} for name, c in zip("XYZT", columns, strict=True)}
        return {"Length": bone.bone.length, "World": matrix}

    result = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        bones = {bone.name: placed(bone) for bone in rig.pose.bones if bone.bone.use_deform}
        result.append({"Time": frame / bpy.context.scene.render.fps, "Bones": bones})
    return result
