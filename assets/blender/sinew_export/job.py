"""Runs an export in a second Blender, on a copy of the file, so that nothing can change the user's own."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import bpy

from .deliver import deliver
from .link import find_program
from .report import ExportError, Report

# The files in a job's folder.
JOB, COPY, MODEL, RIG, ANSWER = "job.json", "copy.blend", "model.glb", "rig.json", "answer.json"


@dataclass
class Job:
    model_name: str
    scene: str
    objects: list[str]
    apply_modifiers: bool
    # The sinew program, or nothing if there is none.
    program: str
    # The file's scripts run in the copy only if the user lets them run in the original.
    trusted: bool


def export(
    path: str | os.PathLike[str], *, use_selection: bool = False, apply_modifiers: bool = False, program: str = ""
) -> Report:
    """Writes NAME.glb and NAME.rig.json. Program is the path of sinew, if it has to be given."""
    model = Path(bpy.path.abspath(os.fspath(path))).absolute()
    if model.suffix.lower() != ".glb":
        raise ExportError(f"cannot write {model}: the name must end in .glb")
    if not model.parent.is_dir():
        raise ExportError(f"cannot write {model}: create its folder first")
    chosen = [
        thing.name_full
        for thing in bpy.context.view_layer.objects
        if (thing.select_get() if use_selection else thing.visible_get())
    ]
    trusted = bpy.context.preferences.filepaths.use_scripts_auto_execute and not bpy.app.autoexec_fail
    job = Job(model.name, bpy.context.scene.name, chosen, apply_modifiers, find_program(program), trusted)
    try:
        with tempfile.TemporaryDirectory(prefix="sinew-") as folder:
            report = run_worker(Path(folder), job)
            report += missing_from_copy() + deliver(job.program, Path(folder, MODEL), Path(folder, RIG), model)
            return report
    except OSError as error:
        raise ExportError(f"cannot write {model}: {error}") from error


def run_worker(folder: Path, job: Job) -> Report:
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / COPY), copy=True, relative_remap=True, compress=False)
    except RuntimeError as error:
        raise ExportError(f"cannot save a working copy of the file: {error}") from error
    (folder / JOB).write_text(json.dumps(asdict(job)), encoding="utf-8")
    # Blender as a Python module has no program of its own.
    blender = [bpy.app.binary_path, "-b", "--factory-startup", "-P"] if bpy.app.binary_path else [sys.executable]
    done = subprocess.run(
        [*blender, str(Path(__file__).with_name("__main__.py")), "--", str(folder), "--worker"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if not (folder / ANSWER).exists():
        raise ExportError(
            "the export failed, and nothing was written:\n" + done.stdout.decode(errors="replace")[-2000:]
        )
    answer = json.loads((folder / ANSWER).read_text(encoding="utf-8"))
    if "error" in answer:
        raise ExportError(answer["error"])
    return Report(answer["warnings"], answer["summary"])


def missing_from_copy() -> list[str]:
    """Lists what Blender does not put in a saved file."""
    actions = [action.name for action in bpy.data.actions if action.users == 0]
    images = [image.name for image in bpy.data.images if image.is_dirty]
    return [f'Action "{name}" is left out, since nothing uses it; give it a fake user' for name in actions] + [
        f'Image "{name}" is exported without its unsaved changes; save or pack it' for name in images
    ]
