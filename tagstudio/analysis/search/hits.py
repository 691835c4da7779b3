"""What every kind of pattern searches, and what it finds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.supertag import Address
from tagstudio.model.tree import split_label
from tagstudio.tag import HeadRules

Domain = Literal["words", "text", "trees", "dependencies", "derivations", "roles", "graphs"]
LAYER_OF: dict[Domain, Layer | None] = {
    "words": None,
    "text": None,
    "trees": "syntax",
    "dependencies": "dependencies",
    "derivations": "syntax",
    "roles": "roles",
    "graphs": "graph",
}
WHOLE = "match"  # the name of what a pattern finds, unless it has one of its own
PartKind = Literal[
    "phrase", "tag", "leaf", "word", "words", "arc", "row", "role", "variable", "edge"
]
MAX_STEPS = 1_000_000  # in one sentence
MAX_WAYS = 5_000  # in one sentence


class TooHard(TagStudioError):
    """A pattern that would take too long on some sentence."""


class Part(NamedTuple):
    """A node, an edge or some words.

    kind               key
    phrase, tag, leaf  a Gorn address; a leaf has that of its tag
    word, arc, words   the token: an arc's dependent, or the first of the words
    row                an empty node's id, or an enhanced arc's dependent, head and relation
    role               a predicate's token, and for an argument its index too
    variable, edge     the variable; the edge's index, which also stands for a constant
    """

    kind: PartKind
    key: int | str | Address
    tokens: Sequence[int]
    features: Mapping[str, str]  # the first says best what it is

    def value(self, feature: str, words: Sequence[str]) -> str | None:
        if not feature:
            return next(iter(self.features.values()), None) or self.value("words", words)
        if feature in self.features:
            return self.features[feature]
        if feature == "words":
            return " ".join(word for token in self.tokens for word in words[token - 1 : token])
        if self.kind in ("phrase", "tag") and feature in ("category", "functions"):
            label = split_label(self.features["label"])
            return label.category if feature == "category" else "-".join(label.functions) or None
        return None


Binding = dict[str, Part]
Hit = tuple[Binding, ...]  # one place, with each way of naming its nodes


class Subject(NamedTuple):
    """A sentence to search. `layer` is in its stored form, which is far quicker to read."""

    words: Sequence[str]
    layer: Any
    rules: HeadRules
    sentence: Sentence | None = None  # for patterns that read metadata


class Pattern(Protocol):
    @property
    def domain(self) -> Domain: ...

    @property
    def names(self) -> Sequence[str]: ...

    @property
    def required(self) -> Sequence[str]:
        """Texts that the stored form of every matching sentence holds."""

    @property
    def reads_metadata(self) -> bool: ...

    def search(self, subject: Subject) -> Iterator[Hit]: ...


class Budget:
    """The work that one sentence may take."""

    def __init__(self) -> None:
        self._steps, self._ways = MAX_STEPS, MAX_WAYS

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise TooHard("the pattern has too many ways to try. Describe its nodes more narrowly.")

    def count_way(self) -> None:
        self._ways -= 1
        if self._ways < 0:
            raise TooHard(f"the pattern matches in more than {MAX_WAYS:,} ways. Narrow it.")
