"""Exports a GLB and a matching .rig.json, so that Sinew solves what Blender's constraints did."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .job import export
from .report import ExportError, Report

__all__ = ["ExportError", "Report", "export"]

bl_info = {
    "name": "Sinew (.glb and .rig.json)",
    "description": "Export a character with its bone constraints, for Sinew",
    "author": "Sinew",
    "version": (1, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Sinew",
    "category": "Import-Export",
}


class ExportSinew(bpy.types.Operator, ExportHelper):
    """Export a GLB of the unconstrained motion, and a rig file with the constraints"""

    bl_idname = "export_scene.sinew"
    bl_label = "Export for Sinew"
    filename_ext = ".glb"

    # Blender declares properties by annotations that are not types.
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})  # type: ignore[valid-type]
    use_selection: BoolProperty(  # type: ignore[valid-type]
        name="Selected Only", description="Export the selected objects and what they need, instead of all that show"
    )
    apply_modifiers: BoolProperty(  # type: ignore[valid-type]
        name="Apply Modifiers", description="Apply all modifiers but Armature. This can lose shape keys"
    )

    def execute(self, context: bpy.types.Context) -> set[str]:
        addon = context.preferences.addons.get(__package__)
        program = bpy.path.abspath(addon.preferences.program) if addon else ""
        try:
            report = export(
                self.filepath, use_selection=self.use_selection, apply_modifiers=self.apply_modifiers, program=program
            )
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for warning in report:
            self.report({"WARNING"}, warning)
        for line in [*report.summary[1:], f"Exported {Path(self.filepath).name}: {report.summary[0]}"]:
            self.report({"INFO"}, line)
        if not bpy.app.background:
            show_report(context, report)
        return {"FINISHED"}


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: StringProperty(  # type: ignore[valid-type]
        name="Sinew Program",
        subtype="FILE_PATH",
        description="Checks each export. Leave it empty for the one that wrote this add-on, or the one on the PATH",
    )

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


def show_report(context: bpy.types.Context, report: Report) -> None:
    most = 20
    lines = [(line, "INFO") for line in report.summary] + [(warning, "ERROR") for warning in report]

    def draw(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
        for text, icon in lines[:most]:
            menu.layout.label(text=text, icon=icon, translate=False)
        if len(lines) > most:
            menu.layout.label(text=f"{len(lines) - most} more are in the Info editor")

    context.window_manager.popup_menu(draw, title="Exported for Sinew")


def draw_menu_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportSinew.bl_idname, text="Sinew (.glb and .rig.json)")


def register() -> None:
    bpy.utils.register_class(Preferences)
    bpy.utils.register_class(ExportSinew)
    bpy.types.TOPBAR_MT_file_export.append(draw_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_menu_entry)
    bpy.utils.unregister_class(ExportSinew)
    bpy.utils.unregister_class(Preferences)
