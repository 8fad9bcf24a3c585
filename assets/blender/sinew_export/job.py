"""Runs an export in a second Blender, on a copy of the file, so that nothing can change the user's own."""

import hashlib
import itertools
import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import bpy

from .glb import Glb

# The files in a job's folder.
JOB, MODEL, RIG, ANSWER = "job.json", "model.glb", "rig.json", "answer.json"
# The member of the GLB's extras by which a later export tells that the rig was not edited.
RIG_DIGEST = "sinewRigSha256"
# The member that holds a digest of the GLB itself, taken with UNSIGNED in its place. Editors pass extras on.
MODEL_DIGEST, UNSIGNED = "sinewModelSha256", "0" * 64


class ExportError(Exception):
    """Why nothing was exported."""


@dataclass
class Job:
    model_name: str
    objects: list[str]
    apply_modifiers: bool


def export(path: str | os.PathLike[str], *, use_selection: bool = False, apply_modifiers: bool = False) -> list[str]:
    """Writes NAME.glb and NAME.rig.json. Returns what could not be carried over, a sentence each."""
    model = Path(bpy.path.abspath(os.fspath(path)))
    if model.suffix.lower() != ".glb":
        raise ExportError(f"cannot write {model}: the name must end in .glb")
    if not model.parent.is_dir():
        raise ExportError(f"cannot write {model}: create its folder first")
    chosen = [
        thing.name_full
        for thing in bpy.context.view_layer.objects
        if (thing.select_get() if use_selection else thing.visible_get())
    ]
    try:
        with tempfile.TemporaryDirectory(prefix="sinew-") as folder:
            notes = run_worker(Path(folder), Job(model.name, chosen, apply_modifiers))
            return notes + missing_from_copy() + deliver(Path(folder), model)
    except OSError as error:
        raise ExportError(f"cannot write {model}: {error}") from error


def run_worker(folder: Path, job: Job) -> list[str]:
    if not bpy.app.binary_path:
        raise ExportError("the export needs the Blender program, and this is Blender as a Python module")
    copy = folder / "copy.blend"
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True, relative_remap=True, compress=False)
    except RuntimeError as error:
        raise ExportError(f"cannot save a working copy of the file: {error}") from error
    (folder / JOB).write_text(json.dumps(asdict(job)), encoding="utf-8")
    # The file's scripts run in the copy only if the user lets them run here.
    trusted = bpy.context.preferences.filepaths.use_scripts_auto_execute and not bpy.app.autoexec_fail
    command = [bpy.app.binary_path, "--background", "--factory-startup", "-y" if trusted else "-Y", str(copy)]
    command += ["--scene", bpy.context.scene.name, "--python", str(Path(__file__).with_name("__main__.py"))]
    done = subprocess.run(
        [*command, "--", str(folder), "--worker"],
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
    if answer["error"]:
        raise ExportError(answer["error"])
    return list(answer["notes"])


def missing_from_copy() -> list[str]:
    """Lists what Blender does not put in a saved file."""
    actions = [action.name for action in bpy.data.actions if action.users == 0]
    images = [image.name for image in bpy.data.images if image.is_dirty]
    return [f'Action "{name}" is left out, since nothing uses it; give it a fake user' for name in actions] + [
        f'Image "{name}" is exported without its unsaved changes; save or pack it' for name in images
    ]


def digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def was_edited(rig: Path, model: Path) -> bool:
    try:
        return Glb(model.read_bytes()).json["asset"]["extras"][RIG_DIGEST] != digest(rig.read_bytes())
    except (OSError, ValueError, KeyError, TypeError):
        return True


def signed(glb: Glb) -> bytes:
    glb.json["asset"].setdefault("extras", {})[MODEL_DIGEST] = UNSIGNED
    data, member = glb.encode(), f'"{MODEL_DIGEST}":"'
    return data.replace((member + UNSIGNED).encode(), (member + digest(data)).encode(), 1)


def is_own(data: bytes) -> bool:
    try:
        signature = Glb(data).json["asset"]["extras"][MODEL_DIGEST]
        return bool(digest(data.replace(signature.encode(), UNSIGNED.encode(), 1)) == signature)
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def back_up(model: Path) -> list[str]:
    """Copies a file that the add-on did not write to the first of NAME.bak, NAME.bak2 and so on that is free."""
    data = model.read_bytes() if model.exists() else b""
    if not data or is_own(data):
        return []
    names = (model.with_name(f"{model.name}.bak{number if number > 1 else ''}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == data))
    shutil.copy2(model, kept)
    return [f"{model.name} was not as this add-on wrote it, so it was kept as {kept.name}"]


def deliver(folder: Path, model: Path) -> list[str]:
    """Replaces each file all at once, after both are on their disk, and keeps any that holds the user's work."""
    rig, notes = model.with_suffix(".rig.json"), []
    with tempfile.TemporaryDirectory(prefix=".sinew-", dir=model.parent) as staging:
        staged = [(Path(shutil.copy(folder / name, staging)), to) for name, to in ((MODEL, model), (RIG, rig))]
        if rig.exists() and was_edited(rig, model):
            names = (model.with_suffix(f".edited-{number}.rig.json") for number in itertools.count(1))
            kept = next(name for name in names if not name.exists())
            shutil.copy2(rig, kept)
            notes.append(f"{rig.name} had changes of your own, so it was kept as {kept.name}")
        notes += back_up(model)
        for source, to in staged:
            source.replace(to)
    return notes
