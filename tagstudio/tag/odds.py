"""What a parser can say about a sentence, besides its best analysis."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Supertag

if TYPE_CHECKING:
    import numpy as np

RANKED = 9  # one for each digit key
Verdict = Literal["chosen", "missing", "pruned", "incompatible", "outscored"]


@dataclass(frozen=True, slots=True)
class Odds:
    """Each word's supertags and heads with their probabilities given the pins, best first.

    Those that the pins rule out follow with 0, in the model's order.
    """

    supertags: list[list[tuple[Supertag, float]]]
    heads: list[list[tuple[int, float]]]
    derivations: float = 0  # how many the probabilities are summed over

    def softened(self, supertags: float, heads: float) -> Odds:
        """Raise the probabilities to these powers. Their order stays, and so do 0 and 1."""
        return Odds(
            [_softened(ranked, supertags) for ranked in self.supertags],
            [_softened(ranked, heads) for ranked in self.heads],
            self.derivations,
        )

    def certainty(self, derivation: Derivation) -> list[float]:
        """Return the probability of each word's supertag or of its head, whichever is lower."""
        return [
            min(dict(supertags).get(entry.supertag, 0), dict(heads).get(entry.attachment.head, 0))
            for entry, supertags, heads in zip(
                derivation.entries, self.supertags, self.heads, strict=True
            )
        ]


def _softened(ranked: list[tuple[Any, float]], power: float) -> list[tuple[Any, float]]:
    total = sum(probability**power for _, probability in ranked) or 1
    return [(value, probability**power / total) for value, probability in ranked]


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """The network's log-probabilities, before the grammar or any pin has had a say."""

    supertags: tuple[Supertag, ...]
    supertag_scores: np.ndarray  # (word, supertag)
    arc_scores: np.ndarray  # (word, head): heads count from 1, and 0 is the root
    tags: tuple[str, ...] = ()
    tag_scores: np.ndarray | None = None  # (word, part of speech)
    functions: tuple[str, ...] = ()
    function_scores: np.ndarray | None = None  # (word, its topmost phrase's function tags)
    level_scores: np.ndarray | None = None  # (word, head, whether it adds a level as a modifier)


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the parser does not choose something. `tokens` are the words concerned.

    `margin` is how far its best derivation falls below the chosen one, in log-probability.
    `losses` shares that out among the words, the greatest first; a gain is negative.
    """

    verdict: Verdict
    message: str
    tokens: tuple[int, ...] = ()
    margin: float | None = None
    losses: tuple[tuple[int, float], ...] = ()

    def __str__(self) -> str:
        return self.message
