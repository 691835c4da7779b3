"""Learning from accepted sentences, without retraining.

Where the model misjudged a word, its context remembers the error and shifts the scores of the
same word, or pair or triple of words, in later sentences. This is one step of gradient descent on
a log-linear model whose starting scores are the network's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Supertag
from tagstudio.tag.candidates import Scores
from tagstudio.tag.chart import IMPOSSIBLE

_Context = tuple[str | None, ...]  # the words before, at and after a position; None is any word
_RATE = 1.5
_SMALL = 0.03  # an error in probability that is not worth remembering
_HEARD_OF = -10.0  # the score from which a remembered supertag rises, however the model rates it


class Memory:
    def __init__(self) -> None:
        self.supertags: dict[Supertag, None] = {}  # those accepted, in order
        self._tags: dict[_Context, dict[int, float]] = defaultdict(dict)
        self._offsets: dict[_Context, dict[int, float]] = defaultdict(dict)  # from word to head

    def adjusted(self, scores: Scores) -> Scores:
        if not self.supertags:
            return scores
        count, known = scores.supertags.shape
        tags = np.full((count, len(scores.grammar.supertags)), IMPOSSIBLE, np.float32)
        tags[:, :known], arcs = scores.supertags, scores.arcs.copy()
        for word, context in _contexts(scores.words):
            for tag, shift in self._tags.get(context, {}).items():
                tags[word, tag] = (
                    max(tags[word, tag], _HEARD_OF if shift > 0 else IMPOSSIBLE) + shift
                )
            for offset, shift in self._offsets.get(context, {}).items():
                if 1 <= word + offset <= count:
                    arcs[word, word + offset] += shift
        return replace(scores, supertags=tags, arcs=arcs)

    def learn(self, scores: Scores, accepted: Derivation) -> None:
        """`scores` are the model's own for the accepted sentence."""
        self.supertags |= dict.fromkeys(accepted.supertags)
        numbers = [scores.grammar.number(supertag) for supertag in accepted.supertags]
        scores = self.adjusted(scores)
        tags, heads = (
            _errors(scores.supertags, numbers),
            _errors(scores.arcs.max(2), accepted.heads),
        )
        for word, context in _contexts(scores.words):
            is_alone = context[0] is None and context[2] is None
            for tag, error in tags[word]:
                shifts = self._tags[context]
                shifts[tag] = shifts.get(tag, 0) + _RATE * error / (2 if is_alone else 1)
            for head, error in heads[word]:
                if head and not is_alone:
                    shifts = self._offsets[context]
                    shifts[head - word] = shifts.get(head - word, 0) + _RATE * error


def _contexts(words: Sequence[str]) -> Iterator[tuple[int, _Context]]:
    padded = ["", *words, ""]
    for word in range(len(words)):
        before, own, after = padded[word : word + 3]
        yield word, (None, own.lower(), None)
        yield word, (before, own, None)
        yield word, (None, own, after)
        yield word, (before, own, after)


def _errors(scores: np.ndarray, right: Sequence[int]) -> list[list[tuple[int, float]]]:
    """Return for each row the columns whose probability should rise or fall, and by how much."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    errors = -weights / weights.sum(axis=1, keepdims=True)
    errors[np.arange(len(errors)), right] += 1
    return [
        [(int(at), float(row[at])) for at in np.flatnonzero(abs(row) > _SMALL)] for row in errors
    ]
