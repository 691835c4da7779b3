"""Several analyses of one sentence as sets of decisions, and how far they agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from tagstudio.analysis.scores import brackets
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.tag import HeadRules, derive

_NO_LABELS = frozenset({"", "X", "dep", "root", "punct", BLANK})


class Decision(NamedTuple):
    """A bracket from `token` to `other`, an arc from the head `other`, or a word's supertag."""

    kind: Literal["bracket", "arc", "supertag"]
    token: int
    other: int
    label: str


Decisions = frozenset[Decision]


def decisions(values: Sequence[LayerValue], of_trees: bool, rules: HeadRules) -> list[Decisions]:
    """Take each analysis apart. If one has no labels, the others' are left out too."""
    found = [frozenset(_decide(value, of_trees, rules)) for value in values]
    if any(own and {each.label for each in own} <= _NO_LABELS for own in found):
        return [frozenset(each._replace(label="") for each in own) for own in found]
    return found


def _decide(value: LayerValue, of_trees: bool, rules: HeadRules) -> Iterator[Decision]:
    if isinstance(value, Dependencies):
        for token, (row, head) in enumerate(zip(value.words, value.heads, strict=True), 1):
            if head is not None and head <= len(value.words):
                yield Decision("arc", token, head, row.deprel)
    elif isinstance(value, Syntax) and not of_trees:
        derivation = derive(value, rules)
        for token, entry in enumerate(derivation.entries, 1):
            yield Decision("arc", token, entry.attachment.head, entry.attachment.label)
            yield Decision("supertag", token, 0, entry.supertag)
    elif isinstance(value, Syntax) and value.tree:
        for label, start, end in brackets(value.tree, [True] * len(value.tree.words)):
            yield Decision("bracket", start + 1, end, label)


def disputed(sides: Sequence[Decisions]) -> Decisions:
    """Return the decisions that some made and others did not."""
    return frozenset.union(*sides) - frozenset.intersection(*sides) if sides else frozenset()


def shared(one: Decisions, other: Decisions) -> float:
    """Return the F1 of two sets of decisions, as a percentage."""
    return 200 * len(one & other) / (len(one) + len(other)) if one or other else 100.0


@dataclass
class Agreement:
    """The same F1 over a corpus, for each pair of names."""

    _same: Counter[frozenset[str]] = field(default_factory=Counter)
    _made: Counter[frozenset[str]] = field(default_factory=Counter)

    def add(self, names: Sequence[str], sides: Sequence[Decisions]) -> None:
        for (name, one), (rival, other) in combinations(zip(names, sides, strict=True), 2):
            self._same[frozenset((name, rival))] += 2 * len(one & other)
            self._made[frozenset((name, rival))] += len(one) + len(other)

    def between(self, one: str, other: str) -> float:
        pair = frozenset((one, other))
        return 100 * self._same[pair] / self._made[pair] if self._made[pair] else 100.0
