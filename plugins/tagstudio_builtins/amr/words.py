"""A sentence as the drafter sees it: words in a dependency tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from functools import lru_cache

from lemminflect import getAllLemmas

from tagstudio.plugin import Dependencies, Row


@dataclass(slots=True, eq=False)
class Word:
    place: int  # counted from 0
    form: str
    lemma: str  # in lower case
    tag: str = ""  # Penn's
    upos: str = ""
    subtyped: str = ""  # the relation in full: nsubj:pass
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.form.lower().replace("’", "'")

    @property
    def relation(self) -> str:
        return self.subtyped.partition(":")[0]

    def all(self, *relations: str) -> list[Word]:
        return [c for c in self.children if c.subtyped in relations or c.relation in relations]

    def first(self, *relations: str) -> Word | None:
        return next(iter(self.all(*relations)), None)

    def having(self, *lemmas: str) -> Word | None:
        return next((child for child in self.children if child.lemma in lemmas), None)

    def ancestry(self) -> Iterator[Word]:
        """Yield the word, then each head above it."""
        word: Word | None = self
        while word:
            yield word
            word = word.head

    @property
    def marker(self) -> str:
        """Its prepositions or subordinators: `of`, `because of`, `in order to`."""
        found = [c for c in self.all("case", "mark") if c.tag != "POS"]
        return " ".join(w.lower for c in found for w in (c, *c.all("fixed")))

    @property
    def is_passive(self) -> bool:
        if self.all("aux:pass", "nsubj:pass", "csubj:pass"):
            return True
        if self.tag != "VBN" or self.having("have") or self.first("obj"):
            return False
        shares = self.relation == "conj" and self.head and not self.first("nsubj")
        return self.head.is_passive if shares and self.head else not self.first("nsubj")


def parsed_words(dependencies: Dependencies) -> list[Word]:
    rows = dependencies.words
    words = [
        Word(place, row.form, _lemma(row), row.xpos, row.upos, row.deprel)
        for place, row in enumerate(rows)
    ]
    for word, head in zip(words, dependencies.heads, strict=True):
        if head:
            word.head = words[head - 1]
            word.head.children.append(word)
    return words


def _lemma(row: Row) -> str:
    """Prefer the dictionary to the parser, which can make up a lemma."""
    listed = lemmas(row.form.lower(), row.upos) if row.upos in ("VERB", "NOUN", "ADJ") else ()
    return listed[0] if listed and row.lemma.lower() not in listed else row.lemma.lower()


@lru_cache(maxsize=50_000)
def lemmas(word: str, upos: str) -> tuple[str, ...]:
    return tuple(getAllLemmas(word).get(upos, ()))


def plain_words(forms: Sequence[str]) -> list[Word]:
    """Words of a language that we cannot parse."""
    return [Word(place, form, form.lower()) for place, form in enumerate(forms)]


def is_long(words: Sized) -> bool:
    """Small sembanks have few long sentences, so a model may trust the rules more on those."""
    return len(words) > 15


def bottom_up(words: Sequence[Word]) -> list[Word]:
    order = [word for word in words if word.head is None]
    for word in order:
        order += reversed(word.children)
    return order[::-1]
