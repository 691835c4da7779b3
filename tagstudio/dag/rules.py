"""The rules of acceptors and transducers. States label edges; rules fire at nodes."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter

from tagstudio.model.errors import FormatError, TagStudioError

EMPTY = "∅"
# No file that we read holds a NUL, so these clash with no label or word.
ANY = "\0*"  # as a label, it reads every node
LABEL, WORD = "\0$label", "\0$word"  # in an output, they stand for the label that was read


@dataclass(frozen=True, slots=True)
class Phrase:
    label: str
    children: Fragment


@dataclass(frozen=True, slots=True)
class Repeat:
    """Written once for each edge that an optional or repeated variable stands for."""

    position: int
    children: Fragment


# What a transducer rule writes for one incoming edge: phrases, words, and the positions of
# outgoing edges, whose own output goes there. The empty tree is ().
Fragment = tuple[Phrase | Repeat | str | int, ...]


@dataclass(frozen=True, slots=True)
class Rule:
    """Reads a node with `label`. With none, it turns its incoming edges into one edge.

    That is an epsilon rule if it has one incoming state, and a merge rule if it has several.
    """

    incoming: tuple[str, ...]
    label: str | None
    outgoing: tuple[str, ...] = ()  # in sorted role order
    weight: float = 1.0
    roles: tuple[str, ...] | None = None  # None matches any roles
    outputs: tuple[Fragment, ...] = ()  # in a transducer, one for each incoming state
    starred: frozenset[str] = frozenset()  # incoming states that any number of edges may have
    line: int = field(default=0, compare=False)
    repeats: tuple[str, ...] = ()  # in a horizontal rule, "", "?", "*" or "+" for each edge
    origin: Rule | None = field(default=None, compare=False, repr=False)

    @property
    def log_weight(self) -> float:
        return math.log(self.weight) if self.weight else -math.inf

    @property
    def is_epsilon(self) -> bool:
        return self.label is None and len(self.incoming) == 1

    @property
    def is_horizontal(self) -> bool:
        return bool(self.repeats)

    @property
    def needed(self) -> tuple[str, ...]:
        """The incoming states that must arrive."""
        return tuple(state for state in self.incoming if state not in self.starred)

    @property
    def source(self) -> Rule:
        """The rule as it stands in its rule set, if this one was specialised from it."""
        return self.origin or self


class UnfitRule(TagStudioError):
    """An operation cannot take this rule."""

    def __init__(self, rule: Rule, cause: str) -> None:
        super().__init__(rule, cause)
        self.rule, self.cause = rule, cause

    def __str__(self) -> str:
        return f"line {self.rule.line}: {self.cause}"


@dataclass(frozen=True)
class RuleSet:
    """An acceptor, or a transducer if its rules have outputs."""

    start: str
    rules: tuple[Rule, ...]
    warnings: tuple[FormatError, ...] = field(default=(), compare=False)
    # Rules that were unfolded up to some number of edges say nothing of a node with more.
    most_incoming: int | None = None
    most_outgoing: int | None = None

    @cached_property
    def is_transducer(self) -> bool:
        return any(rule.outputs for rule in self.rules)

    @cached_property
    def states(self) -> frozenset[str]:
        used = (state for rule in self.rules for state in rule.incoming + rule.outgoing)
        return frozenset({self.start, *used})

    @cached_property
    def by_label(self) -> dict[str | None, list[Rule]]:
        index = defaultdict(list)
        for rule in self.rules:
            index[rule.label].append(rule)
        return dict(index)

    @cached_property
    def by_state(self) -> dict[str, list[Rule]]:
        """The rules that an edge in each state can take part in."""
        index = defaultdict(list)
        for rule in self.rules:
            for state in dict.fromkeys(rule.incoming):
                index[state].append(rule)
        return dict(index)

    @cached_property
    def by_result(self) -> dict[str, list[Rule]]:
        """The epsilon and merge rules that lead to each state."""
        index = defaultdict(list)
        for rule in self.by_label.get(None, ()):
            index[rule.outgoing[0]].append(rule)
        return dict(index)

    def labelled(self, label: str) -> list[Rule]:
        """Return the rules that read a label: those that name it, then the wildcards."""
        return [rule for key in dict.fromkeys((label, ANY)) for rule in self.by_label.get(key, ())]

    def epsilon_order(self) -> list[str]:
        """Return states with each after those that change into it; raise graphlib.CycleError."""
        sources = {
            state: [rule.incoming[0] for rule in rules if rule.is_epsilon]
            for state, rules in self.by_result.items()
        }
        return list(TopologicalSorter(sources).static_order())
