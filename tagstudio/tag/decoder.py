"""The best valid derivation for a model's scores, under pins.

The chart is exact among its candidates. It gets few at first, and more when they fail.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.supertag import Supertag, read_supertag
from tagstudio.model.syntax import Pin, PinConflict
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.chart import IMPOSSIBLE, LEFT, RIGHT, best_derivation
from tagstudio.tag.frontier import frontier, signature


@dataclass(frozen=True, slots=True)
class Scores:
    """Log-probabilities for one sentence."""

    words: Sequence[str]
    grammar: Grammar
    supertags: np.ndarray  # (word, supertag's number)
    arcs: np.ndarray  # (dependent, head, label): heads count from 1, and 0 is the root


class Choice(NamedTuple):
    supertag: Supertag
    head: int
    label: str


class _Beam(NamedTuple):
    tags: int
    tag_cost: float  # how far below its word's best a supertag or arc may score
    arc_cost: float
    longest: int  # beyond this many words, the chart would take seconds
    partners: int = 0  # further supertags a word, among those that combine with a pinned one


_BEAMS = (
    _Beam(20, 6.0, 8.0, MAX_TOKENS),
    _Beam(20, 10.0, 14.0, MAX_TOKENS),
    _Beam(20, np.inf, np.inf, 200),
    _Beam(100, np.inf, np.inf, 100),
)
_CHANGE = 100.0  # what a minimal repair pays for each change: more than a model ever asks


def decode(
    scores: Scores, pins: Sequence[Pin] = (), near: Derivation | None = None
) -> list[Choice] | None:
    """Return each word's part in the best derivation, or None if the candidates hold none.

    With `near`, the best changes the fewest of its supertags and heads, and scores break ties.
    Pins that no derivation honours raise PinConflict, with a minimal set of them.
    """
    for pin in pins:
        _check(pin, len(scores.words))
    beams = [beam for beam in _BEAMS if len(scores.words) <= beam.longest]
    beams[-1] = beams[-1]._replace(partners=5)
    # Pins move the answer away from the model's favourites, so they skip the narrow beams.
    skipped = min(2, len(beams) - 1) if pins or near else 0
    if found := _widening(scores, pins, near, beams[skipped:]):
        return found
    if not pins or not _widening(scores, (), near, beams):
        return None
    needed = list(pins)
    for pin in pins:
        others = [other for other in needed if other is not pin]
        if others and not _widening(scores, others, near, beams):
            needed = others
    names = " and ".join(f"“{scores.words[pin.token - 1]}”" for pin in needed)
    which = f"the pin on {names}" if len(needed) == 1 else f"the pins on {names} together"
    raise PinConflict(f"No derivation with the likely supertags honours {which}.", needed)


def _check(pin: Pin, count: int) -> None:
    if not 1 <= pin.token <= count:
        raise TagStudioError(f"This sentence has no token {pin.token}.")
    if pin.head is not None and not 0 <= pin.head <= count:
        raise TagStudioError(f"This sentence has no token {pin.head}.")
    is_role = isinstance(pin.label, str) and pin.label.isdecimal()
    if pin.label is not None and pin.label not in LABELS and not is_role:
        raise TagStudioError(f"{pin.label!r} is not an arc label. Use one of {LABELS}.")


def _widening(
    scores: Scores, pins: Sequence[Pin], near: Derivation | None, beams: Sequence[_Beam]
) -> list[Choice] | None:
    return next(filter(None, (_search(scores, pins, near, beam) for beam in beams)), None)


def _search(
    scores: Scores, pins: Sequence[Pin], near: Derivation | None, beam: _Beam
) -> list[Choice] | None:
    grammar = scores.grammar
    words, tags, tag_scores = _candidate_tags(scores, pins, near, beam)
    grammar.compile(tags)
    total, chosen = best_derivation(
        words,
        tag_scores,
        grammar.automata[tags],
        grammar.signatures[tags],
        grammar.initial[tags],
        grammar.transitions,
        _candidate_arcs(scores, pins, near, beam),
    )
    if total == IMPOSSIBLE:
        return None
    return [
        Choice(grammar.supertags[tags[candidate]], head, LABELS[label])
        for candidate, head, label in chosen.tolist()
    ]


def _candidate_tags(
    scores: Scores, pins: Sequence[Pin], near: Derivation | None, beam: _Beam
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each candidate's word, supertag number and score, in word order."""
    grammar, costs = scores.grammar, scores.supertags
    costs = costs - costs.max(axis=1, keepdims=True)
    pinned = [(p.token - 1, grammar.number(read_supertag(p.supertag))) for p in pins if p.supertag]
    kept = [grammar.number(supertag) for supertag in near.supertags] if near else []
    if pinned or kept:
        # A supertag that the model does not know has no score, so only these can offer it.
        unknown = len(grammar.supertags) - costs.shape[1]
        costs = np.pad(costs, ((0, 0), (0, unknown)), constant_values=IMPOSSIBLE)
    allowed = costs >= -beam.tag_cost
    for word in np.flatnonzero(allowed.sum(axis=1) > beam.tags).tolist():
        allowed[word, np.argpartition(costs[word], -beam.tags)[: -beam.tags]] = False
    for word, partners in _partners(scores, pins) if beam.partners else ():
        allowed[word, partners[np.argsort(-costs[word, partners])[: beam.partners]]] = True
    allowed &= costs > IMPOSSIBLE
    if kept:
        costs -= _CHANGE
        costs[np.arange(len(kept)), kept] = 0
        allowed[np.arange(len(kept)), kept] = True
    for word, tag in pinned:
        allowed[word] = False
        allowed[word, tag] = all(other == tag for at, other in pinned if at == word)
        costs[word, tag] = 0
    words, tags = np.divmod(np.flatnonzero(allowed), allowed.shape[1])
    return words, tags, costs[words, tags].astype(np.float32)


def _partners(scores: Scores, pins: Sequence[Pin]) -> Iterator[tuple[int, np.ndarray]]:
    """Yield words with the supertags by which they could host a pinned one, or fill its slots.

    A rare category is seldom among a word's likeliest, however many of those are kept.
    """
    grammar, everyone = scores.grammar, range(len(scores.words))
    for pin in (pin for pin in pins if pin.supertag):
        supertag = read_supertag(pin.supertag or "")
        hosts = [grammar.hosting(signature(supertag), side, pin.label) for side in (LEFT, RIGHT)]
        for word in [pin.head - 1] if pin.head else everyone:
            facing = hosts[LEFT if pin.token <= word else RIGHT]
            yield word, facing
            yield word, facing[grammar.initial[facing]]  # in case it has to be the root
        for stop in chain(*frontier(supertag).values()):
            fillers = grammar.attaching_as(stop.signature)
            yield from ((word, fillers) for word in everyone)


def _candidate_arcs(
    scores: Scores, pins: Sequence[Pin], near: Derivation | None, beam: _Beam
) -> np.ndarray:
    arcs = scores.arcs.astype(np.float32, order="C")
    count = len(arcs)
    arcs[np.arange(count), np.arange(1, count + 1)] = IMPOSSIBLE
    for pin in pins:
        if pin.head is not None:
            arcs[pin.token - 1, np.arange(count + 1) != pin.head] = IMPOSSIBLE
        if pin.label is not None:
            arcs[pin.token - 1, :, np.arange(len(LABELS)) != label_number(pin.label)] = IMPOSSIBLE
    best = arcs.max(axis=(1, 2), keepdims=True)
    arcs -= np.where(best > IMPOSSIBLE, best, 0)
    pruned = arcs < -beam.arc_cost
    if near:
        current = np.arange(count), np.array(near.heads)
        pruned[current] = False
        arcs -= _CHANGE
        arcs[current] += _CHANGE
    arcs[pruned] = IMPOSSIBLE
    return arcs
