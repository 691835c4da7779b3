"""The Python interface: model values that also convert themselves and draw in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

from tagstudio import drawing, plugin
from tagstudio.formats import ReadOptions
from tagstudio.formats.penman import format_graph
from tagstudio.model import derivation, graph, sentence, supertag, tree
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.syntax import Pin, PinConflict
from tagstudio.operations import parsing
from tagstudio.operations.sources import read_sentences, rules_of
from tagstudio.plugin.discovery import DEFAULT_PARSER
from tagstudio.tag import HeadRules, derive

__all__ = ["FormatError", "Pin", "PinConflict", "TagStudioError", "load_parser", "read"]


class Tree(tree.Tree):
    """A phrase-structure tree. `str(tree)` is Penn brackets."""

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.tree_scene(self))


class Supertag(supertag.Supertag):
    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.supertag_scene(self))


class Derivation(derivation.Derivation):
    """`supertags`, `heads` and `labels` have one entry a word. Head 0 is the root."""

    @property
    def supertags(self) -> tuple[Supertag, ...]:
        return tuple(Supertag(entry.supertag) for entry in self.entries)

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.supertags_scene(self))


class Graph(graph.Graph):
    """An AMR graph. `str(graph)` is PENMAN."""

    def __str__(self) -> str:
        return format_graph(self)

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.graph_scene(self))


class Sentence:
    """A sentence that was read or parsed. A layer that it lacks is None."""

    def __init__(self, value: sentence.Sentence, rules: HeadRules | None = None) -> None:
        self._value, self._rules = value, rules
        self.words, self.id, self.text = value.words, value.id, str(value)
        self.dependencies: Dependencies | None = value.dependencies

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    @cached_property
    def tree(self) -> Tree | None:
        found = self._value.syntax and self._value.syntax.tree
        return Tree(found.label, found.children, found.word) if found else None

    @cached_property
    def derivation(self) -> Derivation | None:
        if not self._value.syntax or not self.words:
            return None
        found = derive(self._value.syntax, self._rules)
        return Derivation(found.entries, found.wrapper, found.asides)

    @cached_property
    def graph(self) -> Graph | None:
        found = self._value.graph
        return Graph(found.instances, found.edges) if found else None


class Parse(Sentence):
    """A parser's analysis. `fallback` is None, or says why this is only a stand-in."""

    def __init__(self, words: tuple[str, ...], parse: plugin.Parse) -> None:
        super().__init__(parsing.with_parse(sentence.Sentence(words), parse))
        self.fallback = parse.fallback


@dataclass(frozen=True)
class Parser:
    _parser: plugin.Parser

    def parse(self, words: Sequence[str], pins: Iterable[Pin] = ()) -> Parse:
        """Return the best parse that honours the pins, or raise PinConflict."""
        words = _checked(words)
        return Parse(words, self._parser.parse(words, tuple(pins)))

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> list[Parse]:
        checked = [_checked(words) for words in sentences]
        return list(map(Parse, checked, self._parser.parse_many(checked)))


def load_parser(name: str = DEFAULT_PARSER, model: str | PathLike[str] | None = None) -> Parser:
    """Load a parser, with a bundled model's name or a trained model's folder."""
    return Parser(parsing.load_parser(name, None if model is None else str(model)))


def read(
    source: str | PathLike[str],
    format: str | None = None,
    *,
    encoding: str | None = None,
    lines: bool = False,
    tokenized: bool = False,
) -> Iterator[Sentence]:
    """Yield the sentences of a file or project, raising FormatError at an unreadable record.

    Trees without words, such as a transcript's `(CODE <TURN>)`, are passed over.
    """
    path = Path(source)
    rules = rules_of(path)
    for value in read_sentences(path, ReadOptions(format, encoding, lines, tokenized)):
        if value.words or value.syntax is None:
            yield Sentence(value, rules)


def _checked(words: Sequence[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise TagStudioError('Give a list of words, such as ["Owls", "hunt", "."], not one text.')
    words = tuple(words)
    if not 1 <= len(words) <= MAX_TOKENS:
        raise TagStudioError(f"A sentence has 1 to {MAX_TOKENS:,} words, not {len(words):,}.")
    if not all(isinstance(word, str) and word for word in words):
        raise TagStudioError("Each word must be a text that is not empty.")
    return tuple(map(tree.unescape, words))
