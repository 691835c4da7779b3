"""PENMAN notation for one graph.

(w / want-01~e.2
      :ARG0 (d / dog)
      :ARG1 (b / bark-01 :ARG0 d))
"""

import logging
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import penman

from tagstudio.formats.records import Passage, Unwritable, quoted
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.limits import MAX_DEPTH, MAX_GRAPH_NODES, MAX_RECORD_BYTES

# The library would log a missing concept or target; we report those as errors.
logging.getLogger("penman").addHandler(logging.NullHandler())

STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
COMMENT = r"(?<!\S)#[^\n]*"
_PIECE = re.compile(rf"{STRING}|{COMMENT}|[()]|[^\S \t\n]")
_ALIGNED = re.compile(r"(.*?)(~(?:[a-z]\.?)?\d+(?:,\d+)*)?", re.DOTALL)
_LIKE_VARIABLE = re.compile(r"[a-z]\d*")

Node = tuple[str, list[tuple[str, Any]]]  # the library's: a variable and its branches


def parse_graph(text: str, path: Path | str = "graph", first_line: int = 1) -> Graph:
    """Return the one graph in some text, or raise FormatError."""
    passage = Passage(re.sub(r"\r\n?", "\n", text), path, first_line)
    if len(text) > MAX_RECORD_BYTES:
        raise passage.error("the graph is longer than 1 MB.")
    return read_graph(passage)


def read_graph(passage: Passage) -> Graph:
    text = _PIECE.sub(_blank_out, passage.text)
    _check_brackets(text, passage)
    try:
        # Given a string, the library would also break lines at U+0085 and U+2028.
        top = next(penman.iterparse(text.split("\n"))).node
    except penman.DecodeError as error:
        found = quoted((error.text or "")[error.offset or 0 :])
        raise passage.error(f"cannot read the graph at {found}.", (error.lineno or 1) - 1) from None
    graph = _build(top, text, passage)
    if len(graph.instances) + sum(edge.constant for edge in graph.edges) > MAX_GRAPH_NODES:
        raise passage.error(f"the graph has more than {MAX_GRAPH_NODES:,} nodes.")
    _warn(graph, passage)
    return graph


def _blank_out(piece: re.Match[str]) -> str:
    """Turn comments, and the no-break spaces of a pasted graph, into plain spaces."""
    return piece[0] if piece[0][0] in '"()' else " " * len(piece[0])


def _check_brackets(text: str, passage: Passage) -> None:
    """Refuse what the library would overlook or choke on."""
    start = len(text) - len(text.lstrip())
    first = passage.row_at(start) if text.strip() else 0
    if not text.startswith("(", start):
        found = quoted(text[start:]) if text.strip() else "nothing"
        raise passage.error(f"expected a graph such as (d / dog), but found {found}.", first)
    depth = nodes = 0
    for piece in _PIECE.finditer(text):
        depth += (piece[0] == "(") - (piece[0] == ")")
        nodes += piece[0] == "("
        if depth > MAX_DEPTH:
            raise passage.error(f"the graph is nested more than {MAX_DEPTH} deep.", first)
        if nodes > MAX_GRAPH_NODES:
            raise passage.error(f"the graph has more than {MAX_GRAPH_NODES:,} nodes.", first)
        if not depth:
            if rest := text[piece.end() :].strip():
                cause = f"a bracket closes the graph before {quoted(rest)}."
                raise passage.error(cause, passage.row_at(piece.start()))
            return
    brackets = "1 bracket is" if depth == 1 else f"{depth} brackets are"
    raise passage.error(f"{brackets} unclosed in the graph that starts here.", first)


def _build(top: Node, text: str, passage: Passage) -> Graph:
    rows = [passage.row_at(piece.start()) for piece in _PIECE.finditer(text) if piece[0] == "("]
    instances: list[Instance] = []
    defined: dict[str, int] = {}
    branches: list[tuple[str, str, Any]] = []

    def visit(node: Node) -> None:
        variable, below = node
        row = rows[len(instances)]
        if not below or below[0][0] != "/" or not below[0][1]:
            raise passage.error("a node needs a variable and a concept, as in (d / dog).", row)
        if variable in defined:
            first = passage.line + defined[variable]
            cause = f"variable {quoted(variable)} is defined twice (first on line {first})"
            raise passage.error(f"{cause}; rename one.", row)
        defined[variable] = row
        instances.append(Instance(variable, *_unalign(below[0][1])))
        for role, target in below[1:]:
            if target is None:
                raise passage.error(f"the role {role} of {quoted(variable)} leads nowhere.", row)
            branches.append((variable, role, target))
            if not isinstance(target, str):
                visit(target)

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
    triples = graph.triples()
    for triple, count in Counter(triples).items():
        if count > 1:
            passage.warn(f"the edge {quoted(' '.join(triple))} is repeated.")
    order: TopologicalSorter[str] = TopologicalSorter()
    for edge, (source, _, target) in zip(graph.edges, triples, strict=True):
        if not edge.constant:
            order.add(target, source)
        elif _LIKE_VARIABLE.fullmatch(edge.target):
            passage.warn(f'"{edge.target}" is not defined, so it is read as a constant.')
    try:
        order.prepare()
    except CycleError as error:
        passage.warn(f"the graph is cyclic: {' -> '.join(error.args[1])}.")


def is_aligned(graph: Graph) -> bool:
    return any(instance.alignment for instance in graph.instances) or any(
        edge.role_alignment or edge.target_alignment for edge in graph.edges
    )


def format_graph(graph: Graph, indent: int | None = 6) -> str:
    """Write a graph with its own nesting; on one line if `indent` is None."""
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

    top = node(graph.top, 1)
    if waiting:
        raise Unwritable(f"no edge leads from the top of its graph to {quoted(min(waiting))}.")
    return str(penman.format(penman.Tree(top), indent=indent))
