"""Runs the sinew program, whose side of this is app/blenderlink."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .affine import Array, transposed
from .clips import Clip
from .declarations import Declarations
from .glb import Json
from .report import ExportError


class RefusedError(Exception):
    """Why Sinew cannot solve one of a rig's stacks."""

    def __init__(self, stack: int, reason: str) -> None:
        super().__init__(reason)
        self.stack = stack


class Merged(NamedTuple):
    text: bytes
    overridden: list[str]
    missing: list[str]


def find_program(chosen: str) -> str:
    """Returns the chosen program; or else the one that wrote this add-on, the one on the PATH, or nothing."""
    if chosen and not shutil.which(chosen):
        raise ExportError(f"{chosen} is not a program; give the path of sinew, or none")
    return shutil.which(chosen or Declarations().program) or shutil.which("sinew") or ""


def ask(program: str, command: str, request: Json) -> bytes:
    try:
        done = subprocess.run([program, command], input=json.dumps(request).encode(), capture_output=True, check=False)
    except OSError as error:
        raise ExportError(f"cannot run {program}: {error}") from error
    if done.returncode == 2:  # it does not know the command
        raise ExportError(f"{program} is older than this add-on; update it")
    if done.returncode:
        raise ExportError(done.stderr.decode(errors="replace").strip().removeprefix("sinew: "))
    return done.stdout


def solve(program: str, rig: Path, nodes: list[str], clips: list[Clip]) -> list[Array]:
    """Returns each node's world matrix on every frame of the clips."""
    times = [{"name": clip.name, "times": clip.times} for clip in clips]
    answer = ask(program, "addon-poses", {"rig": str(rig), "nodes": nodes, "clips": times})
    start = answer.index(b"\n") + 1
    if refusal := json.loads(answer[:start]):
        raise RefusedError(refusal["stack"], refusal["reason"])
    columns = np.frombuffer(answer[start:], "<f4").reshape(-1, len(nodes), 4, 3)
    worlds = np.tile(np.eye(4, dtype=np.float32), (len(nodes), len(columns), 1, 1))
    worlds[:, :, :3] = transposed(columns).swapaxes(0, 1)
    return list(worlds)


def merge(program: str, exported: Path, own: Path, unrecorded: bool, gone: list[str]) -> Merged:
    request = {"exported": str(exported), "own": str(own), "unrecorded": unrecorded, "gone": gone}
    answer = json.loads(ask(program, "addon-merge", request))
    return Merged(answer["text"].encode(), answer["overridden"] or [], answer["missing"] or [])
