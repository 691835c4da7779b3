"""Searching a file or a project."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple, cast

from tagstudio.analysis.search.hits import LAYER_OF, Binding, Domain, Hit, Part, Subject, TooHard
from tagstudio.analysis.search.patterns import read_pattern
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.model.supertag import Supertag, read_supertag, with_marks
from tagstudio.model.syntax import Syntax
from tagstudio.operations.corpus import Corpus, Entry, Origin, use_model
from tagstudio.tag import derive, matching

STATUSES = ("new", "in progress", "accepted", "flagged")


@dataclass(frozen=True, slots=True)
class Query:
    pattern: str
    domain: Domain | None = None  # else the pattern's look decides
    status: str | None = None
    author: str | None = None
    supertag: str | None = None  # a whole supertag, or a description as in the supertag search
    below: float | None = None  # the parser's probability, in percent


class Match(NamedTuple):
    """A Tregex match is one node, with each way of naming the others. The rest have one way."""

    number: int
    words: tuple[str, ...]
    ways: Hit
    domain: Domain
    origin: Origin | None = None  # in a project
    sentence: Sentence | None = None  # in a file
    confidence: float | None = None

    @property
    def parts(self) -> list[Part]:
        return [part for way in self.ways for part in way.values()]

    @property
    def tokens(self) -> set[int]:
        return {token for part in self.parts for token in part.tokens}

    def values(self, key: str) -> list[str | None]:
        """Read `name` or `name.feature` off each node that has the name."""
        name, _, feature = key.partition(".")
        parts = {way[name][:2]: way[name] for way in self.ways if name in way}
        return [part.value(feature, self.words) for part in parts.values()] or [None]

    def marked(self, opening: str = "[", closing: str = "]") -> str:
        """Return the sentence with brackets round the words that matched."""
        tokens = self.tokens
        return " ".join(
            opening * (token in tokens and token - 1 not in tokens)
            + word
            + closing * (token in tokens and token + 1 not in tokens)
            for token, word in enumerate(self.words, 1)
        )


class Search:
    def __init__(self, corpus: Corpus, query: Query) -> None:
        self.corpus, self.query = corpus, query
        self.pattern = read_pattern(query.pattern, query.domain, corpus.layers)
        self._layer = LAYER_OF[self.pattern.domain]
        self._has_word_filter = bool(query.supertag) or query.below is not None
        if query.status and query.status not in STATUSES:
            raise TagStudioError(f'"{query.status}" is no status: use {", ".join(STATUSES)}.')
        if query.below is not None and not 0 <= query.below <= 100:
            raise TagStudioError("Confidence is a percentage, from 0 to 100.")
        if self._has_word_filter and self._layer is None:
            is_parsed = query.supertag or "syntax" in corpus.layers()
            self._layer = "syntax" if is_parsed else "dependencies"
        if query.supertag and self._layer != "syntax":
            raise TagStudioError("Supertags can narrow a search of words, trees or derivations.")
        if query.below is not None and self._layer in ("roles", "graph"):
            raise TagStudioError("The parser's confidence is known for syntax and dependencies.")
        if query.below is not None:
            use_model(corpus)

    def __iter__(self) -> Iterator[Match]:
        return chain.from_iterable(matches for _, matches in self.steps())

    def steps(self) -> Iterator[tuple[int, Sequence[Match]]]:
        """Yield each sentence's number and matches, so that a caller can stop between any two."""
        pattern, query, layer, rules = self.pattern, self.query, self._layer, self.corpus.rules
        domain, read = pattern.domain, LAYER_OF[pattern.domain]
        wants_sentences = not (query.pattern.strip() or self._has_word_filter)
        for entry in self.corpus.entries(
            layer,
            query.status,
            query.author,
            containing=pattern.required if layer == read else (),
            whole=pattern.reads_metadata,
        ):
            subject = Subject(entry.words, read and entry.stored(read), rules, entry.sentence)
            try:
                hits: list[Hit] = [({},)] if wants_sentences else list(pattern.search(subject))
            except TooHard as error:
                raise TooHard(f"Stopped at sentence {entry.number:,}: {error}") from None
            sentence = None if entry.origin else entry.sentence
            found = [Match(*entry[:2], hit, domain, entry.origin, sentence) for hit in hits]
            if found and layer and self._has_word_filter:
                found = list(self._narrowed(entry, layer, found)) if entry.words else []
            yield entry.number, found

    def lack(self) -> str | None:
        """Say why a search that found nothing could not have, if its layer is missing."""
        if self._layer is None or self._layer in self.corpus.layers():
            return None
        return f"No matches: the first sentences have no {self._layer}."

    def _narrowed(self, entry: Entry, layer: Layer, matches: list[Match]) -> Iterator[Match]:
        """Filters look at the head words of the nodes that matched."""
        value, below = entry.value(layer), self.query.below
        analysis = derive(value, self.corpus.rules) if isinstance(value, Syntax) else value
        analysis = cast(Derivation | Dependencies, analysis)
        heads, certainty = analysis.heads, None
        for match in matches:
            tokens = [token for way in match.ways for token in _head_words(way, heads)]
            if isinstance(analysis, Derivation) and self.query.supertag:
                tokens = [token for token in tokens if self._suits(analysis.entry(token).supertag)]
            if tokens and below is None:
                yield match
            elif tokens and below is not None:
                certainty = certainty or _certainty(value, analysis)
                if (least := 100 * min(certainty[token - 1] for token in tokens)) < below:
                    yield match._replace(confidence=least)

    @cached_property
    def _suits(self) -> Callable[[Supertag], bool]:
        text = with_marks(self.query.supertag or "")
        return read_supertag(text).__eq__ if "(" in text else cache(matching.Query(text).matches)


def _head_words(way: Binding, heads: Sequence[int | None]) -> Iterator[int]:
    for part in way.values():
        is_phrase = part.kind == "phrase"
        yield from (t for t in part.tokens if not (is_phrase and heads[t - 1] in part.tokens))


def _certainty(value: LayerValue, analysis: Derivation | Dependencies) -> list[float]:
    """Ask the parser how probable each word's analysis is, leaving pins aside."""
    from tagstudio.operations import dependency_parsing, suggesting

    if isinstance(analysis, Derivation):
        return suggesting.weigh(Syntax(cast(Syntax, value).tree, analysis)).certainty(analysis)
    ranking = dependency_parsing.rank_heads(replace(analysis, pins=()))
    return [
        next((probability for head, _, probability in ranked if head == chosen), 0)
        for ranked, chosen in zip(ranking, analysis.heads, strict=True)
    ]
