"""The best valid derivation for a model's scores, under pins.

The chart is exact among its candidates. It gets few at first, and more when they fail.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.supertag import Supertag, read_supertag
from tagstudio.model.syntax import AnyPin, Pin
from tagstudio.tag.automata import LABELS
from tagstudio.tag.candidates import OWNING, USUAL, Beam, Options, Selection
from tagstudio.tag.candidates import Scores as Scores
from tagstudio.tag.chart import DEPENDENT, LABEL, fill
from tagstudio.tag.enclosing import Variant
from tagstudio.tag.pinning import check
from tagstudio.tag.pins import choice_pin, conflict_among


class Choice(NamedTuple):
    supertag: Supertag
    head: int
    label: str
    cuts: Variant = ()  # how its supertag meets the pinned brackets


class Found(NamedTuple):
    choices: list[Choice]
    cost: float
    beam: Beam  # the widest that was searched


_GLANCE = Beam(USUAL, 3.0, 3.0)  # most derivations cost less, which proves them the best of all
_BEAMS = (
    Beam(USUAL, 6.0, 8.0),
    Beam(USUAL, 10.0, 14.0),
    Beam(USUAL, np.inf, np.inf, longest=200),
    Beam(100, np.inf, np.inf, longest=100),
)
# Pins move the answer away from the model's favourites, so the first one found is only a bound.
_PINNED_BEAMS = (
    Beam(USUAL, 8.0, 10.0, budget=1e8),
    Beam(USUAL, 14.0, 18.0, partners=1, budget=1e8),
    Beam(USUAL, np.inf, np.inf, partners=2, heads=40, budget=3e8),
    Beam(100, np.inf, np.inf, longest=400, partners=5, heads=100, budget=6e8),
)
_SECOND_LOOK = Beam(USUAL, np.inf, np.inf, partners=2, heads=40, budget=3e7)
_LONG, _HEADS_IF_LONG = 300, 30  # in a very long list, hundreds of heads may score alike
_NO_EDGES = np.empty((0, 3), np.int32)


def decode(
    scores: Scores,
    pins: Sequence[AnyPin] = (),
    near: Derivation | None = None,
    passed: Sequence[Pin] = (),
) -> list[Choice] | None:
    """Return each word's part in the best derivation, or None if the candidates hold none.

    With `near`, the best changes the fewest of its supertags and heads, and scores break ties.
    `passed` gives supertags and heads that change only if the pins cannot be honoured otherwise.
    Pins that no derivation honours raise PinConflict, with a smallest set of them.
    """
    check_pins(pins, len(scores.words))
    kept = (
        {token: choice_pin(near, token) for token in range(1, len(near.entries) + 1)}
        if near
        else {}
    )
    found = search(scores, [*pins, *passed], kept)
    if not found and passed:
        found = search(scores, pins, kept | {pin.token: pin for pin in passed})
    if found:
        return found.choices
    if not pins or not (unpinned := search(scores, (), {})):
        return None
    # A chart that had to shrink may have lost even what the parse without pins needs.
    if not scores.offered:
        offered = [Pin(t, c.supertag, c.head) for t, c in enumerate(unpinned.choices, 1)]
        return decode(replace(scores, offered=offered), pins, near, passed)
    raise conflict_among(
        pins, scores.words, lambda some: search(scores, some, {}, any_will_do=True)
    )


def check_pins(pins: Sequence[AnyPin], count: int) -> None:
    for pin in pins:
        check(pin, count)
        if isinstance(pin, Pin) and pin.label is not None:
            is_role = isinstance(pin.label, str) and pin.label.isdecimal()
            if pin.label not in LABELS and not is_role:
                raise TagStudioError(f"{pin.label!r} is not an arc label. Use one of {LABELS}.")
        if isinstance(pin, Pin) and pin.supertag:
            read_supertag(pin.supertag)


def search(
    scores: Scores, pins: Sequence[AnyPin], kept: Mapping[int, Pin], any_will_do: bool = False
) -> Found | None:
    """Widen the candidates until they hold a derivation. Under pins, then look for a better."""
    options = Options(scores, pins, kept)
    if (
        options.are_open
        and not (pins or kept)
        and (found := _best(scores, options, _GLANCE, np.inf))
    ):
        if found.cost >= _GLANCE.tag_cost:
            wider = _BEAMS[0]._replace(tag_cost=min(_BEAMS[0].tag_cost, found.cost))
            found = _best(scores, options, wider, found.cost) or found
        return found._replace(beam=_BEAMS[0])
    every = _PINNED_BEAMS if pins or kept else _BEAMS
    beams = tuple(beam for beam in every if len(scores.words) <= beam.longest and options.are_open)
    found = next(filter(None, (_best(scores, options, beam, np.inf) for beam in beams)), None)
    if not found or any_will_do or not (pins or kept):
        return found
    # Whatever costs more than this whole derivation cannot be part of a better one.
    if found.cost < found.beam.tag_cost:
        return found
    wider = _SECOND_LOOK._replace(tag_cost=found.cost)
    return _best(scores, options, wider, found.cost) or found._replace(beam=wider)


def choices_of(scores: Scores, selection: Selection, links: np.ndarray) -> list[Choice]:
    """Read a derivation off its links, given in word order."""
    supertags, cuts = scores.grammar.supertags, selection.variants
    tags = selection.tags[links[:, DEPENDENT]].tolist()
    return [
        Choice(supertags[tag], head, LABELS[label], cuts[candidate] if cuts else ())
        for tag, (candidate, head, label) in zip(tags, links[:, : LABEL + 1].tolist(), strict=True)
    ]


def _best(scores: Scores, options: Options, beam: Beam, dearest: float) -> Found | None:
    if len(scores.words) > _LONG and beam.heads == MAX_TOKENS:
        beam = beam._replace(heads=_HEADS_IF_LONG)
    selection = options.select(beam)
    total, chosen, links, _, _ = fill(selection.candidates, -dearest, _NO_EDGES)
    cost = options.earnings - total
    if cost >= min(dearest, OWNING / 2):
        return None
    return Found(choices_of(scores, selection, links[chosen]), cost, beam)
