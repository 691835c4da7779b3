"""The rules of acceptors and transducers. States label edges; rules fire at nodes."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter

from tagstudio.dag.graphs import Node
from tagstudio.model.errors import FormatError

EMPTY = "∅"


@dataclass(frozen=True, slots=True)
class Phrase:
    label: str
    children: Fragment


# What a transducer rule writes for one incoming edge: phrases, words, and the positions of
# outgoing edges, whose own output goes there. The empty tree is ().
Fragment = tuple[Phrase | str | int, ...]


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

    @property
    def log_weight(self) -> float:
        return math.log(self.weight) if self.weight else -math.inf

    @property
    def is_epsilon(self) -> bool:
        return self.label is None and len(self.incoming) == 1


@dataclass(frozen=True)
class RuleSet:
    """An acceptor, or a transducer if its rules have outputs."""

    start: str
    rules: tuple[Rule, ...]
    warnings: tuple[FormatError, ...] = field(default=(), compare=False)

    @cached_property
    def is_transducer(self) -> bool:
        return any(rule.outputs for rule in self.rules)

    @cached_property
    def by_label(self) -> dict[str | None, list[Rule]]:
        index = defaultdict(list)
        for rule in self.rules:
            index[rule.label].append(rule)
        return dict(index)

    @cached_property
    def by_result(self) -> dict[str, list[Rule]]:
        """The epsilon and merge rules that lead to each state."""
        index = defaultdict(list)
        for rule in self.by_label.get(None, ()):
            index[rule.outgoing[0]].append(rule)
        return dict(index)

    def epsilon_order(self) -> list[str]:
        """Return states with each after those that change into it; raise graphlib.CycleError."""
        sources = {
            state: [rule.incoming[0] for rule in rules if rule.is_epsilon]
            for state, rules in self.by_result.items()
        }
        return list(TopologicalSorter(sources).static_order())

    def reading(self, node: Node) -> list[Rule]:
        """Return the rules that fit a node's label and edges, whatever their states."""
        roles = node.roles
        return [
            rule
            for rule in self.by_label.get(node.label, ())
            if len(rule.outgoing) == len(roles) and rule.roles in (None, roles)
        ]
