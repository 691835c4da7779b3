"""Semantic roles as PropBank gives them: predicates, their senses and their arguments."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

Span = tuple[int, int]  # the first and the last token, counted from 1
VERB, PARTICLE = "V", "C-V"  # the predicate's own words in a file, and those that stand apart
NO_SENSE = "XX"  # PropBank's number for a sense that no roleset describes
_LABEL = re.compile(r"[^\s()*|,_][^\s()*|,]*")


@dataclass(frozen=True, slots=True)
class Argument:
    """A labelled head word, a labelled span, or a span with its head.

    The further pieces of a broken argument ("C-ARG1") or predicate ("C-V"), and relative
    pronouns ("R-ARG0"), are arguments of their own.
    """

    label: str
    head: int | None = None  # the content word, as in Universal Dependencies
    span: Span | None = None

    @property
    def extent(self) -> Span:
        """The span, or else the head alone."""
        return self.span or (self.head or 0, self.head or 0)

    @property
    def role(self) -> str:
        """The label without "C-" or "R-"."""
        return self.label[2:] if self.label.startswith(("C-", "R-")) else self.label


@dataclass(frozen=True, slots=True)
class Predicate:
    token: int
    roleset: str = ""  # "give_up.07"; empty until a sense is chosen
    arguments: tuple[Argument, ...] = ()  # from left to right
    span: Span | None = None  # only where it has several words side by side: "gave up"
    lemma: str = ""  # names its frame file: "give"

    @property
    def extent(self) -> Span:
        return self.span or (self.token, self.token)

    def with_arguments(self, arguments: Iterable[Argument]) -> Self:
        ordered = sorted(set(arguments), key=lambda each: (each.extent, each.label, each.head or 0))
        return replace(self, arguments=tuple(ordered))


@dataclass(frozen=True, slots=True)
class Roles:
    """A sentence's predicates, from left to right. To have none is an analysis too."""

    words: tuple[str, ...]
    predicates: tuple[Predicate, ...] = ()

    def predicate_at(self, token: int) -> Predicate | None:
        return next((each for each in self.predicates if each.token == token), None)

    def with_predicates(self, predicates: Iterable[Predicate]) -> Self:
        """Return these roles with other predicates. Of two on one word, the later stays."""
        by_token = {each.token: each for each in predicates}
        return replace(self, predicates=tuple(by_token[token] for token in sorted(by_token)))

    def text(self, span: Span) -> str:
        return " ".join(self.words[span[0] - 1 : span[1]])

    def sense(self, predicate: Predicate) -> str:
        """Return the roleset, or what files have in its place until one is chosen."""
        word = "_".join(self.words[predicate.token - 1].lower().split())
        return predicate.roleset or f"{word}.{NO_SENSE}"

    def fault(self) -> str | None:
        """Say why no file could hold these roles, if none could."""
        tokens = [each.token for each in self.predicates]
        if tokens != sorted(set(tokens)):
            return "predicates must go from left to right, at most one a word"
        for predicate in self.predicates:
            if re.search(r"\s", predicate.roleset + predicate.lemma):
                return "a roleset cannot hold a space"
            places = [(predicate.token, predicate.extent)]
            for argument in predicate.arguments:
                if not _LABEL.fullmatch(argument.label):
                    return f"“{argument.label[:40]}” is not a role, such as ARG0 or ARGM-TMP"
                places.append((argument.head, argument.extent))  # type: ignore[arg-type]
            for head, (first, last) in places:
                if not 1 <= first <= last <= len(self.words):
                    return f"a role lies outside the sentence's {len(self.words)} words"
                if head is not None and not first <= head <= last:
                    return f"the head {head} lies outside its span, {first}-{last}"
        return None


def gathered(token: int, roleset: str, marked: Iterable[Argument], lemma: str = "") -> Predicate:
    """Make a predicate from all that a file marks for it, its own words included."""
    first = last = token
    arguments = []
    for each in sorted(marked, key=lambda each: abs(each.extent[0] - token)):
        reach = (first - 1, last + 1) if each.label == VERB else (token, token)
        if each.label in (VERB, PARTICLE) and overlap(each.extent, reach):
            first, last = min(first, each.extent[0]), max(last, each.extent[1])
        else:
            arguments.append(replace(each, label=PARTICLE) if each.label == VERB else each)
    span = (first, last) if first < last else None
    return Predicate(token, roleset, (), span, lemma).with_arguments(arguments)


def tokens_of(span: Span) -> range:
    return range(span[0], span[1] + 1)


def overlap(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]
