"""Puts an export's files in place, and keeps the user's work."""

import hashlib
import itertools
import shutil
import tempfile
from pathlib import Path

from . import link
from .glb import Glb, Json
from .report import ExportError, some_of

# The member of the GLB's extras that holds a digest of the GLB itself, taken with UNSIGNED in its place.
MODEL_DIGEST, UNSIGNED = "sinewModelSha256", "0" * 64
# The member in which the add-on's first version left a digest of the rig. It kept no record in the rig itself.
RIG_DIGEST = "sinewRigSha256"


def digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def extras_of(data: bytes) -> Json:
    try:
        return dict(Glb(data).json["asset"]["extras"])
    except (ValueError, KeyError, TypeError):
        return {}


def signed(glb: Glb) -> bytes:
    glb.json["asset"].setdefault("extras", {})[MODEL_DIGEST] = UNSIGNED
    data, member = glb.encode(), f'"{MODEL_DIGEST}":"'
    return data.replace((member + UNSIGNED).encode(), (member + digest(data)).encode(), 1)


def is_own(data: bytes) -> bool:
    """Editors pass extras on, so the digest has to match."""
    signature = str(extras_of(data).get(MODEL_DIGEST))
    return digest(data.replace(signature.encode(), UNSIGNED.encode(), 1)) == signature


def back_up_model(model: Path, data: bytes) -> list[str]:
    """Copies a file that the add-on did not write to the first of NAME.bak, NAME.bak2 and so on that is free."""
    if not data or is_own(data):
        return []
    names = (model.with_name(f"{model.name}.bak{number if number > 1 else ''}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == data))
    shutil.copy2(model, kept)
    return [f"{model.name} was not as this add-on wrote it, so it was kept as {kept.name}"]


def back_up_rig(rig: Path, model: Path, overridden: list[str]) -> list[str]:
    if not overridden:
        return []
    names = (model.with_suffix(f".edited-{number}.rig.json") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    shutil.copy2(rig, kept)
    return [f"Blender's changes replace yours to {some_of(overridden)}, so {rig.name} was first kept as {kept.name}"]


def names_in(model: bytes) -> set[str]:
    try:
        document = Glb(model).json
        return {part.get("name", "") for part in [*document["nodes"], *document.get("animations", ())]}
    except (ValueError, KeyError, TypeError):
        return set()


def tell_of_missing(rig: Path, missing: list[str]) -> list[str]:
    if not missing:
        return []
    return [f"Your work in {rig.name} names {some_of(missing)}, now gone; open it in Sinew, which offers other names"]


def next_rig(program: str, exported: Path, rig: Path, old_model: bytes, gone: list[str]) -> link.Merged:
    """Returns what the rig file is to hold, and what has become of the user's changes."""
    own, old_digest = rig.read_bytes() if rig.exists() else b"", extras_of(old_model).get(RIG_DIGEST)
    recorded = b'"last_export"' in own
    unrecorded, unedited = bool(own and old_digest and not recorded), not own or old_digest == digest(own)
    if program:
        merged = link.merge(program, exported, exported.with_name("none") if unedited else rig, unrecorded, gone)
        return merged._replace(overridden=["stacks"]) if unrecorded and not unedited else merged
    if unedited:
        return link.Merged(exported.read_bytes(), [], [])
    if recorded or unrecorded:  # its stacks would apply again, on top of the baked clips
        raise ExportError(
            f"{rig.name} has live constraints that only the sinew program can bring up to date; "
            "give its path in the add-on's preferences, or export under another name"
        )
    return link.Merged(own, [], [])


def deliver(program: str, new_model: Path, new_rig: Path, model: Path) -> list[str]:
    """Replaces each file all at once, after both are on their disk."""
    rig, old_model = model.with_suffix(".rig.json"), model.read_bytes() if model.exists() else b""
    gone = sorted(names_in(old_model) - names_in(new_model.read_bytes()))
    text, overridden, missing = next_rig(program, new_rig, rig, old_model, gone)
    with tempfile.TemporaryDirectory(prefix=".sinew-", dir=model.parent) as staging:
        staged_model, staged_rig = Path(shutil.copy(new_model, staging)), Path(staging, rig.name)
        staged_rig.write_bytes(text)
        notes = back_up_rig(rig, model, overridden) + back_up_model(model, old_model)
        staged_model.replace(model)
        staged_rig.replace(rig)
    return notes + tell_of_missing(rig, missing)
