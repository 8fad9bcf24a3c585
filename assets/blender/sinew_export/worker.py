"""The export itself. It runs in a Blender of its own, and is free to wreck the scene."""

import json
from pathlib import Path

import bpy
from mathutils import Matrix

from .cast import Cast
from .clips import Clip, Part, Stage, frame_rate
from .controls import Controls
from .dials import Changes, Dial, share_names
from .glb import Json
from .job import ANSWER, JOB, MODEL, RIG, RIG_DIGEST, ExportError, Job, digest, signed
from .losses import losses
from .model import Model, Recording, same
from .stacks import Stacks, measure_inverses
from .text import layout, straight_keys, tidy


def run(folder: Path) -> None:
    job = Job(**json.loads((folder / JOB).read_text(encoding="utf-8")))
    try:
        answer = {"error": "", "notes": Export(job).write(folder)}
    except ExportError as error:
        answer = {"error": str(error), "notes": []}
    (folder / ANSWER).write_text(json.dumps(answer), encoding="utf-8")


class Export:
    def __init__(self, job: Job) -> None:
        if bpy.context.object and bpy.context.object.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        self.job, self.cast = job, Cast(job.objects)
        self.stage, self.changes, self.controls = Stage(self.cast), Changes(self.cast), Controls(self.cast)
        self.notes = list(losses(self.cast, self.changes, job.apply_modifiers))
        self.stacks = Stacks(self.stage, self.changes, self.notes)
        self.dials = [dial for entry in self.stacks.entries for dial in entry.dials.values()]
        self.placed = {thing: thing.matrix_basis.copy() for thing in self.cast.things}
        self.frame: int = bpy.context.scene.frame_current

    def write(self, folder: Path) -> list[str]:
        recordings = [self._record(clip) for clip in self.stage.clips]
        self._come_to_rest()
        inverses = measure_inverses(self.stacks.entries)
        model = Model(self.cast, folder / MODEL, self.job.apply_modifiers)
        model.add_clips(recordings)
        for entry, inverse in inverses:
            if entry.owner.bone and entry.constraint.owner_space == "POSE":
                self.controls.follow_without_armature(entry, inverse, model)
        rig = (layout(self._rig(model)) + "\n").encode()
        model.glb.json["asset"].setdefault("extras", {})[RIG_DIGEST] = digest(rig)
        (folder / MODEL).write_bytes(signed(model.glb))
        (folder / RIG).write_bytes(rig)
        return self.notes

    def _restore(self) -> None:
        self.changes.restore()
        for thing, basis in self.placed.items():
            if thing.matrix_basis != basis:
                thing.matrix_basis = basis

    def _record(self, clip: Clip) -> Recording:
        self._restore()
        recording = Recording(self.cast, clip)
        for _ in self.stage.play(clip):
            recording.sample()
            if not clip.poses_of:
                self.controls.sample(clip)
                for dial in self.dials:
                    dial.samples.setdefault(clip.name, []).append(dial.read())
        return recording

    def _come_to_rest(self) -> None:
        for block in self.stage.saved:
            Part(None).give(block)
            for curve in block.animation_data.drivers:
                curve.mute = True
        bpy.context.scene.frame_set(self.frame)
        self._restore()
        for bone in self.cast.bones:
            bone.posed.matrix_basis = Matrix()
        for owner in self.cast.owners:
            for constraint in owner.posed.constraints:
                constraint.mute = True

    def _rig(self, model: Model) -> Json:
        properties = share_names(self.dials)
        stacks = self.stacks.finish(lambda place: self.controls.label(place, model))
        clips = [self._clip_settings(clip, properties) for clip in self.stage.clips if not clip.poses_of]
        rig = {
            "version": self.stacks.declared.version,
            "model": self.job.model_name,
            "up": "z",
            "properties": {name: tidy(dial.rest) for name, dial in properties.items()},
            "controls": [control.fields() for control in self.controls.written],
            "bones": {model.label(bone): settings for bone, settings in self.stacks.bones.items()},
            "stacks": stacks,
            "clips": [settings for settings in clips if len(settings) > 1],
            "export": {"fps": tidy(frame_rate())},
        }
        return {name: value for name, value in rig.items() if value}

    def _clip_settings(self, clip: Clip, properties: dict[str, Dial]) -> Json:
        keyed, closed = [], self.controls.end_as_they_start(clip)
        for name, dial in properties.items():
            values = [(value,) for value in dial.samples[clip.name]]
            closed = closed and same(values[0], values[-1])
            if any(value != (dial.rest,) for value in values):
                keys = [key | {"value": tidy(value[0])} for key, value in straight_keys(clip.times, values)]
                keyed.append({"property": name, "keys": keys})
        # Sinew tells a loop by the GLB's tracks alone, and would wrap these keys too.
        settings = {"loop": "" if closed else "off", "properties": keyed, "tracks": self.controls.tracks(clip)}
        return {"clip": clip.name} | {name: value for name, value in settings.items() if value}
