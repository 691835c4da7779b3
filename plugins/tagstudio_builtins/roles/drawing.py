"""One predicate drawn: its bars, shortened to fit the view, and the supertags that were read."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tagstudio.plugin import Argument, Predicate, Roles
from tagstudio.plugin.drawing import (
    LABEL,
    Ink,
    Measure,
    Scene,
    Sketch,
    Target,
    lay_out,
    roles_scene,
)
from tagstudio_builtins.roles.records import NONE, Candidate, Record

_WHOLE = 14  # words; a longer sentence keeps only the heads and edges of its bars
_GAP = 28


def bars_scene(words: Sequence[str], record: Record, measure: Measure) -> Scene:
    """Each run of words that is left out becomes one ellipsis. Targets keep the true tokens."""
    predicate = record.predicate
    kept = {*predicate.extent, *(token for each in predicate.arguments for token in each.extent)}
    kept |= {predicate.token, *(c.token for c in record.candidates if {c.role, c.gold} != {NONE})}
    tokens = range(1, len(words) + 1)
    grouped = groupby(tokens, lambda token: token * (token in kept or len(words) <= _WHOLE))
    runs = [list(run) for _, run in grouped]
    starts = [run[0] for run in runs]

    def at(token: int | None) -> int:
        return bisect_right(starts, token or 0)

    def span(each: Argument | Predicate) -> tuple[int, int]:
        return at(each.extent[0]), at(each.extent[1])

    def true(target: Target) -> Target:
        own = [token for shown in target.tokens for token in runs[shown - 1]]
        return Target.of_token(own[0]) if target.token else target._replace(tokens=tuple(own))

    arguments = tuple(Argument(one.label, at(one.head), span(one)) for one in predicate.arguments)
    short = Predicate(at(predicate.token), predicate.roleset, arguments, span(predicate))
    roles = Roles(tuple("…" if run[1:] else words[run[0] - 1] for run in runs), (short,))
    faulty = [(short.token, *key[1:]) for key in record.wrong]
    scene = roles_scene(roles, measure, short.token, faulty)
    shapes = (s._replace(target=s.target and true(s.target)) for s in scene.shapes)
    return replace(scene, shapes=tuple(shapes))


def supertags_scene(
    words: Sequence[str], record: Record, chosen: Candidate | None, measure: Measure
) -> Scene:
    """Draw those of the predicate, of its arguments' heads and of the chosen candidate."""
    sketch, left, first = Sketch(measure), 0.0, record.candidates[0]
    for each in sorted(record.candidates):
        if each.supertag and (each.role != NONE or each in (first, chosen)):
            tree = lay_out(each.supertag, measure, words[each.token - 1])
            caption = "predicate" if each is first else each.role
            width = max(tree.width, sketch.width(caption, LABEL))
            sketch.text(left + width / 2, 0, caption, LABEL, Ink.MUTED)
            tree.draw(sketch, left + width / 2, LABEL.height + 6, Target.of_token(each.token))
            left += width + _GAP
    return sketch.scene()
