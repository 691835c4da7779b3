"""The command language, in the style of the ISI editor: `w :ARG0 boy`, `g :ARG0 b`."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tagstudio.amr import edits, entities
from tagstudio.amr.reification import dereify, reify
from tagstudio.formats.graphs import LIKE_VARIABLE, STRING, parse_graph
from tagstudio.formats.records import quoted
from tagstudio.model.errors import EditRefused, FormatError
from tagstudio.model.graph import Graph, invert
from tagstudio.model.limits import MAX_RECORD_BYTES, MAX_TOKENS

USAGE = {
    "top": "top CONCEPT, or top VARIABLE",
    "new": "new CONCEPT",
    "replace": "replace concept at b with girl, or replace role at w :ARG0 b with :ARG1",
    "delete": "delete b, or delete w :ARG0 b",
    "move": "move b to g, or move b to g :ARG1",
    "merge": "merge b2 into b",
    "rename": "rename b to b2",
    "detach": "detach w :ARG0 b",
    "invert": "invert w :ARG0 b",
    "turn": "turn w :ARG0 b",
    "reify": "reify k :location d",
    "dereify": "dereify b",
    "negate": "negate w",
    "name": "name p Ada Lovelace",
    "date": "date d 2012-02-29",
    "align": "align b 2 3",
}
_SHORT = {"r": "replace", "d": "delete", "del": "delete", "m": "move", "mv": "move"}
_WORD = re.compile(rf"{STRING}|[()]|[^\s()]+")


class Outcome(NamedTuple):
    graph: Graph | None
    variable: str | None = None  # the node to select


def run_command(
    graph: Graph | None,
    line: str,
    selected: str | None = None,
    tokens: Sequence[int] = (),
    length: int = MAX_TOKENS,
) -> Outcome:
    """Carry out a command, or raise EditRefused.

    One that begins with a role applies to the `selected` node. What it makes is aligned with
    the `tokens`, of a sentence that has `length` of them.
    """
    if len(line) > MAX_RECORD_BYTES:
        raise EditRefused("The command is longer than 1 MB.")
    words = words_of(line)
    match words:
        case ["top" | "new" as opener, first, *_] if not first.startswith(":"):
            return _begin(graph, opener == "top", words[1:], tokens)
        case ["(", *_]:
            return _begin(graph, False, words, tokens)
    if graph is None:
        raise EditRefused("There is no graph yet. Begin with its top, as in: top want-01")
    match words:
        case [role, *_] if role.startswith(":"):
            return _extend(graph, selected or graph.top, words, tokens)
        case [variable, role, *_] if role.startswith(":"):
            return _extend(graph, variable, words[1:], tokens)
        case ["align", node, *numbers]:
            if not set(numbers) <= set(map(str, range(1, length + 1))):
                raise EditRefused(f"Give words by their numbers, from 1 to {length}: align b 2 3")
            return Outcome(edits.align(graph, node, [*map(int, numbers)] or tokens), node)
        case [_, *rest] if verb := verb_of(words):
            if outcome := _on_node(graph, [verb, *rest], tokens) or _on_edge(graph, [verb, *rest]):
                return outcome
            raise EditRefused(f"Write it like this: {USAGE[verb]}")
    raise EditRefused(f"{quoted(line)} is not a command. To add a node, write: w :ARG0 boy")


def verb_of(words: Sequence[str]) -> str | None:
    """Return the verb that a command begins with. Before a role, `d` is a variable instead."""
    if not words or (words[0] in _SHORT and "".join(words[1:2])[:1] in ("", ":")):
        return None
    verb = _SHORT.get(words[0], words[0])
    return verb if verb in USAGE else None


def words_of(line: str) -> list[str]:
    """Split a command. A graph in brackets is "(" and then its whole text."""
    words, depth, start = [], 0, 0
    for word in _WORD.finditer(line):
        if depth == 0:
            words.append(word[0])
            start = word.start()
        before, depth = depth, max(0, depth + (word[0] == "(") - (word[0] == ")"))
        if before and not depth:
            words.append(line[start : word.end()])
    return [*words, line[start:]] if depth else words


def _begin(graph: Graph | None, as_top: bool, words: list[str], tokens: Sequence[int]) -> Outcome:
    value = _up_to_role(words)
    if graph and as_top and value[0] in graph.concepts and len(value) == 1:
        variable = value[0]
    else:
        graph, variable = _make(graph, value, tokens)
    graph = edits.set_top(graph, variable) if as_top else graph
    return Outcome(_extend(graph, variable, words[len(value) :], ()).graph, variable)


def _extend(graph: Graph, source: str, words: list[str], tokens: Sequence[int]) -> Outcome:
    """Add each role in turn, with what follows it."""
    edits.require(graph, source)
    latest = source
    while words:
        role, value = words[0], _up_to_role(words[1:])
        words = words[1 + len(value) :]
        if not value:
            raise EditRefused(f"Say what {role} leads to: a concept, a variable or a constant.")
        is_one, first = len(value) == 1, value[0]
        if role == ":name" and first not in ("name", "(") and first not in graph.concepts:
            graph = entities.set_name(graph, source, _name_parts(value), tokens)
        elif is_one and first in graph.concepts:
            graph = edits.add_edge(graph, source, role, first)
        elif is_one and entities.is_constant(role, first):
            graph = edits.add_edge(graph, source, role, first, tokens)
        elif role == ":wiki":
            graph = edits.add_edge(graph, source, role, entities.as_string("_".join(value)))
        elif LIKE_VARIABLE.fullmatch(first) and first != "i":
            raise EditRefused(f"The graph has no variable {first}. For a concept, write !{first}.")
        else:
            graph, latest = _make(graph, value, tokens)
            graph = edits.add_edge(graph, source, role, latest)
        tokens = ()
    return Outcome(graph, latest)


def _make(graph: Graph | None, value: list[str], tokens: Sequence[int]) -> tuple[Graph, str]:
    """Make a loose node: a concept, a named entity, a date, or a graph in brackets."""
    first, *rest = value
    if first == "(":
        try:
            return edits.graft(graph, parse_graph(" ".join(rest)), shared=True)
        except FormatError as error:
            raise EditRefused(error.cause[0].upper() + error.cause[1:]) from None
    if entities.ISO_DATE.fullmatch(first):
        first, rest = "date-entity", value
    is_named = bool(rest) and first != "date-entity"
    graph, variable = edits.add_node(graph, first.removeprefix("!"), tokens)
    if is_named:
        return entities.set_name(graph, variable, _name_parts(rest), tokens), variable
    return entities.set_date(graph, variable, rest), variable


def _name_parts(words: list[str]) -> list[str]:
    if "(" in words:
        raise EditRefused("Put a name that has brackets in quotes.")
    return words


def _up_to_role(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: not word.startswith(":"), words))


def _on_node(graph: Graph, words: list[str], tokens: Sequence[int]) -> Outcome | None:
    match words:
        case ["replace", "concept", "at", node, "with", concept]:
            return Outcome(edits.set_concept(graph, node, concept.removeprefix("!")), node)
        case ["rename", old, "to", new] | ["replace", "variable", "at", old, "with", new]:
            return Outcome(edits.rename_variable(graph, old, new), new)
        case ["delete", node] | ["delete", "top", "level", node]:
            return Outcome(edits.delete_node(graph, node))
        case ["delete", node, "alone"]:
            return Outcome(edits.delete_node(graph, node, alone=True))
        case ["move", node, "to", source, *role] if len(role) < 2:
            return Outcome(edits.move_node(graph, node, source, *role), node)
        case ["merge", gone, "into", kept]:
            return Outcome(edits.merge(graph, gone, kept), kept)
        case ["dereify", node]:
            return Outcome(dereify(graph, node))
        case ["negate", node]:
            return Outcome(entities.negate(graph, node, tokens), node)
        case ["name", node, *name] if name:
            return Outcome(entities.set_name(graph, node, _name_parts(name), tokens), node)
        case ["date", node, *date] if date:
            return Outcome(entities.set_date(graph, node, date), node)
    return None


def _on_edge(graph: Graph, words: list[str]) -> Outcome | None:
    if words[0] == "replace" and words[2:3] == ["at"]:
        words = [f"replace {words[1]}", *words[3:]]
    if len(words) < 3 or not words[2].startswith(":"):
        return None
    verb, source, role, *rest = words
    target = rest.pop(0) if len(rest) % 2 or rest[1:2] == ["to"] else None
    if target == "to":
        target, rest = None, ["to", *rest]
    index = find_edge(graph, source, role, target)
    match [verb, *rest]:
        case ["replace role", "with", new]:
            return Outcome(edits.set_role(graph, index, new), source)
        case [
            "replace string" | "replace number" | "replace value" | "replace target",
            "with",
            new,
        ]:
            new = entities.as_string(new) if verb == "replace string" else new
            return Outcome(edits.set_target(graph, index, new), source)
        case ["move", "to", new, *renamed] if len(renamed) < 2:
            return Outcome(edits.move_edge(graph, index, new, *renamed), new)
        case ["reify"]:
            return Outcome(*reify(graph, index))
        case ["delete" | "detach" | "invert" | "turn"]:
            return Outcome(_OF_EDGES[verb](graph, index), source)
    return None


_OF_EDGES = {
    "delete": edits.delete_edge,
    "detach": edits.detach,
    "invert": edits.invert_role,
    "turn": edits.turn_edge,
}


def find_edge(graph: Graph, source: str, role: str, target: str | None = None) -> int:
    """Find an edge as it is written, or else from its other end. Its target may be a concept."""
    edits.require(graph, source)
    concepts = graph.concepts
    ends = [
        (i, e.target) for i, e in enumerate(graph.edges) if (e.source, e.role) == (source, role)
    ]
    for index, edge in enumerate(() if ends else graph.edges):
        if (edge.target, invert(edge.role)) == (source, role):
            ends.append((index, edge.source))
    if target is None and len(ends) > 1:
        raise EditRefused(f"{source} has {role} more than once; say what it leads to as well.")
    exact = [index for index, end in ends if target in (None, end)]
    if found := exact or [index for index, end in ends if target == concepts.get(end)]:
        return found[0]
    raise EditRefused(f"The graph has no edge {source} {role} {target or ''}".rstrip() + ".")
