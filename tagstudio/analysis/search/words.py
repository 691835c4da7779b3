"""Searching a sentence's words, which are read as one text with a space between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from tagstudio.analysis.search.hits import WHOLE, Domain, Hit, Part, Subject
from tagstudio.analysis.search.notation import Expression


@dataclass(frozen=True)
class WordPattern:
    expression: Expression | None  # None matches every word
    domain: Domain
    required: Sequence[str] = ()
    names: Sequence[str] = (WHOLE,)
    reads_metadata = False

    def search(self, subject: Subject) -> Iterator[Hit]:
        words = subject.words
        for first, last in self._stretches(words):
            text = " ".join(words[first - 1 : last])
            yield ({WHOLE: Part("words", first, range(first, last + 1), {"words": text})},)

    def _stretches(self, words: Sequence[str]) -> list[tuple[int, int]]:
        if self.expression is None:
            return [(token, token) for token in range(1, len(words) + 1)]
        if not (spans := self.expression.spans(" ".join(words))):
            return []
        starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        found = [
            (bisect_right(starts, start + 1), bisect_right(starts, end - 1)) for start, end in spans
        ]
        pairs = zip(found, spans, strict=True)
        return [*{(min(s), s[1]): None for s, (start, end) in pairs if start < end}]


def whole_words(typed: str) -> WordPattern:
    """Match words in a row, in any case. `*` is any part of a word, and `don't` finds `do n't`."""
    if not typed.strip():
        return WordPattern(None, "words")
    spelled, required = [], []
    for word in typed.split():
        # A treebank cuts words only beside punctuation, and before n't.
        pieces = re.findall(r"(?i)\*+|n['’]t$|\w+?(?=n['’]t$)|\w+|.", word)
        required += [piece for piece in pieces if piece.isascii() and piece.isalnum()]
        joint = "" if "*" in word else " ?"
        spelled.append(joint.join(r"\S*" if p[0] == "*" else re.escape(p) for p in pieces))
    source = rf"(?<!\S)(?=\S){' '.join(spelled)}(?!\S)"
    return WordPattern(Expression(source, ignores_case=True), "words", required)


def regular_expression(source: str) -> WordPattern:
    return WordPattern(Expression(source), "text")
