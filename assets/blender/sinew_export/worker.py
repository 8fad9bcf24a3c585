"""The export itself. It runs in a Blender of its own, and is free to wreck the scene."""

import json
from pathlib import Path

import bpy
from mathutils import Matrix

from . import link
from .affine import Array
from .cast import Cast, Place
from .clips import Clip, Part, Stage
from .controls import Empties
from .deliver import signed
from .dials import Changes, link_to_sources
from .draft import Draft
from .fit import Fit
from .glb import Json
from .job import ANSWER, COPY, JOB, MODEL, RIG, Job
from .losses import losses
from .model import Model
from .recording import TO_Y_UP, Recording
from .report import ExportError
from .stacks import Stacks, measure_inverses
from .summary import summary, warnings
from .text import layout

NO_PROGRAM = "the sinew program was not found to check them; give its path in the add-on's preferences"


def run(folder: Path) -> None:
    job = Job(**json.loads((folder / JOB).read_text(encoding="utf-8")))
    bpy.ops.wm.open_mainfile(filepath=str(folder / COPY), use_scripts=job.trusted)
    for window in bpy.context.window_manager.windows:
        window.scene = bpy.data.scenes[job.scene]
    try:
        answer = Export(job, folder).write()
    except ExportError as error:
        answer = {"error": str(error)}
    (folder / ANSWER).write_text(json.dumps(answer), encoding="utf-8")


class Export:
    def __init__(self, job: Job, folder: Path) -> None:
        active = bpy.context.view_layer.objects.active
        if active and active.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        self.job, self.folder, self.cast = job, folder, Cast(job.objects)
        self.stage, self.changes, self.empties = Stage(self.cast), Changes(self.cast), Empties(self.cast)
        self.stacks = Stacks(self.stage, self.changes)
        self.dials = [dial for entry in self.stacks.entries for dial in entry.all_dials()]
        self.placed = {thing: thing.matrix_basis.copy() for thing in self.cast.things}
        self.frame: int = bpy.context.scene.frame_current

    def write(self) -> Json:
        motion = self._record([clip for clip in self.stage.clips if not clip.poses_of])
        poses = self._record([clip for clip in self.stage.clips if clip.poses_of])
        lost = list(losses(self.cast, self.changes, self.job.apply_modifiers))
        self._come_to_rest()
        measure_inverses(self.stacks.entries)
        model = Model(self.cast, self.folder / MODEL, self.job.apply_modifiers)
        fit = Fit(self.cast, self.stacks, motion)
        if self.job.program:
            draft = self._fit_to_sinew(model, fit, poses)
            rig = draft.rig(self.job.model_name)
        else:
            draft = self._bake_all(model, fit, poses)
            rig = draft.bare_rig(self.job.model_name)
        self._save(draft, rig)
        return {"warnings": [*warnings(fit), *lost], "summary": list(summary(fit))}

    def _fit_to_sinew(self, model: Model, fit: Fit, poses: Recording) -> Draft:
        while True:
            draft = Draft(model, fit, poses, self.empties)
            self._save(draft, draft.rig(MODEL))
            try:
                solved = self._solve(draft, fit.recording.clips)
            except link.RefusedError as refusal:
                fit.bake(draft.owners[refusal.stack], str(refusal))
                continue
            if not fit.improve(solved):
                return draft

    def _solve(self, draft: Draft, clips: list[Clip]) -> dict[Place, Array]:
        labels = draft.labels()
        worlds = link.solve(self.job.program, self.folder / RIG, list(labels.values()), clips)
        turned = set(map(Place, self.cast.exported))
        return {p: world @ TO_Y_UP if p in turned else world for p, world in zip(labels, worlds, strict=True)}

    def _bake_all(self, model: Model, fit: Fit, poses: Recording) -> Draft:
        for owner in self.stacks.owners:
            fit.bake(owner, NO_PROGRAM)
        while fit.improve(fit.played()):
            pass
        return Draft(model, fit, poses, self.empties)

    def _save(self, draft: Draft, rig: Json) -> None:
        (self.folder / MODEL).write_bytes(signed(draft.glb))
        (self.folder / RIG).write_text(layout(rig) + "\n", encoding="utf-8")

    def _restore(self) -> None:
        self.changes.restore()
        for thing, basis in self.placed.items():
            if thing.matrix_basis != basis:
                thing.matrix_basis = basis

    def _record(self, clips: list[Clip]) -> Recording:
        recording = Recording(self.cast, clips)
        for clip in clips:
            self._restore()
            for _ in self.stage.play(clip):
                recording.sample()
                if not clip.poses_of:
                    self.empties.sample(clip)
                    for dial in self.dials:
                        dial.sample(clip)
        return recording

    def _come_to_rest(self) -> None:
        for block in self.stage.saved:
            Part(None).give(block)
        self._restore()
        link_to_sources(self.dials)  # this needs the drivers, and no keys
        for block in self.stage.saved:
            for curve in block.animation_data.drivers:
                curve.mute = True
        bpy.context.scene.frame_set(self.frame)
        self._restore()
        for bone in self.cast.bones:
            bone.posed.matrix_basis = Matrix()
        for owner in self.cast.owners:
            for constraint in owner.posed.constraints:
                constraint.mute = True
