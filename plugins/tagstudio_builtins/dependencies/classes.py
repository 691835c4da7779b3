"""What the dependency network chooses among: tags, ways to make a lemma, and relations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any

from tagstudio.plugin import Dependencies, Row
from tagstudio.plugin.decoding import extended, frequent

Tag = tuple[str, str, str]  # UPOS, XPOS and features: one choice, so that they always agree
Script = tuple[str, int, str]  # a casing, how many letters to cut off, and an ending to add
_CASINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "same": str,
    "capital": str.capitalize,
    "upper": str.upper,
}
_LARGE = 50_000  # words; in a treebank this large, what occurs once is mostly error


@dataclass(frozen=True)
class Classes:
    tags: list[Tag]
    lemmas: list[Script]
    relations: list[str]
    stems: list[str]  # the treebank's lemmas, in lower case

    @classmethod
    def learn(cls, analyses: Sequence[Dependencies]) -> Classes:
        rows = [row for analysis in analyses for row in analysis.words]
        often = 2 if len(rows) > _LARGE else 1
        return cls(
            frequent(map(tag_of, rows), often),
            frequent(map(script_of, rows), often),
            extended(["root"], [*frequent(row.deprel for row in rows), "dep"]),
            sorted({row.lemma.lower() for row in rows if row.lemma.isalpha()}),
        )

    def extended(self, more: Classes) -> Classes:
        return Classes(*map(extended, vars(self).values(), vars(more).values()))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Classes:
        tags, lemmas = ([tuple(one) for one in data[name]] for name in ("tags", "lemmas"))
        return cls(tags, lemmas, data["relations"], data["stems"])


def tag_of(row: Row) -> Tag:
    return row.upos, row.xpos, row.feats


def script_of(row: Row) -> Script:
    """Return the shortest way from the word's form to its lemma."""
    if row.lemma == "_" != row.form:
        return "none", 0, ""
    scripts = []
    for casing, recase in _CASINGS.items():
        form = recase(row.form)
        kept = len(commonprefix([form, row.lemma]))
        scripts.append((casing, len(form) - kept, row.lemma[kept:]))
    # Names keep their capitals even where they have none, so one class covers them all.
    favourite = "same" if row.upos == "PROPN" else "lower"
    return min(scripts, key=lambda script: (script[1] + len(script[2]), script[0] != favourite))


def lemma_of(form: str, script: Script) -> str:
    casing, cut, ending = script
    if casing == "none":
        return "_"
    stem = _CASINGS[casing](form)
    if cut > len(stem):  # a script meant for a longer word
        return stem
    return stem[: len(stem) - cut] + ending or stem
