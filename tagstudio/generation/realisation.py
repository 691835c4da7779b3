"""A derivation written out as a tree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tagstudio.dag.fragments import leaves, to_tree
from tagstudio.dag.rules import Fragment, Phrase, Repeat
from tagstudio.dag.writing import write_fragment
from tagstudio.generation.english.forms import Form
from tagstudio.generation.english.options import Zone
from tagstudio.generation.english.units import Kind, Source, Unit
from tagstudio.generation.english.words import Words, takes_an
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.tree import Tree

if TYPE_CHECKING:  # the window draws realisations, and should not load the search
    from tagstudio.generation.search import Choice, Hypothesis

_Item = Phrase | Repeat | str | int
_CLINGS = re.compile(r"n't|'(s|m|re|ve|ll)|[.,;:!?]+")


@dataclass(frozen=True, slots=True)
class Realisation:
    """One way to say a graph. `score` holds the rules' weights and the language model's."""

    fragment: Fragment
    score: float
    variables: tuple[str | None, ...]  # for each word, the node that it voices

    def __str__(self) -> str:
        """The tree as rules write it: `S(NP(the boy) VP(sleeps))`."""
        return write_fragment(self.fragment)

    @property
    def words(self) -> Words:
        return tuple(map(str, leaves(self.fragment)))

    @property
    def tree(self) -> Tree:
        """Its words are leaves labelled "", as in the output of any transducer."""
        return to_tree(self.fragment)

    @property
    def sentence(self) -> str:
        """The tokens, with spaces between them: `I do n't know .`"""
        return " ".join(self.words)

    @property
    def text(self) -> str:
        """The sentence as people write it: `I don't know.`"""
        return "".join(self.spaced)

    @property
    def spaced(self) -> Words:
        """The words, each with the space that people write before it."""
        spaced, quoted, joined = [], False, True
        for word in self.words:
            closes = word == '"' and quoted
            spaced.append(word if joined or closes or _CLINGS.fullmatch(word) else f" {word}")
            quoted ^= word == '"'
            joined = word == '"' and quoted
        return tuple(spaced)


class Writer:
    """Writes one derivation, and remembers which unit wrote each word."""

    def __init__(self, derivation: Hypothesis) -> None:
        self.words: list[str] = []
        self.voiced: list[tuple[Unit, Source, range]] = []
        self.forms: dict[Source | None, Form] = {}
        self.scores: defaultdict[Source | None, float] = defaultdict(float)
        self._score = derivation.score
        self._literal: set[int] = set()
        self.fragment = self._spell(self._write(derivation), iter(range(len(self.words))))

    def realisation(self) -> Realisation:
        variables: list[str | None] = [None] * len(self.words)
        for _, source, places in self.voiced:
            for place in places:
                variables[place] = source if isinstance(source, str) else source.source
        return Realisation(self.fragment, self._score, tuple(variables))

    def _write(self, top: Hypothesis) -> Fragment:
        """A stack stands in for recursion. Phrases that would lie too deep get no brackets."""
        stack: list[tuple[Hypothesis, Iterator[Choice], list[tuple[Choice, Fragment]]]] = [
            (top, iter(self._enter(top)), [])
        ]
        waiting: list[Choice] = []
        while True:
            hypothesis, choices, parts = stack[-1]
            choice = next(choices, None)
            if choice is None:
                stack.pop()
                bracketed = 3 * len(stack) < MAX_DEPTH - 6
                written = _phrase(hypothesis, parts) if bracketed else _flat(parts)
                if not stack:
                    return written
                option = (choice := waiting.pop()).option
                self.words += option.after
                written = (*option.words, *written, *option.after)
                labelled = bracketed and option.label
                stack[-1][2].append(
                    (choice, (Phrase(option.label, written),) if labelled else written)
                )
                continue
            self._note(hypothesis.unit, choice)
            if choice.child:
                waiting.append(choice)
                stack.append((choice.child, iter(self._enter(choice.child)), []))
            else:
                parts.append((choice, choice.option.words))

    def _enter(self, hypothesis: Hypothesis) -> list[Choice]:
        choices, unit = hypothesis.choices(), hypothesis.unit
        source = unit.source if unit.is_overt else None
        self.forms.setdefault(source, hypothesis.form)
        self.scores[source] += hypothesis.score - sum(c.child.score for c in choices if c.child)
        return choices

    def _note(self, unit: Unit, choice: Choice) -> None:
        places = range(len(self.words), len(self.words) + len(choice.option.words))
        self.words += choice.option.words
        if choice.slot.source and places:
            self.voiced.append((unit, choice.slot.source, places))
            if unit.words == choice.option.words and unit.source and unit.kind is Kind.NAME:
                self._literal.update(places)

    def _spell(self, fragment: Fragment, places: Iterator[int]) -> Fragment:
        items: list[_Item] = []
        for item in fragment:
            if isinstance(item, Phrase):
                items.append(Phrase(item.label, self._spell(item.children, places)))
            else:
                items.append(self._spelling(next(places)))
        return tuple(items)

    def _spelling(self, place: int) -> str:
        word, before = self.words[place], self.words[max(place - 2, 0) : place]
        if place in self._literal:
            return word
        if word == "a" and takes_an("".join(self.words[place + 1 : place + 2])):
            word = "an"
        opens = (
            before[-1:] == ['"']
            and before[:-1] in ([], [":"], [","])
            and self.words[:place].count('"') % 2
        )
        if (not before or opens or before[-1] in (".", "?", "!")) and word.islower():
            return word[0].upper() + word[1:]
        return word


def _flat(parts: Sequence[tuple[Choice, Fragment]]) -> Fragment:
    return tuple(item for _, fragment in parts for item in fragment)


def _phrase(hypothesis: Hypothesis, parts: Sequence[tuple[Choice, Fragment]]) -> Fragment:
    layout, items = hypothesis.layout, _flat(parts)
    if layout.has_verb_phrase:
        before = _flat([part for part in parts if part[0].option.zone < Zone.OPERATOR])
        items = (*before, Phrase("VP", items[len(before) :]))
    return (Phrase(layout.label, items),) if layout.label and items else items
