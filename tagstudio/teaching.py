"""The Python interface to grammars that people write. Its values draw themselves in a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike, fspath

from tagstudio.drawing import to_svg
from tagstudio.drawing.own_grammar import cards_scene, combination_scene, verdicts_scene
from tagstudio.formats.own_grammar import format_grammar
from tagstudio.model import own_grammar
from tagstudio.operations.own_grammars import open_grammar, read_grammar, samples
from tagstudio.tag.own import parsing


class Combination(own_grammar.Combination):
    """`str` gives the derivation tree, and `brackets` the derived tree."""

    def _repr_svg_(self) -> str:
        return to_svg(combination_scene(self))


class Verdict(parsing.Verdict):
    def _repr_svg_(self) -> str:
        return to_svg(verdicts_scene([self]))


class OwnGrammar:
    """A grammar from its text, in our notation or Alto's. A mistake raises FormatError."""

    def __init__(self, text: str | own_grammar.OwnGrammar) -> None:
        self._grammar = read_grammar(text) if isinstance(text, str) else text

    @classmethod
    def read(cls, path: str | PathLike[str]) -> OwnGrammar:
        """Read a file, or the bundled `english` or `anbncndn`."""
        return cls(open_grammar(fspath(path)))

    def parse(self, sentence: str | Sequence[str], most: int = parsing.LISTED) -> Verdict:
        """Count the derivations and list `most` of them, or say why there are none."""
        words = parsing.words_of(self._grammar, sentence) if isinstance(sentence, str) else sentence
        found = parsing.parse(self._grammar, words, most)
        drawn = tuple(Combination(each.steps) for each in found.derivations)
        return Verdict(**vars(replace(found, derivations=drawn)))

    def __str__(self) -> str:
        return format_grammar(self._grammar)

    def _repr_svg_(self) -> str:
        return to_svg(cards_scene([("Trees", samples(self._grammar))]))
