"""For plugins that draft meaning graphs: the values, the aligner, and what an editor may ask."""

from abc import abstractmethod
from collections.abc import Sequence

from tagstudio.amr.alignment import Aligner
from tagstudio.amr.entities import as_string
from tagstudio.amr.nesting import fresh_variable, nested
from tagstudio.amr.spelling import cardinal, likeness, month, ordinal, stem_of
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import (
    Edge,
    Graph,
    Instance,
    aligned_tokens,
    alignment_of,
    invert,
    is_inverse,
)
from tagstudio.model.sentence import Sentence
from tagstudio.plugin.interface import Parser

__all__ = [
    "Aligner",
    "Edge",
    "EditRefused",
    "Graph",
    "GraphParser",
    "Instance",
    "aligned_tokens",
    "alignment_of",
    "as_string",
    "cardinal",
    "fresh_variable",
    "invert",
    "is_inverse",
    "likeness",
    "month",
    "nested",
    "ordinal",
    "stem_of",
]


class GraphParser(Parser):
    """A parser whose graphs are connected and aligned. Rankings come with probabilities."""

    @abstractmethod
    def rank_graphs(self, words: Sequence[str], count: int) -> list[tuple[Graph, float]]:
        """Return distinct graphs, the best first."""

    @abstractmethod
    def rank_concepts(
        self, words: Sequence[str], token: int, count: int
    ) -> list[tuple[str, float]]:
        """Return the likeliest concepts for a word, counted from 1."""

    @abstractmethod
    def rank_roles(
        self, words: Sequence[str], graph: Graph, source: str, target: str, count: int
    ) -> list[tuple[str, float]]:
        """Return the likeliest roles, as written from a variable to another or to a constant."""

    @abstractmethod
    def align(self, words: Sequence[str], graph: Graph) -> Graph:
        """Give a word to every node and constant that has none."""

    @abstractmethod
    def learn_graphs(self, sentences: Sequence[Sentence]) -> None:
        """Adapt to these graphs: all that there are to learn from, not only the new ones."""
