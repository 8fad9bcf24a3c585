"""Words the result of a fit."""

from collections import defaultdict
from collections.abc import Iterator

from .fit import Fit, Treatment
from .report import count, some_of


def summary(fit: Fit) -> Iterator[str]:
    bones = list(fit.keys)
    baked = sum(fit.treatments[bone].is_baked for bone in bones)
    yield f"{count(len(bones) - baked, 'bone')} live, {baked} baked" + worst_error(fit)
    by_reason = defaultdict(list)
    for place, reason in fit.reasons.items():
        by_reason[reason].append(place.name)
    for reason, names in by_reason.items():
        yield f"Baked {some_of(names)}: {reason}"
    if guided := [bone.name for bone in bones if fit.treatments[bone] == Treatment.GUIDED]:
        yield f"IK is live on {some_of(guided)}, and starts from Blender's result"
    if helped := [bone for bone in bones if fit.keys[bone].helpers]:
        helpers = count(sum(len(fit.keys[bone].helpers) for bone in helped), "helper joint")
        yield f"Added {helpers} to hold the shear of {some_of([bone.name for bone in helped])}"


def worst_error(fit: Fit) -> str:
    worst = max(fit.keys, key=fit.errors.__getitem__, default=None)
    return f'. The worst is {1000 * fit.errors[worst]:.2f} mm from Blender, at "{worst.name}"' if worst else ""


def warnings(fit: Fit) -> Iterator[str]:
    if unmatched := [bone.name for bone in fit.keys if fit.errors[bone] > fit.tolerance]:
        yield f"{some_of(unmatched)} cannot be matched in glTF; look for a parent that is scaled to nothing"
    for owner, constraint, reason in fit.stacks.left_out:
        if not fit.treatments[owner].is_baked:
            yield f'"{constraint}" on "{owner.name}" is left out, which changes no clip: {reason}'
