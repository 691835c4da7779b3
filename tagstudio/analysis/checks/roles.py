"""Semantic roles that PropBank's guidelines or frames do not allow."""

from collections.abc import Iterator

from tagstudio.amr.frames import Frames
from tagstudio.analysis.checks.findings import CERTAIN, Finding, cited
from tagstudio.analysis.search.hits import Part
from tagstudio.model.role_labels import is_known, number_of
from tagstudio.model.roles import NO_SENSE, PARTICLE, Predicate, Roles, overlap, tokens_of

_LIGHT = ".LV"  # a light verb, which has no frame
_DOUBTFUL = 5.0  # corpora and frames are released apart, so these may only differ in age


def broken_roles(roles: Roles, frames: Frames) -> Iterator[Finding]:
    for predicate in roles.predicates:
        token, name = predicate.token, cited(roles.words, tokens_of(predicate.extent))
        sense, part = roles.sense(predicate), Part("role", (token,), (token,), {})
        if sense.endswith(f".{NO_SENSE}"):
            yield Finding("roles", _DOUBTFUL, f"{name} has no sense yet.", "roles", part)
        elif frames and not frames.of_roleset(sense) and not sense.endswith(_LIGHT):
            yield Finding("roles", _DOUBTFUL, f"The frames have no {sense}.", "roles", part)
        for index, argument in enumerate(predicate.arguments):
            part = Part("role", (token, index), tokens_of(argument.extent), {})
            for weight, fault in _faults(predicate, index, frames):
                yield Finding(
                    "roles", weight, f"{argument.label} of {name} {fault}.", "roles", part
                )


def _faults(predicate: Predicate, index: int, frames: Frames) -> Iterator[tuple[float, str]]:
    argument, earlier = predicate.arguments[index], predicate.arguments[:index]
    label, number = argument.label, number_of(argument.label)
    if not is_known(label):
        yield CERTAIN, "is not one of PropBank's roles"
    if number and any(each.label == label for each in earlier):
        yield _DOUBTFUL, f"comes twice; a second piece is C-{label}"
    is_alone = not any(each.label == argument.role for each in predicate.arguments)
    if is_alone and label != PARTICLE:
        yield _DOUBTFUL, f"has no {argument.role} to go with"
    if overlap(argument.extent, predicate.extent):
        yield CERTAIN, "holds its own predicate"
    if other := next((each for each in earlier if overlap(each.extent, argument.extent)), None):
        yield CERTAIN, f"overlaps its {other.label}"
    frame = frames.of_roleset(predicate.roleset)
    if frame and number and f":{number}" not in frame.roles:
        yield _DOUBTFUL, f"is not in the frame of {predicate.roleset}"
