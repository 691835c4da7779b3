"""The boxes of a graph's drawing, in the tree that PENMAN writes.

A role is a box of its own between its edge's ends. So no label can overlap another, and
parallel edges and self loops need no special care.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tagstudio.amr.differences import Difference
from tagstudio.amr.entities import names_of
from tagstudio.amr.nesting import inside
from tagstudio.drawing.scene import Target
from tagstudio.drawing.styles import Ink
from tagstudio.model.graph import Graph, aligned_tokens

Mark = Difference | Literal["problem"]
Key = tuple[str | int, ...]  # names a box from one edit to the next

MARK_INKS: dict[Mark, Ink] = {
    "added": Ink.CHANGED,
    "removed": Ink.PROBLEM,
    "changed": Ink.PINNED,
    "problem": Ink.PROBLEM,
}
_SIGNS: dict[Mark | None, str] = {"added": "+ ", "removed": "− "}


@dataclass(frozen=True, slots=True)
class GraphNotes:
    """What to fold and what to mark."""

    folded: Collection[str] = ()  # the variables whose subgraphs are hidden
    folds_names: bool = False
    marks: Mapping[str | int, Mark] = field(default_factory=dict)  # by variable or edge index


class Box(NamedTuple):
    kind: Literal["instance", "constant", "mention", "role", "reentrancy"]
    key: Key
    text: str
    target: Target
    parent: int | None  # the box above it in the written tree
    mark: Mark | None = None
    name: tuple[str, Target] | None = None  # folded into an instance
    hidden: int = 0  # the edges folded away under an instance

    @property
    def is_role(self) -> bool:
        return self.kind in ("role", "reentrancy")


def node_key(variable: object) -> Key:
    return ("/", str(variable))


def graph_targets(graph: Graph) -> dict[str | int, Target]:
    """Return the target of each variable and each edge index, with its aligned tokens."""
    targets: dict[str | int, Target] = {
        each.variable: Target("variable", each.variable, aligned_tokens(each.alignment))
        for each in graph.instances
    }
    for index, edge in enumerate(graph.edges):
        tokens = aligned_tokens(edge.role_alignment) + aligned_tokens(edge.target_alignment)
        targets[index] = Target("edge", index, tokens)
    return targets


def written_tree(graph: Graph, notes: GraphNotes) -> list[Box]:
    """List the boxes, parents first. A reentrancy ends in a mention of its variable."""
    targets, undrawn, marks = graph_targets(graph), graph.concepts, notes.marks
    leaving: dict[str, list[int]] = {variable: [] for variable in undrawn}
    for index, edge in enumerate(graph.edges):
        leaving[edge.source].append(index)
    names: dict[str, tuple[str, Target]] = {}
    for name, (text, parts) in names_of(graph).items() if notes.folds_names else ():
        owner = graph.edges[parts[0]].source
        if owner not in names and marks.keys().isdisjoint([name, *parts]):
            tokens = (*targets[name].tokens, *(t for part in parts for t in targets[part].tokens))
            names[owner] = f"“{text}”", Target("variable", name, tokens)
            leaving[owner].remove(parts[0])
            del undrawn[name]
    boxes: list[Box] = []
    pending: list[tuple[int, int]] = []  # an edge, and the box of its source
    alike: Counter[Key] = Counter()

    def add_instance(variable: str, parent: int | None) -> None:
        mark, hidden = marks.get(variable), 0
        text = _SIGNS.get(mark, "") + undrawn.pop(variable)
        if variable in notes.folded:
            within = inside(graph, variable)
            hidden = sum(len(leaving[each]) for each in within)
            for each in within:
                undrawn.pop(each, None)
        else:
            pending.extend((index, len(boxes)) for index in reversed(leaving[variable]))
        key, name = node_key(variable), names.get(variable)
        boxes.append(Box("instance", key, text, targets[variable], parent, mark, name, hidden))

    while undrawn:
        add_instance(next(iter(undrawn)), None)
        while pending:
            index, source = pending.pop()
            edge, role, mark = graph.edges[index], len(boxes), marks.get(index)
            is_constant = edge.constant or edge.target not in leaving
            defines = not is_constant and edge.defines and edge.target in undrawn
            # A label keeps its place when its role, or its constant, is replaced.
            ends = (edge.source, edge.role if is_constant else edge.target)
            alike[ends] += 1
            key, text = (*ends, alike[ends]), _SIGNS.get(mark, "") + edge.role
            kind: Literal["role", "reentrancy"] = "role" if is_constant or defines else "reentrancy"
            boxes.append(Box(kind, (":", *key), text, targets[index], source, mark))
            if defines:
                add_instance(edge.target, role)
            elif is_constant:
                boxes.append(Box("constant", ("=", *key), edge.target, targets[index], role, mark))
            else:
                boxes.append(Box("mention", ("=", *key), edge.target, targets[edge.target], role))
    return boxes
