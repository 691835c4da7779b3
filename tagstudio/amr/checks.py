"""What may be wrong with a graph. Each problem points at a node, and perhaps an edge."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from tagstudio.amr.edits import numbered
from tagstudio.amr.entities import is_constant
from tagstudio.amr.frames import SENSE, Frames
from tagstudio.amr.inventory import inventory
from tagstudio.amr.nesting import sentence_prefix
from tagstudio.formats.graphs import LIKE_VARIABLE
from tagstudio.model.graph import Graph, invert

WITHOUT_FRAMES = "No frames are loaded, so senses and numbered arguments are not checked."


class Problem(NamedTuple):
    check: str
    message: str
    variable: str
    edge: int | None = None  # its index in `Graph.edges`

    @property
    def part(self) -> str | int:
        """The edge if there is one, else the node."""
        return self.variable if self.edge is None else self.edge


def problems_of(
    graph: Graph, frames: Frames | None = None, usual_roles: Collection[str] = ()
) -> list[Problem]:
    """Run every check. Without frames two of them cannot run: say `WITHOUT_FRAMES` then.

    `usual_roles` are those that a sembank adds to AMR's own.
    """
    return [
        *_loose_pieces(graph),
        *_undefined_variables(graph),
        *_unknown_roles(graph, usual_roles),
        *_repeats(graph),
        *_gaps(graph),
        *_cycle(graph),
        *(_against_frames(graph, frames) if frames else ()),
    ]


def _loose_pieces(graph: Graph) -> Iterator[Problem]:
    for root in graph.roots[1:]:
        message = f"{root} is disconnected: no edge leads to it from the top."
        yield Problem("disconnected", message, root)


def _undefined_variables(graph: Graph) -> Iterator[Problem]:
    is_umr = bool(sentence_prefix(graph))  # whose attributes have words for values
    for index, edge in enumerate(graph.edges):
        if not edge.constant:
            continue
        if LIKE_VARIABLE.fullmatch(edge.target):
            message = f"The variable {edge.target} is not defined."
        elif edge.target[:1].isalpha() and not (is_umr or is_constant(edge.role, edge.target)):
            message = (
                f"{edge.target} is not defined. A concept needs a variable, and a string quotes."
            )
        else:
            continue
        yield Problem("undefined variable", message, edge.source, index)


def _unknown_roles(graph: Graph, usual: Collection[str]) -> Iterator[Problem]:
    known, umr = inventory(), bool(sentence_prefix(graph))
    for index, edge in enumerate(graph.edges):
        if not (known.meaning(edge.role, umr) or edge.role in usual or invert(edge.role) in usual):
            recased = edge.role.lower().replace(":arg", ":ARG")
            near = [recased] if known.meaning(recased) else get_close_matches(recased, known.roles)
            advice = f" Did you mean {near[0]}?" if near else ""
            yield Problem("unknown role", f"{edge.role} is not a role.{advice}", edge.source, index)


def _repeats(graph: Graph) -> Iterator[Problem]:
    seen: set[tuple[str, ...]] = set()
    for index, (source, role, target) in enumerate(graph.triples()):
        if (source, role, target) in seen:
            message = f"The edge {source} {role} {target} is repeated."
            yield Problem("repeated edge", message, source, index)
        elif (source, role) in seen and numbered(role)[0]:
            yield Problem("repeated role", f"{source} has {role} more than once.", source, index)
        seen |= {(source, role), (source, role, target)}


def _gaps(graph: Graph) -> Iterator[Problem]:
    lists: dict[tuple[str, str], set[int]] = defaultdict(set)
    for source, role, _ in graph.triples():
        family, number = numbered(role)
        if family in (":op", ":snt"):
            lists[source, family].add(number)
    for (source, family), numbers in lists.items():
        missing = min(set(range(1, len(numbers) + 2)) - numbers)
        if missing < max(numbers):
            message = f"{source} has {family}{max(numbers)} but no {family}{missing}."
            yield Problem("gap", message, source)


def _cycle(graph: Graph) -> Iterator[Problem]:
    if cycle := graph.cycle():
        yield Problem("cycle", f"The graph has a cycle: {' → '.join(cycle)}.", cycle[0])


def _against_frames(graph: Graph, frames: Frames) -> Iterator[Problem]:
    concepts = graph.concepts
    for variable, concept in concepts.items():
        sense = SENSE.fullmatch(concept)
        # AMR gives the sense 00 to a predicate that PropBank lacks.
        excused = concept in inventory().concepts or concept.endswith("-00")
        if sense and not excused and not frames.get(concept):
            others = ", ".join(frame.concept for frame in frames.evoked_by(sense[1])[:5])
            advice = f" Known senses: {others}." if others else ""
            yield Problem("unknown frame", f"There is no frame {concept}.{advice}", variable)
    for index, (source, role, _) in enumerate(graph.triples()):
        if numbered(role)[0] != ":ARG":
            continue
        concept = concepts[source]
        if (frame := frames.get(concept)) and role not in frame.roles:
            listed = f" It takes {', '.join(frame.roles)}." if frame.roles else ""
            yield Problem("unknown role", f"{concept} has no {role}.{listed}", source, index)
        elif not SENSE.fullmatch(concept):
            message = f"{concept} has {role}, but is not a frame: it lacks a sense number."
            yield Problem("unknown frame", message, source, index)
