"""From a sentence's tokens to the parsed words that drafting starts from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tagstudio.plugin import Dependencies
from tagstudio.plugin.graphs import Graph, likeness
from tagstudio_builtins.amr.words import Word, parsed_words, plain_words
from tagstudio_builtins.dependencies.parser import BiaffineParser

# Chinese and Japanese are written without spaces, so each character is a word to us.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(f"[{_UNSPACED}]|[^{_UNSPACED}]+")
_WITHOUT_APOSTROPHE = re.compile(
    r"(that|what|there)(s)|(i)(m|ve)|(you|they)(re|ve)|(do|does|did|is|was|ca|have|would|could)(nt)",
    re.IGNORECASE,
)
_CLITICS = ("s", "m", "d", "ll", "re", "ve")
_HOSTS = ("i", "you", "he", "she", "it", "we", "they", "that", "what", "there", "let")
_FUNCTION_WORDS = re.compile("the|an?|of|to|and|in|is|are|was|that|it|i|you|for|with|what|my|not")


@dataclass(frozen=True, slots=True)
class Reading:
    words: list[Word]
    tokens: list[int]  # the token, counted from 1, that each word is all or part of

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    def to_words(self, graph: Graph) -> Graph:
        """Count alignments in words. One to a token of several words says too little to keep."""
        words: dict[int, list[int]] = {}
        for word, token in enumerate(self.tokens, 1):
            words.setdefault(token, []).append(word)
        return graph.realigned(
            lambda token: found if len(found := words.get(token, [])) == 1 else ()
        )


def read(tokens: Sequence[str], english: bool) -> Reading:
    pieces = [(piece, n) for n, token in enumerate(tokens, 1) for piece in _pieces(token, english)]
    pieces = _mended(pieces) if english else pieces
    forms, numbers = [piece for piece, _ in pieces], [number for _, number in pieces]
    return Reading(parsed_words(_parse(forms)) if english else plain_words(forms), numbers)


def _pieces(token: str, english: bool) -> list[str]:
    if not english:
        return _PIECE.findall(token)
    found = _WITHOUT_APOSTROPHE.fullmatch(token)
    if not found:
        return [token]
    stem, clitic = filter(None, found.groups())
    return [stem, "n't" if clitic.lower() == "nt" else "'" + clitic]


def _mended(pieces: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Spell contractions as treebanks do, where they came as `don ' t` or `i m`."""
    mended: list[tuple[str, int]] = []
    for form, token in pieces:
        before = mended[-1][0].lower() if mended else ""
        if before == "'" and form in (*_CLITICS, "t") and mended[1:]:
            mended.pop()
            if form == "t":
                mended[-1] = mended[-1][0].removesuffix("n") or "n", mended[-1][1]
            form = "n't" if form == "t" else "'" + form
        elif form == "nt" or (form in _CLITICS and before in _HOSTS):
            form = "n't" if form == "nt" else "'" + form
        mended.append((form, token))
    return mended


@cache
def _parser() -> BiaffineParser:
    return BiaffineParser("accurate")


def _parse(forms: Sequence[str]) -> Dependencies:
    dependencies = _parser().parse(forms).layers["dependencies"]
    assert isinstance(dependencies, Dependencies), "that is what the parser makes"
    return dependencies


def is_english(sembank: Sequence[tuple[Sequence[str], Graph]]) -> bool:
    """In English, words spell a good share of the concepts."""
    spelled = [
        any(likeness(instance.concept, word) == 1 for word in words)
        for words, graph in sembank[:: len(sembank) // 300 + 1]
        for instance in graph.instances
    ]
    words = [word.lower() for words, _ in sembank for word in words]
    common = sum(bool(_FUNCTION_WORDS.fullmatch(word)) for word in words) / len(words)
    return sum(spelled) > 0.3 * len(spelled) and (common > 0.08 or len(words) < 200)
