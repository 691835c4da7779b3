"""The graph editor's questions to the `amr` parser, which runs in a background process."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.operations.drafting import project_drafter
from tagstudio.operations.parsing import Parsed, parse_project
from tagstudio.operations.progress import Progress
from tagstudio.plugin.graphs import GraphParser
from tagstudio.store import DocumentInfo, Project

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


@lru_cache(maxsize=1)
def _drafter(path: Path, words: tuple[str, ...]) -> GraphParser:
    """Look for newly accepted graphs once a sentence, not at every click."""
    return project_drafter(path)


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
    parser = project_drafter(path)
    graph = parser.parse(words).layers["graph"]
    assert isinstance(graph, Graph), "the amr parser makes graphs"
    return parser.model, graph


def draft_missing(path: Path, documents: Sequence[DocumentInfo], progress: Progress) -> Parsed:
    with Project.open(path) as project:
        ids = project.lacking("graph", documents)
    return parse_project(path, ids, project_drafter(path), progress) if ids else Parsed()
