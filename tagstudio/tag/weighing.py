"""The distribution over valid derivations that honour the pins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tagstudio.model.errors import TagStudioError
from tagstudio.model.syntax import AnyPin, Pin
from tagstudio.tag.candidates import Beam, Options, Scores
from tagstudio.tag.chart import DEPENDENT, HEAD, IMPOSSIBLE
from tagstudio.tag.decoder import Choice, choices_of, decode
from tagstudio.tag.forest import Forest
from tagstudio.tag.items import ChartItems, chart_items
from tagstudio.tag.odds import RANKED, Odds

_BEAM = Beam(16, 9.0, 9.0, heads=12, budget=2e7)
_MOST_WIDENING = 6.0
_NEGLIGIBLE = 1e-300  # a derivation that lacks a made bracket has probability 0


class Distribution:
    """It covers the best derivation and the candidates that score near its choices."""

    def __init__(
        self, scores: Scores, pins: Sequence[AnyPin] = (), passed: Sequence[Pin] = ()
    ) -> None:
        best = decode(scores, pins, passed=passed)
        if best is None:
            raise TagStudioError("The parser found no valid derivation for this sentence.")
        chosen = [Pin(token, choice.supertag, choice.head) for token, choice in enumerate(best, 1)]
        self._scores = scores = replace(scores, offered=[*scores.offered, *chosen])
        options = Options(scores, [*pins, *(p for p in passed if p == chosen[p.token - 1])], {})
        # Where pins force a dear choice, its rivals are dear too.
        cost = _BEAM.tag_cost + min(max(map(options.cost_of, chosen)), _MOST_WIDENING)
        self._selection = options.select(_BEAM._replace(tag_cost=cost, arc_cost=cost))
        self._forest, self._earnings = Forest(self._selection.candidates), options.earnings

    def count(self) -> float:
        """Return the number of derivations, which is exact up to about a thousand million."""
        total = self._forest.total_with(self._selection.earnings) - self._earnings
        return float(np.rint(np.exp(min(total, 700))))

    def ranked(self) -> Iterator[tuple[list[Choice], float]]:
        """Yield the derivations with their probabilities, best first."""
        seen = set()
        for links, probability in self._forest.ranked():
            if probability < _NEGLIGIBLE:
                return
            choices = self._choices(links)
            # Two nodes of one supertag may each be the pinned bracket.
            if (key := tuple(choice[:2] for choice in choices)) not in seen:
                seen.add(key)
                yield choices, probability

    def samples(self, chance: np.random.Generator, size: int) -> list[list[Choice]]:
        return [self._choices(links) for links in self._forest.samples(chance, size)]

    def items(self) -> ChartItems:
        return chart_items(self._scores, self._selection, self._forest)

    def odds(self) -> Odds:
        scores, forest = self._scores, self._forest
        marginals = forest.marginals()
        tags = self._selection.tags[forest.links[:, DEPENDENT]]
        heads = scores.arcs.max(axis=2)
        heads[np.arange(len(heads)), np.arange(1, len(heads) + 1)] = IMPOSSIBLE
        supertags = scores.grammar.supertags
        return Odds(
            [
                [(supertags[tag], probability) for tag, probability in ranked]
                for ranked in _ranking(forest.words, tags, marginals, scores.supertags)
            ],
            _ranking(forest.words, forest.links[:, HEAD], marginals, heads),
            self.count(),
        )

    def _choices(self, links: list[int]) -> list[Choice]:
        in_order = np.array(links)[np.argsort(self._forest.words[links])]
        return choices_of(self._scores, self._selection, self._forest.links[in_order])


def _ranking(
    words: np.ndarray, values: np.ndarray, marginals: np.ndarray, scores: np.ndarray
) -> list[list[tuple[int, float]]]:
    """Sum the links' marginals by word and value, and fill short lists in the order of `scores`."""
    width = int(values.max()) + 1
    cells, groups = np.unique(words * width + values, return_inverse=True)
    sums = np.bincount(groups, marginals).clip(max=1)
    order = np.argsort(-sums, kind="stable")[: np.count_nonzero(sums)]
    found: list[dict[int, float]] = [{} for _ in scores]
    for cell, probability in zip(cells[order].tolist(), sums[order].tolist(), strict=True):
        found[cell // width][cell % width] = probability
    for ranked, row in zip(found, scores, strict=True):
        if len(ranked) < RANKED:
            likeliest = np.argpartition(-row, min(RANKED, len(row) - 1))[:RANKED]
            for value in likeliest[np.argsort(-row[likeliest])].tolist():
                if len(ranked) < RANKED and row[value] > IMPOSSIBLE:
                    ranked.setdefault(value, 0.0)
    return [list(ranked.items()) for ranked in found]
