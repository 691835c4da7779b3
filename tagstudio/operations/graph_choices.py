"""The graph editor's questions to the `amr` parser, which runs in a background process.

The window imports this module to name its tasks, so the parser is imported only inside them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.operations.parsing import Parsed, parse_project
from tagstudio.operations.progress import Progress
from tagstudio.store import DocumentInfo, Project

if TYPE_CHECKING:
    from tagstudio.plugin.graphs import GraphParser

_RANKED = 5


class Question(NamedTuple):
    """Asks about a node or a token, and about an edge. Any of the three may be missing."""

    words: tuple[str, ...]
    graph: Graph | None
    variable: str | None
    token: int | None
    edge: int | None


class Ranking(NamedTuple):
    """Alternatives with their probabilities, the best first."""

    concepts: Sequence[tuple[str, float]] = ()
    roles: Sequence[tuple[str, float]] = ()


def known_concepts() -> list[str]:
    from tagstudio.operations.drafting import common_concepts

    return common_concepts()


def _taught(path: Path) -> GraphParser:
    from tagstudio.operations.drafting import project_drafter

    return project_drafter(path)


@lru_cache(maxsize=1)
def _drafter(path: Path, words: tuple[str, ...]) -> GraphParser:
    """Look for newly accepted graphs once a sentence, not at every click."""
    return _taught(path)


def rank(path: Path, question: Question) -> Ranking:
    words, graph, variable, token, index = question
    parser = _drafter(path, words)
    if graph and variable and not token:
        nodes = parser.align(words, graph).instances
        tokens = next(aligned_tokens(each.alignment) for each in nodes if each.variable == variable)
        token = tokens[0] if tokens else None
    concepts = parser.rank_concepts(words, token, _RANKED) if token and token <= len(words) else []
    if graph is None or index is None:
        return Ranking(concepts)
    edge = graph.edges[index]
    return Ranking(concepts, parser.rank_roles(words, graph, edge.source, edge.target, _RANKED))


def draft(path: Path, words: Sequence[str]) -> tuple[str, Graph]:
    """Return the model's name, and its graph for a sentence."""
    parser = _taught(path)
    graph = parser.parse(words).layers["graph"]
    assert isinstance(graph, Graph), "the amr parser makes graphs"
    return parser.model, graph


def draft_missing(path: Path, documents: Sequence[DocumentInfo], progress: Progress) -> Parsed:
    with Project.open(path) as project:
        ids = project.lacking("graph", documents)
    return parse_project(path, ids, _taught(path), progress) if ids else Parsed()
