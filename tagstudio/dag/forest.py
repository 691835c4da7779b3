"""Packed forests of derivations, and the semirings that weigh them."""

import math
import operator
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from tagstudio.dag.rules import Rule
from tagstudio.model.errors import TagStudioError

MAX_STEPS = 500_000  # about a second's work

Value = TypeVar("Value")


class TooLarge(TagStudioError):
    """We gave up. The graph is neither accepted nor rejected."""


class Budget:
    """Bounds the work on one graph. `check` is called now and then, and may raise Cancelled."""

    def __init__(self, steps: int = MAX_STEPS, check: Callable[[], None] = lambda: None) -> None:
        self.steps, self.spent, self.check = steps, 0, check

    def spend(self, steps: int = 1) -> None:
        before, self.spent = self.spent, self.spent + steps
        if self.spent > self.steps:
            raise TooLarge(f"the rules need more than {self.steps:,} steps on this graph.")
        if before // 1024 != self.spent // 1024:
            self.check()


class Hyperedge(NamedTuple):
    """One way to derive a vertex: a derivation of each tail, and perhaps a rule."""

    tails: tuple[int, ...] = ()
    rule: Rule | None = None
    node: int | None = None  # the DAG node that a label rule reads
    # Edges in the same state are interchangeable. Choices that differ only in which of them is
    # taken are distinct derivations of equal weight, and are packed here as a number.
    ways: int = 1
    part: tuple[tuple[str, int], ...] = ()  # in a merge, the states that the first tail joins

    @property
    def log_weight(self) -> float:
        return self.rule.log_weight if self.rule else 0.0


class Semiring(NamedTuple, Generic[Value]):
    total: Callable[[list[Value]], Value]
    times: Callable[[Value, Value], Value]
    value: Callable[[Hyperedge], Value]


def log_sum(logs: list[float]) -> float:
    largest = max(logs)
    if len(logs) == 1 or largest == -math.inf:
        return largest
    return largest + math.log(math.fsum(math.exp(log - largest) for log in logs))


# Weights are logarithms, since a large graph's product underflows.
SUM = Semiring[float](log_sum, operator.add, lambda edge: edge.log_weight + math.log(edge.ways))
BEST = Semiring[float](max, operator.add, lambda edge: edge.log_weight)
COUNT = Semiring[int](sum, operator.mul, lambda edge: edge.ways)


class Forest:
    """An acyclic hypergraph. Vertices are numbered after their tails; the last is the goal."""

    def __init__(self) -> None:
        self.vertices: list[list[Hyperedge]] = []

    @property
    def goal(self) -> int:
        return len(self.vertices) - 1

    def add(self, hyperedges: list[Hyperedge]) -> int:
        """Add a vertex, given all the ways to derive it."""
        self.vertices.append(hyperedges)
        return len(self.vertices) - 1

    def reachable(self) -> list[int]:
        """Return the vertices that take part in a derivation of the goal, tails first."""
        used = {self.goal}
        for vertex in reversed(range(len(self.vertices))):
            if vertex in used:
                for hyperedge in self.vertices[vertex]:
                    used.update(hyperedge.tails)
        return sorted(used)

    def used(self) -> list[Hyperedge]:
        """Return the hyperedges with a rule that take part in a derivation of the goal."""
        return [edge for vertex in self.reachable() for edge in self.vertices[vertex] if edge.rule]

    def inside(self, semiring: Semiring[Value]) -> list[Value]:
        """Return, for each vertex, the total over its derivations."""
        values: list[Value] = []
        for hyperedges in self.vertices:
            terms = []
            for hyperedge in hyperedges:
                term = semiring.value(hyperedge)
                for tail in hyperedge.tails:
                    term = semiring.times(term, values[tail])
                terms.append(term)
            values.append(semiring.total(terms))
        return values
