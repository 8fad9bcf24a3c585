"""The GLB and the rig, as one round of the fit has them."""

from .animated import Animated
from .cast import Place
from .clips import Clip, frame_rate
from .controls import Controls, Empties
from .dials import Property, name_properties
from .fit import Fit, Treatment
from .glb import Json
from .model import Model
from .recording import Recording
from .stacks import Entry, surround
from .text import same, straight_keys, tidy

EVEN_SCALE: Json = {"type": "inherit", "inherit_scale": "average"}


class Draft:
    def __init__(self, model: Model, fit: Fit, poses: Recording, empties: Empties) -> None:
        self.model, self.fit = model, fit
        self.entries = {owner: self._live_entries(owner) for owner in fit.stacks.owners}
        live = [entry for entries in self.entries.values() for entry in entries]
        self.properties = name_properties([dial for entry in live for dial in entry.all_dials()])

        animated = Animated(model, fit.keys)
        animated.add_motion(fit.recording)
        if read := {entry.fields["action"] for entry in live if entry.constraint.type == "ACTION"}:
            animated.add_poses(poses, read, {bone: fit.pose_keys(bone, poses) for bone in fit.keys})
        self.helpers = [animated.nodes[node]["name"] for nodes in animated.helpers.values() for node in nodes]
        self.glb = animated.finish()

        self.controls = Controls(empties, model, fit.recording, fit.control_motion)
        self.stacks: list[Json] = []
        # What to bake if Sinew refuses the stack at the same position.
        self.owners: list[Place] = []
        for owner, entries in self.entries.items():
            if fit.treatments[owner] == Treatment.EVENED:
                helper = animated.helper_names[owner]
                self._add_stack(owner, {"name": helper, "bones": [helper], "constraints": [EVEN_SCALE]})
            if constraints := self._constraints(owner, entries):
                label = self.controls.label(owner)
                self._add_stack(owner, {"name": owner.name, "bones": [label], "constraints": constraints})

    def _live_entries(self, owner: Place) -> list[Entry]:
        treatment, entries = self.fit.treatments[owner], self.fit.stacks.by_owner[owner]
        if treatment == Treatment.GUIDED:  # the keys hold what the others did
            return [entry for entry in entries if entry.constraint.type == "IK"]
        return [] if treatment.is_baked else entries

    def _constraints(self, owner: Place, entries: list[Entry]) -> list[Json]:
        constraints = [entry.finish(self.controls.label) | self.controls.carrier(entry) for entry in entries]
        is_keyed_as_in_blender = self.fit.treatments[owner] in (Treatment.LIVE, Treatment.EVENED)
        return surround(owner, constraints) if is_keyed_as_in_blender else constraints

    def _add_stack(self, owner: Place, stack: Json) -> None:
        self.owners.append(owner)
        self.stacks.append(stack)

    def labels(self) -> dict[Place, str]:
        """Returns what Sinew calls each bone, object and control."""
        controls = {Place(thing): name for thing, name in self.controls.names.items()}
        return controls | {place: f"#{index}" for place, index in self.model.index.items()}

    def bare_rig(self, model_name: str) -> Json:
        """Returns a rig that names nothing in the model, and so never needs to be brought up to date."""
        version = self.fit.stacks.declared.version
        return {"version": version, "model": model_name, "up": "z", "export": {"fps": tidy(frame_rate())}}

    def rig(self, model_name: str) -> Json:
        clips = [self._clip_settings(clip) for clip in self.fit.recording.clips]
        bones = {self.model.label(bone): settings for bone, settings in self.fit.stacks.bones.items()}
        return self.bare_rig(model_name) | {
            "properties": {name: tidy(values.rest) for name, values in self.properties.items()},
            "controls": [control.fields() for control in self.controls.written],
            "bones": bones | {helper: {"is_control": True} for helper in self.helpers},
            "stacks": self.stacks,
            "clips": [settings for settings in clips if len(settings) > 1],
        }

    def _clip_settings(self, clip: Clip) -> Json:
        keyed = [
            {"property": name, "keys": keys}
            for name, values in self.properties.items()
            if (keys := property_keys(values, clip))
        ]
        ends = ((values.samples[clip.name][0], values.samples[clip.name][-1]) for values in self.properties.values())
        closed = self.controls.end_as_they_start(clip) and all(same((first,), (last,)) for first, last in ends)
        # Sinew tells a loop by the GLB's tracks alone, and would wrap these keys too.
        settings = {"loop": "" if closed else "off", "properties": keyed, "tracks": self.controls.tracks(clip)}
        return {"clip": clip.name} | {name: value for name, value in settings.items() if value}


def property_keys(values: Property, clip: Clip) -> list[Json]:
    samples = [(value,) for value in values.samples[clip.name]]
    if all(sample == (values.rest,) for sample in samples):
        return []
    ease = {"ease": "step"} if values.is_switch else {}
    return [key | ease | {"value": tidy(value[0])} for key, value in straight_keys(clip.times, samples)]
