"""PENMAN notation for one graph.

(w / want-01~e.2
      :ARG0 (d / dog)
      :ARG1 (b / bark-01 :ARG0 d))
"""

import logging
import re
from collections import Counter
from pathlib import Path
from typing import Any

import penman

from tagstudio.formats.records import Passage, Unwritable, quoted
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.limits import MAX_DEPTH, MAX_GRAPH_EDGES, MAX_GRAPH_NODES, MAX_RECORD_BYTES

# The library would log a missing concept or target; we report those as errors.
logging.getLogger("penman").addHandler(logging.NullHandler())

STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
SYMBOL = r'[^\s"()/:~#][^\s"()/:~]*'
ALIGNMENT = r"~(?:[a-z]\.?)?\d+(?:,\d+)*"
COMMENT = r"(?<!\S)#[^\n]*"
_PIECE = re.compile(rf"{STRING}|{COMMENT}|[()]|[^\S \t\n]")
_ALIGNED = re.compile(f"(.*?)({ALIGNMENT})?", re.DOTALL)
LIKE_VARIABLE = re.compile(r"(?:s\d+)?[a-z]\d*")

Node = tuple[str, list[tuple[str, Any]]]  # the library's: a variable and its branches


class GraphError(FormatError):
    """A mistake in PENMAN text, with its place for an editor to mark."""

    offset = 0


def parse_graph(
    text: str, path: Path | str = "graph", first_line: int = 1, pieces: bool = False
) -> Graph:
    """Return the one graph in some text, or raise FormatError. Loose `pieces` may follow it."""
    passage = Passage(re.sub(r"\r\n?", "\n", text), path, first_line)
    if len(text) > MAX_RECORD_BYTES:
        raise passage.error("the graph is longer than 1 MB.")
    return read_graph(passage, pieces)


def read_graph(passage: Passage, pieces: bool = False) -> Graph:
    text = _PIECE.sub(_blank_out, passage.text)
    _check_brackets(text, passage, pieces)
    # Given a string, the library would also break lines at U+0085 and U+2028.
    lines = text.split("\n")
    try:
        tops = [tree.node for tree in penman.iterparse(lines)]
    except penman.DecodeError as error:
        row, column = (error.lineno or 1) - 1, error.offset or 0
        found = quoted((error.text or "")[column:])
        offset = sum(len(line) + 1 for line in lines[:row]) + column
        raise _mistake(passage, f"cannot read the graph at {found}.", offset) from None
    graph = _build(tops, text, passage)
    if len(graph.instances) + sum(edge.constant for edge in graph.edges) > MAX_GRAPH_NODES:
        raise passage.error(f"the graph has more than {MAX_GRAPH_NODES:,} nodes.")
    if len(graph.edges) > MAX_GRAPH_EDGES:
        raise passage.error(f"the graph has more than {MAX_GRAPH_EDGES:,} edges.")
    _warn(graph, passage)
    return graph


def _mistake(passage: Passage, cause: str, offset: int) -> GraphError:
    error = GraphError(passage.path, passage.line + passage.row_at(offset), cause)
    error.offset = offset
    return error


def _blank_out(piece: re.Match[str]) -> str:
    """Turn comments, and the no-break spaces of a pasted graph, into plain spaces."""
    return piece[0] if piece[0][0] in '"()' else " " * len(piece[0])


def _check_brackets(text: str, passage: Passage, pieces: bool) -> None:
    """Refuse what the library would overlook or choke on."""
    start = len(text) - len(text.lstrip()) if text.strip() else 0
    if not text.startswith("(", start):
        found = quoted(text[start:]) if text.strip() else "nothing"
        raise _mistake(passage, f"expected a graph such as (d / dog), but found {found}.", start)
    depth = nodes = 0
    for piece in _PIECE.finditer(text):
        depth += (piece[0] == "(") - (piece[0] == ")")
        nodes += piece[0] == "("
        if depth > MAX_DEPTH:
            raise _mistake(passage, f"the graph is nested more than {MAX_DEPTH} deep.", start)
        if nodes > MAX_GRAPH_NODES:
            raise _mistake(passage, f"the graph has more than {MAX_GRAPH_NODES:,} nodes.", start)
        if not depth:
            if not (rest := text[piece.end() :].lstrip()):
                return
            if not (pieces and rest[0] == "("):
                cause = f"a bracket closes the graph before {quoted(rest.rstrip())}."
                raise _mistake(passage, cause, piece.start())
            start = len(text) - len(rest)
    brackets = "1 bracket is" if depth == 1 else f"{depth} brackets are"
    raise _mistake(passage, f"{brackets} unclosed in the graph that starts here.", start)


def _build(tops: list[Node], text: str, passage: Passage) -> Graph:
    openings = [piece.start() for piece in _PIECE.finditer(text) if piece[0] == "("]
    instances: list[Instance] = []
    defined: dict[str, int] = {}
    branches: list[tuple[str, str, Any]] = []

    def visit(node: Node) -> None:
        variable, below = node
        at = openings[len(instances)]
        if not below or below[0][0] != "/" or not below[0][1]:
            raise _mistake(passage, "a node needs a variable and a concept, as in (d / dog).", at)
        if variable in defined:
            first = passage.line + passage.row_at(defined[variable])
            cause = f"variable {quoted(variable)} is defined twice (first on line {first})"
            raise _mistake(passage, f"{cause}; rename one.", at)
        defined[variable] = at
        instances.append(Instance(variable, *_unalign(below[0][1])))
        for role, target in below[1:]:
            if target is None:
                raise _mistake(passage, f"the role {role} of {quoted(variable)} leads nowhere.", at)
            branches.append((variable, role, target))
            if not isinstance(target, str):
                visit(target)

    for top in tops:
        visit(top)
    edges = []
    for source, written, target in branches:
        role, role_alignment = _unalign(written)
        nested = not isinstance(target, str)
        name, alignment = (target[0], "") if nested else _unalign(target)
        edges.append(
            Edge(source, role, name, name not in defined, nested, role_alignment, alignment)
        )
    return Graph(tuple(instances), tuple(edges))


def _unalign(written: str) -> tuple[str, str]:
    match = _ALIGNED.fullmatch(written) if "~" in written else None
    return (match[1], match[2] or "") if match else (written, "")


def _warn(graph: Graph, passage: Passage) -> None:
    for triple, count in Counter(graph.triples()).items():
        if count > 1:
            passage.warn(f"the edge {quoted(' '.join(triple))} is repeated.")
    for edge in graph.edges:
        if edge.constant and LIKE_VARIABLE.fullmatch(edge.target):
            passage.warn(f'"{edge.target}" is not defined, so it is read as a constant.')
    if cycle := graph.cycle():
        passage.warn(f"the graph is cyclic: {' -> '.join(cycle)}.")


def is_aligned(graph: Graph) -> bool:
    return any(instance.alignment for instance in graph.instances) or any(
        edge.role_alignment or edge.target_alignment for edge in graph.edges
    )


def format_graph(
    graph: Graph, indent: int | None = 6, compact: bool = False, pieces: bool = False
) -> str:
    """Write a graph with its own nesting; on one line if `indent` is None.

    A `compact` node has its first constants on its own line. No file can hold loose `pieces`,
    so unless they are asked for they make the graph Unwritable.
    """
    waiting = {instance.variable: instance for instance in graph.instances}
    placed = {edge.target for edge in graph.edges if edge.defines}
    outgoing: dict[str, list[Edge]] = {}
    for edge in graph.edges:
        outgoing.setdefault(edge.source, []).append(edge)

    def node(variable: str, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise Unwritable(f"its graph is nested more than {MAX_DEPTH} deep.")
        instance = waiting.pop(variable)
        branches: list[tuple[str, Any]] = [("/", instance.concept + instance.alignment)]
        for edge in outgoing.get(variable, ()):
            target: Node | str = edge.target + edge.target_alignment
            here = edge.defines or edge.target not in placed
            if here and not edge.constant and edge.target in waiting:
                target = node(edge.target, depth + 1)
            branches.append((edge.role + edge.role_alignment, target))
        return variable, branches

    tops = [node(graph.top, 1)]
    while pieces and waiting:
        tops.append(node(next(iter(waiting)), 1))
    if waiting:
        loose = quoted(next(iter(waiting)))
        raise Unwritable(f"no edge leads from the top of its graph to {loose}.")
    trees = map(penman.Tree, tops)
    return "\n\n".join(penman.format(tree, indent=indent, compact=compact) for tree in trees)
