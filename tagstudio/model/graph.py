"""The graph layer: an AMR, with its edges in their written order and direction."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

# These end in -of without being the inverse of anything.
_PLAIN_ROLES = frozenset({":consist-of", ":prep-on-behalf-of", ":prep-out-of"})
# UMR points these back at the event that governs them, which is no mistake.
_BACKWARD_ROLES = frozenset({":quote", ":modal-predicate", ":modpred", ":quot"})


@dataclass(frozen=True, slots=True)
class Instance:
    """A variable and its concept. An alignment is kept as written: `~e.1,2`."""

    variable: str
    concept: str
    alignment: str = ""


@dataclass(frozen=True, slots=True)
class Edge:
    """A role, with its colon, leading to a variable or to a constant as written."""

    source: str
    role: str
    target: str
    constant: bool = False
    defines: bool = False  # the target's concept is written here, not at another mention
    role_alignment: str = ""
    target_alignment: str = ""  # of a constant or a reentrancy


@dataclass(frozen=True, slots=True)
class Graph:
    """Instances in written order, the top first. Unfinished work may be in several pieces."""

    instances: tuple[Instance, ...]
    edges: tuple[Edge, ...] = ()

    @property
    def top(self) -> str:
        return self.instances[0].variable

    @property
    def roots(self) -> list[str]:
        """The variables written inside no other: the top, then that of each loose piece."""
        inner = {edge.target for edge in self.edges if edge.defines}
        return [each.variable for each in self.instances if each.variable not in inner]

    @property
    def concepts(self) -> dict[str, str]:
        """Each variable's concept."""
        return {each.variable: each.concept for each in self.instances}

    def realigned(self, moved: Callable[[int], Iterable[int]]) -> "Graph":
        """Return the graph for another tokenisation, given the tokens that each old one became."""

        def follow(alignment: str) -> str:
            old = aligned_tokens(alignment)
            new = [token for each in old for token in moved(each)]
            return alignment if tuple(new) == old else alignment_of(new)

        return Graph(
            tuple(replace(each, alignment=follow(each.alignment)) for each in self.instances),
            tuple(
                replace(
                    edge,
                    role_alignment=follow(edge.role_alignment),
                    target_alignment=follow(edge.target_alignment),
                )
                for edge in self.edges
            ),
        )

    def cycle(self) -> list[str]:
        """Return the variables round a cycle, the first again at the end; or none."""
        order = TopologicalSorter[str](dict.fromkeys(self.concepts, ()))
        for source, role, target in self.triples():
            if role not in _BACKWARD_ROLES:
                order.add(target, source)
        try:
            order.prepare()
        except CycleError as error:
            return list(error.args[1])
        return []

    def triples(self) -> list[tuple[str, str, str]]:
        """Return the edges with inverse roles turned round."""
        return [
            (edge.target, invert(edge.role), edge.source)
            if is_inverse(edge.role) and not edge.constant
            else (edge.source, edge.role, edge.target)
            for edge in self.edges
        ]


def is_inverse(role: str) -> bool:
    return role.endswith("-of") and role not in _PLAIN_ROLES


def invert(role: str) -> str:
    return role.removesuffix("-of") if is_inverse(role) else role + "-of"


def aligned_tokens(alignment: str) -> tuple[int, ...]:
    """Return the tokens, counted from 1, that an alignment such as `~e.1,2` names."""
    numbers = alignment.lstrip("~abcdefghijklmnopqrstuvwxyz.").split(",")
    return tuple(int(number) + 1 for number in numbers if number.isdecimal())


def alignment_of(tokens: Iterable[int]) -> str:
    """Write tokens, counted from 1, as an alignment."""
    numbers = ",".join(str(token - 1) for token in sorted(set(tokens)))
    return f"~e.{numbers}" if numbers else ""
