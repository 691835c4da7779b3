"""For plugins that parse dependencies: what an editor may ask of them."""

from abc import abstractmethod
from collections.abc import Sequence

from tagstudio.model.dependencies import Dependencies, with_arcs
from tagstudio.model.syntax import Pin
from tagstudio.model.tree import Tree
from tagstudio.plugin.interface import Parser
from tagstudio.tag.spanning import Contraction, arc_probabilities, best_trees, contractions

__all__ = [
    "Contraction",
    "DependencyParser",
    "arc_probabilities",
    "best_trees",
    "contractions",
    "with_arcs",
]


class DependencyParser(Parser):
    """A parser that honours pins on heads and relations, or raises PinConflict."""

    @abstractmethod
    def repair_dependencies(self, dependencies: Dependencies, minimal: bool) -> Dependencies:
        """Change heads and relations to honour the pins: as few as possible, or for the best."""

    @abstractmethod
    def rank_heads(
        self, words: Sequence[str], pins: Sequence[Pin], count: int
    ) -> list[list[tuple[int, str, float]]]:
        """Return each word's likeliest heads, each with its relation and its probability."""

    @abstractmethod
    def parse_within(
        self, words: Sequence[str], tree: Tree, pins: Sequence[Pin] = ()
    ) -> Dependencies:
        """Parse with the tree's tags, so that one arc at most enters each of its phrases."""
