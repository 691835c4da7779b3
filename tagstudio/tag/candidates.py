"""Choosing the supertags and arcs that the chart may use, given a model's scores and the pins."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import AnyPin, Bracket, Pin
from tagstudio.tag.automata import Grammar
from tagstudio.tag.chart import IMPOSSIBLE, LEFT, RIGHT, Candidates
from tagstudio.tag.enclosing import Variant, variants
from tagstudio.tag.frontier import frontier, signature
from tagstudio.tag.masking import rule_out_arcs, rule_out_supertags
from tagstudio.tag.pruning import likeliest
from tagstudio.tag.rules import HeadRules, default_rules

UNKNOWN = 15.0  # what a supertag that the model lacks costs, when an analysis offers it
CHANGE = 1e3  # what a minimal repair pays for each change: more than a model ever asks
_NEAR = 50  # words; partners further from their pin would only slow a long sentence down
OWNING = 1e7  # what owning a made bracket earns: more than changing every word costs
USUAL = 20  # supertags a word, in every beam but the last resort
_NO_PAIRS = np.empty((0, 0), np.float32)


@dataclass(frozen=True, slots=True)
class Scores:
    """Log-probabilities for one sentence."""

    words: Sequence[str]
    grammar: Grammar
    supertags: np.ndarray  # (word, supertag's number)
    arcs: np.ndarray  # (dependent, head, label): heads count from 1, and 0 is the root
    offered: Sequence[Pin] = ()  # supertags and heads that are candidates however they score
    rules: HeadRules = field(default_factory=default_rules)
    likeliest: int = USUAL
    # From candidates' words and supertags to `Candidates.pairs`: what an arc loses, if its score
    # depends on the supertags that it joins. No entry is above 0.
    pairing: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None


class Beam(NamedTuple):
    tags: int
    tag_cost: float  # how far below its word's best a supertag or arc may score
    arc_cost: float
    longest: int = MAX_TOKENS  # beyond this many words, the chart would take seconds
    partners: int = 0  # further supertags a word, among those that combine with a pinned one
    heads: int = MAX_TOKENS
    budget: float = np.inf  # pairs of candidates that an arc could link, times the words


class Selection(NamedTuple):
    candidates: Candidates
    tags: np.ndarray  # each candidate's supertag, by number
    variants: Sequence[Variant]  # each candidate's cuts; empty if no bracket is pinned
    earnings: np.ndarray  # the part of each candidate's score that its brackets earn


class Options:
    """Every choice that the pins leave open, with its cost below its word's best.

    Departing from a supertag or head in `kept` costs a CHANGE.
    """

    def __init__(self, scores: Scores, pins: Sequence[AnyPin], kept: Mapping[int, Pin]) -> None:
        self._grammar = grammar = scores.grammar
        self._pins = [pin for pin in pins if isinstance(pin, Pin)]
        self._brackets = tuple(dict.fromkeys(pin for pin in pins if isinstance(pin, Bracket)))
        self.earnings = OWNING * sum(bracket.present for bracket in self._brackets)
        self._kept, self._likeliest, self._pairing = kept, scores.likeliest, scores.pairing
        always = [*scores.offered, *kept.values(), *self._pins]

        count, known = scores.supertags.shape
        tags, arcs = scores.supertags, scores.arcs.astype(np.float64, order="C")
        arcs.reshape(count * (count + 1), -1)[1 :: count + 2] = IMPOSSIBLE  # from a word to itself
        self._is_constrained = bool(always)
        if always:
            tagged = (pin for pin in always if pin.supertag)
            self._tags = _cells((p.token - 1, grammar.number(p.supertag or "")) for p in tagged)
            self._heads = _cells((p.token - 1, p.head) for p in always if p.head is not None)
            tags = np.full((count, len(grammar.supertags)), IMPOSSIBLE, tags.dtype)
            tags[:, :known] = scores.supertags
            lacking = tuple(axis[tags[self._tags] == IMPOSSIBLE] for axis in self._tags)
            tags[lacking] = np.nan_to_num(tags[lacking[0]].max(axis=1), neginf=0) - UNKNOWN
            rule_out_arcs(arcs, self._pins)
            rule_out_supertags(tags, self._pins, grammar, scores.rules)
        best_tags, best_arcs = tags.max(axis=1), arcs.reshape(count, -1).max(axis=1)[:, None, None]
        self.are_open = bool(min(best_tags.min(), best_arcs.min()) > IMPOSSIBLE)
        self._tag_scores, self._best_tags = tags, best_tags
        self._arc_costs = np.subtract(arcs, best_arcs, out=arcs) if self.are_open else arcs

    def cost_of(self, choice: Pin) -> float:
        """Return what its supertag or its arc costs, whichever is dearer."""
        word, tag = choice.token - 1, self._grammar.number(choice.supertag or "")
        tag_cost = self._best_tags[word] - self._tag_scores[word, tag]
        return float(max(tag_cost, -self._arc_costs[word, choice.head].max()))

    def select(self, beam: Beam) -> Selection:
        """Return the beam's candidates, or fewer if the chart would exceed its budget."""
        if self._likeliest < beam.tags <= USUAL:
            beam = beam._replace(tags=self._likeliest)
        grammar, arcs = self._grammar, self._select_arcs(beam)
        words, tags, scores = self._select_tags(beam)
        grammar.compile(tags)
        cuts: list[Variant] = []
        if self._brackets:
            count, rows = len(arcs), []
            for row, (word, tag) in enumerate(zip(words.tolist(), tags.tolist(), strict=True)):
                found = variants(grammar.supertags[tag], word + 1, count, self._brackets)
                rows += [row] * len(found)
                cuts += found
            words, tags, scores = words[rows], tags[rows], scores[rows]
        if beam.budget < np.inf and beam.tags > 1:
            each = np.bincount(words, minlength=len(arcs))
            work = each @ (arcs[:, 1:].max(axis=2) > IMPOSSIBLE) @ each * len(arcs)
            if work > beam.budget:
                fewer = int(beam.tags * min(0.8, np.sqrt(beam.budget / work)))
                return self.select(
                    beam._replace(tags=max(fewer, 1), partners=min(beam.partners, 1))
                )
        halves, stages = _stages(grammar, tags, cuts)
        owned = [sum(cut.bracket.present for cut in variant) // 2 for variant in cuts]
        earnings = OWNING * np.array(owned) if cuts else np.zeros(len(tags))
        candidates = Candidates(
            words,
            scores + earnings,
            grammar.signatures[tags],
            grammar.initial[tags],
            halves,
            stages,
            grammar.transitions,
            arcs,
            self._pairing(words, tags) if self._pairing else _NO_PAIRS,
        )
        return Selection(candidates, tags, cuts, earnings)

    def _select_tags(self, beam: Beam) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each candidate's word, supertag number and score, in word order."""
        every = self._tag_scores
        count, width = every.shape
        cells = likeliest(every, self._best_tags - beam.tag_cost, beam.tags)
        if self._is_constrained:
            allowed = np.zeros(every.shape, np.bool_)
            allowed.flat[cells] = allowed[self._tags] = True
            for rows, mask in self._partners() if beam.partners else ():
                columns = np.flatnonzero(mask)
                if size := min(beam.partners, len(columns)):
                    best = np.argpartition(every[np.ix_(rows, columns)], -size)[:, -size:]
                    allowed[rows[:, None], columns[best]] = True
            cells = np.flatnonzero(allowed)
            cells = cells[every.take(cells) > IMPOSSIBLE]
        words, tags = np.divmod(cells, width)
        scores = (every.take(cells) - self._best_tags[words]).astype(np.float64)
        if self._kept:
            kept = np.full(count, -1)
            for token, pin in self._kept.items():
                kept[token - 1] = self._grammar.number(pin.supertag or "")
            is_kept = tags == kept[words]
            scores[np.isin(words, words[is_kept])] -= CHANGE
            scores[is_kept] = 0
        return words, tags, scores

    def _partners(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield words with the supertags by which they could host a pinned one, or fill its slots.

        A rare category is seldom among a word's likeliest, however many of those are kept.
        """
        grammar, pinned = self._grammar, [pin for pin in self._pins if pin.supertag]
        free = np.setdiff1d(np.arange(len(self._tag_scores)), [pin.token - 1 for pin in pinned])
        for pin in pinned:
            supertag = grammar.supertags[grammar.number(pin.supertag or "")]
            near = free[abs(free + 1 - pin.token) <= _NEAR]
            sides = near[near + 1 < pin.token], near[near + 1 > pin.token]
            for side, stops in enumerate(frontier(supertag).values()):
                slots = {stop.signature for stop in stops if not stop.is_site}
                yield from ((sides[side], grammar.attaching_as([slot])) for slot in slots)
            for side in (LEFT, RIGHT) if pin.head is None else ():
                hosts = grammar.hosting(signature(supertag), side, pin.label)
                yield sides[1 - side], hosts
                yield sides[1 - side], hosts & grammar.initial  # in case it has to be the root

    def _select_arcs(self, beam: Beam) -> np.ndarray:
        pruned = self._arc_costs <= -beam.arc_cost
        if beam.heads < len(pruned):
            heads = self._arc_costs.max(axis=2)
            pruned[heads < np.partition(heads, -beam.heads)[:, [-beam.heads]]] = True
        if self._is_constrained:
            pruned[self._heads] = False
        arcs = np.where(pruned, IMPOSSIBLE, self._arc_costs)
        for token, pin in self._kept.items():
            row = arcs[token - 1]
            if (best := row[pin.head].max()) > IMPOSSIBLE:
                row -= CHANGE
                row[pin.head] += CHANGE - best
        return arcs


def _cells(pairs: Iterator[tuple[int, int]]) -> tuple[np.ndarray, ...]:
    """Return (row, column) pairs as an index for a matrix."""
    cells = np.array(list(pairs), np.int64).reshape(-1, 2)
    return cells[:, 0], cells[:, 1]


def _stages(
    grammar: Grammar, tags: np.ndarray, cuts: Sequence[Variant]
) -> tuple[np.ndarray, np.ndarray]:
    """Give each half its supertag's automaton, or else one for each stretch between its cuts."""
    halves = np.arange(1, 4 * len(tags) + 1).reshape(-1, 2, 2) // 2  # 0 to 1, 1 to 2, and so on
    stages = np.empty((2 * len(tags), 6), np.int32)
    stages[:, :4], stages[:, 4:] = grammar.automata[tags].reshape(-1, 4), (0, MAX_TOKENS)
    more: list[tuple[int, ...]] = []
    for candidate, variant in enumerate(cuts):
        supertag: Supertag = grammar.supertags[tags[candidate]]
        for side, (name, stops) in enumerate(frontier(supertag).items() if variant else ()):
            first, start = len(more), 0
            for cut in (cut for cut in variant if cut.side == name):
                more.append((*grammar.automaton(stops[start : cut.end]), cut.narrowest, cut.widest))
                start = cut.start
            more.append((*grammar.automaton(stops[start:]), 0, MAX_TOKENS))
            halves[candidate, side] = len(stages) + first, len(stages) + len(more)
    return halves, np.concatenate([stages, np.array(more, np.int32)]) if more else stages
