"""The Python interface to grammars and their embeddings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path

from tagstudio import drawing
from tagstudio.addresses import locate
from tagstudio.analysis.embeddings import COMMONEST, AnalogyTest, Plot, Vectors
from tagstudio.drawing.catalogue import named_tree_scene, sheet_scene
from tagstudio.drawing.embeddings import plot_scene
from tagstudio.formats import ReadOptions
from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.supertag import Supertag
from tagstudio.operations import catalogues, embedding, grammar_files
from tagstudio.tag import facets
from tagstudio.tag.transformations import Pair

_DRAWN = 60  # trees, in a notebook


@dataclass(frozen=True, repr=False)
class ElementaryTree:
    _tree: NamedTree
    name: str
    supertag: str
    frequency: int  # 0 where it is not known, as for the words
    family: str
    features: list[str]
    properties: dict[str, str]
    words: dict[str, int]
    examples: list[str]
    comment: str
    equations: str

    def __repr__(self) -> str:
        return f"<ElementaryTree {self.name} {self.supertag}>"

    def _repr_svg_(self) -> str:
        return drawing.to_svg(named_tree_scene(self._tree))


@dataclass(frozen=True, repr=False)
class Grammar:
    """Trees, commonest first. Index it by position or by name."""

    _catalogue: Catalogue

    def __repr__(self) -> str:
        return f"<Grammar of {len(self):,} trees>"

    def __len__(self) -> int:
        return len(self._catalogue.trees)

    def __iter__(self) -> Iterator[ElementaryTree]:
        return map(self._described, self._catalogue.trees)

    def __getitem__(self, key: int | str) -> ElementaryTree:
        trees = self._catalogue.trees
        tree = {each.name: each for each in trees}[key] if isinstance(key, str) else trees[key]
        return self._described(tree)

    def _described(self, tree: NamedTree) -> ElementaryTree:
        return ElementaryTree(tree, **catalogues.described(self._catalogue, tree, None))

    def find(self, search: str) -> Grammar:
        """Return the trees that a search of the window's would."""
        trees = tuple(facets.select(self._catalogue, search))
        return Grammar(replace(self._catalogue, trees=trees))

    def count_by(self, property: str) -> dict[str, int]:
        return {value: trees for value, trees, _ in facets.groups(self._catalogue.trees, property)}

    def write(self, out: str | PathLike[str]) -> None:
        """Write MICA's format, and the tree properties beside it."""
        beside = grammar_files.properties_beside(Path(out))
        grammar_files.write_mica(self._catalogue.trees, Path(out), beside)

    def keep_in(self, project: str | PathLike[str], name: str) -> str:
        """Import it into a project, and return the name that it has there."""
        from tagstudio.operations.grammar_shelf import keep  # it loads SQLAlchemy

        return keep(locate(fspath(project)), name, self._catalogue)

    def embeddings(self) -> Embeddings:
        """Return vectors made of the trees' properties."""
        return Embeddings(embedding.Space.of_properties(self._catalogue))

    def _repr_svg_(self) -> str:
        return drawing.to_svg(sheet_scene(self._catalogue.trees[:_DRAWN]))


@dataclass(frozen=True, repr=False)
class Figure:
    """A plot, which a notebook shows. `str(figure)` is SVG."""

    plot: Plot

    def __str__(self) -> str:
        return drawing.to_svg(plot_scene(self.plot, drawing.estimate_width))

    _repr_svg_ = __str__


class Embeddings:
    """Supertags' vectors. A supertag may be written out, named, or given as a search."""

    def __init__(self, space: embedding.Space) -> None:
        self._space = space
        self.supertags: Sequence[Supertag] = space.vectors.supertags
        self.vectors: Vectors = space.vectors.vectors

    def neighbours(self, supertag: str, count: int = 10) -> list[tuple[str, float]]:
        return _plain(self._space.around([supertag], count))

    def analogy(
        self, a: str, minus: str, plus: str, count: int = 10, exclude: bool = True
    ) -> list[tuple[str, float]]:
        """Return the supertags nearest to a − minus + plus, without those three if `exclude`."""
        return _plain(self._space.around([a, minus, plus], count, exclude))

    def pairs(self, commonest: int | None = COMMONEST) -> dict[str, list[Pair]]:
        return self._space.vectors.commonest(commonest).pairs

    def analogy_test(self, commonest: int | None = COMMONEST) -> AnalogyTest:
        return self._space.vectors.analogy_test(commonest)

    def plot(
        self, commonest: int | None = COMMONEST, join: str | None = None, only_pairs: bool = False
    ) -> Figure:
        return Figure(self._space.plot(commonest, join, only_pairs))


def load_grammar(
    source: str | PathLike[str], name: str | None = None, *, encoding: str | None = None
) -> Grammar:
    """Load a treebank's, project's, model's or file's grammar, or one that a project imported."""
    options = ReadOptions(None, encoding)
    return Grammar(catalogues.load_catalogue(locate(fspath(source)), name, options))


def load_embeddings(model: str | PathLike[str] = embedding.LEARNER) -> Embeddings:
    """Load the supertag embeddings that an arc-eager model has learnt."""
    return Embeddings(embedding.Space.learnt_by(Path(model)))


def _plain(answer: embedding.Answer) -> list[tuple[str, float]]:
    return [(tree.notation, cosine) for tree, cosine in answer.nearest]
