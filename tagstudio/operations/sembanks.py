"""A project as a sembank. The graph editor asks in a background process, which keeps the index."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tagstudio.amr.sembank import Sembank, Usage
from tagstudio.amr.spelling import forms_of
from tagstudio.amr.words import Part, guess_words
from tagstudio.model.graph import Graph
from tagstudio.store import Project
from tagstudio.store.views import HUMAN_KINDS, Kind, Mark

_EXAMPLES = 8
_GOLD: tuple[Kind, ...] = ("imported", *HUMAN_KINDS)


class Example(NamedTuple):
    number: int
    text: str
    graph: Graph


class Reading(NamedTuple):
    """What a sentence's spelling suggests."""

    stems: list[frozenset[str]]  # of each word
    guessed: dict[Part, int]


def read_words(words: Sequence[str], graph: Graph | None) -> Reading:
    stems = [forms_of(word.lower()) for word in words]
    return Reading(stems, guess_words(graph, words) if graph else {})


@dataclass
class _Index:
    sembank: Sembank = field(default_factory=Sembank)
    read_at: float = 0.0
    mark: Mark | None = None

    def catch_up(self, project: Project) -> None:
        """Read only the sentences that were edited, unless many have been loaded."""
        news = project.news(self.mark)
        if self.mark is None or any(entry.action == "load" for entry in news.entries):
            since, self.read_at = self.read_at, time.time() - 1  # a write may be under way
            for found in project.stream("graph", kinds=_GOLD, since=since, best=True):
                self.sembank.put(found.sentence_id, found.words, found.sentence.graph)
        for view in project.views(list(news.sentence_ids)):
            is_gold = "graph" in view.shown and view.shown["graph"].kind in _GOLD
            self.sembank.put(view.id, view.bare.words, view.sentence.graph if is_gold else None)
        self.mark = news.mark


@lru_cache(maxsize=1)
def _index(path: Path, documents: tuple[str, ...]) -> _Index:
    """Begin anew for another project, and when documents come or go."""
    return _Index()


def consult(path: Path, sentence_id: str, words: Sequence[str]) -> tuple[list[Example], Usage]:
    """Return the annotated sentences most like one, and how the project uses concepts and roles.

    A parser's drafts teach nothing until they are accepted.
    """
    with Project.open(path) as project:
        index = _index(path, tuple(document.id for document in project.documents()))
        index.catch_up(project)
        names = [
            name for name in index.sembank.similar(words, 2 * _EXAMPLES) if name != sentence_id
        ]
        views = {view.id: view for view in project.views(names)}
    examples = [
        Example(view.number, str(view.bare), view.sentence.graph)
        for view in map(views.get, names)
        if view and view.sentence.graph and view.shown["graph"].kind != "proposed"
    ]
    return examples[:_EXAMPLES], index.sembank.usage
