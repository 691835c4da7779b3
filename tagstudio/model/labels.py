"""A project's list of labels: what completion offers, and what is taken for a typo."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from tagstudio.model import tagsets
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import WRAPPERS, split_label

LabelKind = Literal["categories", "functions", "tags", "upos", "relations", "features"]
Listed = tuple[LabelKind, str]

NOUNS: dict[LabelKind, str] = {
    "categories": "category",
    "functions": "function tag",
    "tags": "part of speech",
    "upos": "universal part of speech",
    "relations": "relation",
    "features": "feature",
}
COLUMN_KINDS: dict[str, LabelKind] = {
    "XPOS": "tags",
    "UPOS": "upos",
    "DEPREL": "relations",
    "FEATS": "features",
}
_STANDARD: dict[LabelKind, list[str]] = {
    "categories": tagsets.PENN_CATEGORIES.split(),
    "functions": tagsets.PENN_FUNCTIONS.split(),
    "tags": tagsets.PENN_TAGS.split(),
    "upos": tagsets.UD_TAGS.split(),
    "relations": tagsets.UD_RELATIONS.split(),
    "features": tagsets.UD_FEATURES.split(),
}
_STANDARD_SHARE = 0.9  # of a treebank's uses, above which it is taken to follow the standard
_NEAR = 0.6  # difflib's usual threshold


@dataclass(frozen=True, slots=True)
class Unlisted:
    """The parts of a text that are not in the list, and the text with the nearest that are."""

    labels: tuple[Listed, ...]
    suggestion: str | None

    def __str__(self) -> str:
        named = " and ".join(f"the {NOUNS[kind]} {label}" for kind, label in self.labels)
        advice = f" Did you mean {self.suggestion}?" if self.suggestion else ""
        return f"This project's labels do not include {named}.{advice}"


@dataclass(frozen=True, slots=True)
class Labels:
    lists: Mapping[LabelKind, tuple[str, ...]]  # commonest first

    def __getitem__(self, kind: LabelKind) -> tuple[str, ...]:
        return self.lists[kind]

    def complete(self, kind: LabelKind, typed: str) -> list[str]:
        """Return the ways to finish a text's last part, in any case, an exact match first."""
        start = 0
        if kind == "features":
            start = typed.rfind("|") + 1
        elif kind == "categories" and "-" in typed[1:]:
            kind, start = "functions", typed.rfind("-") + 1
        done, begun = typed[:start], typed[start:].casefold()
        found = [label for label in self[kind] if label.casefold().startswith(begun)]
        if kind == "features":
            found = [label for label in found if f"|{label.partition('=')[0]}=" not in f"|{done}"]
        found.sort(key=lambda label: label.casefold() != begun)
        return [done + label for label in found]

    def check(self, kind: LabelKind, text: str, old: str = "") -> Unlisted | None:
        """Look up the parts of a text that the old one lacked, such as `SBJ` in `NP-SBJ-1`."""
        known = set(_parts(kind, old))
        parts = (each for each in _parts(kind, text) if each not in known)
        unlisted = [(its_kind, part) for its_kind, part in parts if part not in self[its_kind]]
        if not unlisted:
            return None
        for its_kind, part in unlisted:
            nearest = self._nearest(its_kind, part)
            if nearest is None:
                return Unlisted(tuple(unlisted), None)
            whole_part = rf"(?<![^-=;|]){re.escape(part)}(?![^-=;|])"
            text = nearest.join(re.split(whole_part, text))
        return Unlisted(tuple(unlisted), text)

    def _nearest(self, kind: LabelKind, label: str) -> str | None:
        def likeness(other: str) -> float:
            one, two = label.casefold(), other.casefold()
            # Swapped letters are the commonest slip, which a ratio of runs underrates.
            swapped = sorted(one) == sorted(two)
            return max(SequenceMatcher(None, one, two).ratio(), 0.9 * swapped)

        nearest = max(self[kind], key=likeness, default=None)
        return nearest if nearest and likeness(nearest) >= _NEAR else None


class Census:
    """Counts the labels that analyses use."""

    def __init__(self) -> None:
        self._texts: Counter[Listed] = Counter()

    def add(self, value: LayerValue) -> None:
        if isinstance(value, Syntax) and value.tree:
            self._texts.update(
                ("categories" if node.word is None else "tags", node.label)
                for node in value.tree.subtrees()
            )
        elif isinstance(value, Dependencies):
            for row in value.rows:
                columns = row.xpos, row.upos, row.deprel, row.feats
                self._texts.update(zip(COLUMN_KINDS.values(), columns, strict=True))

    def counts(self) -> Counter[Listed]:
        found: Counter[Listed] = Counter()
        for (kind, text), count in self._texts.items():
            for part in _parts(kind, text):
                found[part] += count
        return found


def seeded(kind: LabelKind, counts: Mapping[str, int]) -> list[str]:
    """Return the labels in use, then the standard set, unless the data follows another."""
    standard, subtyped = set(_STANDARD[kind]), kind == "relations"
    if subtyped and not counts:
        return _STANDARD[kind] + tagsets.ENGLISH_RELATIONS.split()
    conforming = sum(
        count
        for label, count in counts.items()
        if (label.partition(":")[0] if subtyped else label) in standard
    )
    used = sorted(counts, key=lambda label: -counts[label])
    follows = conforming >= _STANDARD_SHARE * sum(counts.values())
    return distinct(used + _STANDARD[kind]) if follows else used


def distinct(labels: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(labels))


def _parts(kind: LabelKind, text: str) -> Iterator[Listed]:
    if text in ("", BLANK) or (kind == "categories" and text in WRAPPERS):
        return
    if kind == "categories":
        label = split_label(text)
        yield kind, label.category
        yield from (("functions", function) for function in label.functions)
    elif kind == "features":
        for feature in text.split("|"):
            name, equals, values = feature.partition("=")
            yield from ((kind, name + equals + value) for value in values.split(","))
    else:
        yield kind, text
