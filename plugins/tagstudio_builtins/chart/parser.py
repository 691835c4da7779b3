"""Scoring pairs of supertags, for the shared decoder to find the best derivation among them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from tagstudio.plugin import AnyPin, PinConflict, Syntax, derive
from tagstudio.plugin.decoding import LABELS, Choice, Scores, decode
from tagstudio.plugin.repairing import Distribution
from tagstudio_builtins.chart import NAME, heads
from tagstudio_builtins.chart.counts import Counts
from tagstudio_builtins.chart.features import lattice
from tagstudio_builtins.chart.knowledge import Knowledge
from tagstudio_builtins.supertagging.parser import SupertagParser
from tagstudio_builtins.supertagging.tagger import Ranking

LIKELIEST = 10  # supertags a word; more are tried only if these make no derivation
_CANDIDATES = 3000  # in all, so that a sentence of over 300 words gets fewer a word
# The supertagger has seen much of the same evidence, so the two models count for less than it.
_COUNTS_WEIGHT, _HEADS_WEIGHT = 0.15, 0.5
_MOST_GAIN = 8.0  # taken from every arc alike, since the decoder wants no score above 0
_PLAUSIBLE = 6.0  # supertags this near their word's best decide which arcs are tried first
_UNLIKELY = -12.0  # what an arc scores if none of those could make it
_HEADS, _BEYOND = 16, 10.0  # heads a word that are tried first, and what a further one costs


class ChartParser(SupertagParser):
    def __init__(self, model: str | None) -> None:
        super().__init__(NAME, model)
        events, self._weights = Knowledge.read(self.files)
        self._counts = Counts(events)

    def attach(self, ranking: Ranking) -> Sequence[Choice] | None:
        return decode(self.scores([""] * len(ranking), ranking))

    def attach_pinned(self, words: Sequence[str], pins: Sequence[AnyPin]) -> list[Choice] | None:
        return decode(self.scores_under(words, pins), pins)

    def best_parses(self, syntax: Syntax, count: int) -> list[tuple[Syntax, float]]:
        words, pins = derive(syntax, self.rules).words, syntax.all_pins
        found = []
        for choices, chance in islice(
            Distribution(self.scores_under(words, pins), pins).ranked(), count
        ):
            with suppress(PinConflict):
                parse = self._completion.parse(words, choices, self._outputs(words), pins)
                if parse and isinstance(layer := parse.layers["syntax"], Syntax):
                    found.append((layer, chance))
        return found

    def scores_under(self, words: Sequence[str], pins: Sequence[AnyPin]) -> Scores:
        """Any supertag may be needed to suit a pin, so the supertagger's are all kept in reach."""
        return self.scores(words, self.rank(words, pins), self._outputs(tuple(words)).supertags)

    def scores(
        self, words: Sequence[str], ranking: Ranking, supertags: np.ndarray | None = None
    ) -> Scores:
        """An arc scores as its best pair of supertags, and each other pair loses the difference."""
        owners = np.repeat(np.arange(len(ranking)), [len(ranked) for ranked in ranking])
        tags = np.array([self.grammar.number(tag) for ranked in ranking for tag, _ in ranked])
        own = np.array([score for ranked in ranking for _, score in ranked])
        if supertags is None:
            supertags = np.full((len(ranking), len(self.grammar.supertags)), -np.inf, np.float32)
            supertags[owners, tags] = own
        starts, most = owners.searchsorted(owners), min(LIKELIEST, _CANDIDATES // len(words))
        is_near = (own >= own[starts] - _PLAUSIBLE) & (np.arange(len(own)) < starts + most)
        owners, tags = owners[is_near], tags[is_near]
        first = owners.searchsorted(np.arange(len(words)))
        context, pairs = tags[first], self._pairs(tags[first], owners, tags)
        best = np.maximum.reduceat(np.maximum.reduceat(pairs, first), [*first, len(tags)], axis=1)
        best[best == -np.inf] = _UNLIKELY
        rows = {(word, tag): row for row, (word, tag) in enumerate(np.c_[owners, tags].tolist())}

        def pairing(owners: np.ndarray, tags: np.ndarray) -> np.ndarray:
            known = [
                rows.get(each, -1) for each in zip(owners.tolist(), tags.tolist(), strict=True)
            ]
            found = (
                self._pairs(context, owners, tags) if -1 in known else pairs[known][:, [*known, -1]]
            )
            return np.minimum(found - best[owners][:, [*owners, -1]], 0, order="C")

        arcs = np.broadcast_to(_discouraging(best)[..., None], (*best.shape, len(LABELS)))
        return Scores(words, self.grammar, supertags, arcs, (), self.rules, most, pairing)

    def _pairs(self, context: np.ndarray, words: np.ndarray, tags: np.ndarray) -> np.ndarray:
        """Score each candidate as a dependent of each other one, and last of the root."""
        count, named = len(context), self.grammar.supertags
        found = lattice(self.grammar, np.r_[:count, words], np.r_[context, tags])
        pairs = _HEADS_WEIGHT * heads.score(found, count, self._weights)
        dependents, hosts = np.nonzero(pairs > -np.inf)
        sides = words[dependents] > np.r_[words, -1][hosts]
        keys = (np.r_[tags + 1, 0][hosts] * 2 + sides) * len(named) + tags[dependents]
        distinct, places = np.unique(keys, return_inverse=True)
        nodes, own = np.divmod(distinct, len(named))
        gains = [
            self._counts.gain(named[node // 2 - 1] if node > 1 else None, node % 2, named[tag])
            for node, tag in zip(nodes.tolist(), own.tolist(), strict=True)
        ]
        pairs[dependents, hosts] += (
            _COUNTS_WEIGHT * np.minimum(np.array(gains) - _MOST_GAIN, 0)[places]
        )
        return pairs


def _discouraging(best: np.ndarray) -> np.ndarray:
    """Put the root first. Supertags rule out few heads, so a long sentence needs a limit."""
    arcs = np.roll(best, 1, axis=1)
    if len(arcs) > _HEADS:
        least = np.partition(arcs[:, 1:], -_HEADS)[:, [-_HEADS]]
        arcs[:, 1:] -= _BEYOND * (arcs[:, 1:] < least)
    return arcs
