"""A grammar's embeddings, as plots, neighbours and the tables of the analogy test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tagstudio.analysis.embeddings import (
    COMMONEST,
    PUBLISHED,
    AnalogyTest,
    Embeddings,
    Plot,
    Ranking,
    Score,
)
from tagstudio.drawing import Ink, Measure, Scene
from tagstudio.drawing.listing import grid_scene, notes_scene, stacked
from tagstudio.formats import ReadOptions
from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import CO_ANCHOR, Supertag
from tagstudio.operations.catalogues import (
    is_model,
    load_catalogue,
    of_supertags,
    parser_of,
    parsers_of,
)
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress
from tagstudio.operations.sources import Report
from tagstudio.operations.tables import Cell
from tagstudio.tag.facets import resolve
from tagstudio.tag.transformations import TRANSFORMATIONS

LEARNER = "arc-eager"  # the parser that learns embeddings, and its bundled model
EVERY = "all"  # in place of one transformation
CONVENTIONS = (
    "Equations are a − a′ + b′ ≈ b, for two pairs of one transformation. Accuracy is in percent.",
    "“Excl.” leaves the three terms out of the ranking; the published figures keep them in.",
    "Those are for the Wall Street Journal and Chen's grammar, so they are not comparable.",
)
_COLUMNS = "Equations", "Accuracy", "Mean rank", "Excl. accuracy", "Excl. mean rank"
Rows = list[Sequence[Cell]]


class Answer(NamedTuple):
    terms: list[NamedTree]
    nearest: list[tuple[NamedTree, float]]  # with their cosines


class Tests(NamedTuple):
    kind: str  # of embeddings
    results: list[AnalogyTest]  # for the commonest supertags, and then for all if there are more


@dataclass(frozen=True)
class Space:
    """Embeddings with the grammar that names their supertags."""

    catalogue: Catalogue
    vectors: Embeddings
    is_learnt: bool

    @classmethod
    def learnt_by(cls, model: Path) -> Space:
        supertags, table = parser_of(model).supertag_vectors()
        return cls(of_supertags(supertags, model), Embeddings(supertags, table), True)

    @classmethod
    def of_properties(cls, catalogue: Catalogue) -> Space:
        supertags = [each for each in catalogue.supertags if each.kind != "name"]
        if not set(supertags) - {CO_ANCHOR}:
            raise TagStudioError("There are no elementary trees here to make embeddings from.")
        return cls(catalogue, Embeddings.of_properties(supertags), False)

    @property
    def kind(self) -> str:
        return "Learnt embeddings" if self.is_learnt else "Tree properties"

    @cached_property
    def trees(self) -> dict[Supertag, NamedTree]:
        """Where trees share a supertag, as some of XTAG's do, the first stands for it."""
        return {tree.supertag: tree for tree in self.catalogue.trees[::-1] if tree.supertag}

    def around(self, texts: Sequence[str], count: int = 10, exclude: bool = True) -> Answer:
        """Return the trees asked for, and those nearest to the one, or to A − B + C of three."""
        terms = [resolve(self.catalogue, text) for text in texts]
        if len(terms) == 1:
            found = self.vectors.neighbours(terms[0], count)
        else:
            found = self.vectors.analogy(terms[0], terms[1], terms[2], count, exclude)
        return Answer([self.trees[t] for t in terms], [(self.trees[t], cos) for t, cos in found])

    def equation(self, join: str | None, number: int) -> list[Supertag]:
        """Return the terms of an analogy between two pairs, of this transformation if possible."""
        pairs = self.vectors.pairs.get(join or "", [])
        pairs = pairs if len(pairs) > 1 else max(self.vectors.pairs.values(), key=len)
        if len(pairs) < 2:
            raise TagStudioError("No transformation relates two pairs of these supertags.")
        return [pairs[0].transformed, pairs[0].plain, pairs[1 + number % (len(pairs) - 1)].plain]

    def plot(
        self, commonest: int | None = COMMONEST, join: str | None = None, only_pairs: bool = False
    ) -> Plot:
        """Project the commonest supertags, or only those that a transformation joins."""
        if join not in (None, EVERY, *TRANSFORMATIONS):
            raise TagStudioError(f'"{join}" is not one of {", ".join([*TRANSFORMATIONS, EVERY])}.')
        table = self.vectors.commonest(commonest)
        pairs = [pair for name, its in table.pairs.items() if join in (name, EVERY) for pair in its]
        if only_pairs and pairs:
            table = table.only(supertag for pair in pairs for supertag in pair)
        joined = "" if not join else counted(len(pairs), "pair")
        joined += f": {join}" if join not in (None, EVERY) else ""
        return Plot(
            f"{self.kind} of {len(table):,} supertags",
            joined,
            [self.trees[supertag] for supertag in table.supertags],
            *table.projection(),
            [(table.row(plain), table.row(transformed)) for plain, transformed in pairs],
        )

    def tests(self, commonest: int = COMMONEST) -> Tests:
        counts = [commonest, *[None] * (len(self.vectors) > commonest)]
        return Tests(self.kind, [self.vectors.analogy_test(count) for count in counts])


def load_spaces(
    source: Path, name: str | None, options: ReadOptions, report: Report, progress: Progress
) -> list[Space]:
    """Return a source's learnt embeddings if it has any, and then those of tree properties."""
    if name is None and is_model(source) and LEARNER in parsers_of(source):
        learnt = Space.learnt_by(source)
        return [learnt, Space.of_properties(learnt.catalogue)]
    return [Space.of_properties(load_catalogue(source, name, options, report, progress))]


def tables(tests: Tests) -> Iterator[tuple[str, Rows]]:
    """Yield a summary beside the published figures, and then each test by transformation."""
    summary: Rows = [("", "Supertags", *_COLUMNS)]
    for test, scope in zip(tests.results, ["commonest", "all"][-len(tests.results) :], strict=True):
        summary.append((f"Ours, {scope}", test.supertags, *_cells(test.total)))
    for size, (equations, its) in PUBLISHED.items():
        summary.append(("Published (not comparable)", size, equations, *_figures(its), "–", "–"))
    yield tests.kind, summary
    for test in tests.results:
        rows = [(name, its.pairs, *_cells(its)) for name, its in test.transformations.items()]
        yield f"Among {test.supertags:,} supertags", [("Transformation", "Pairs", *_COLUMNS), *rows]


def _cells(score: Score) -> list[Cell]:
    if not (score.including and score.excluding):
        return [0, *"––––"]
    return [score.equations, *_figures(score.including), *_figures(score.excluding)]


def _figures(ranking: Ranking) -> tuple[float, float]:
    return round(ranking.accuracy, 2), round(ranking.mean_rank, 2)


def scores_scene(tests: Tests, measure: Measure) -> Scene:
    (title, summary), *details = tables(tests)
    published = dict.fromkeys(range(len(tests.results), len(summary)), Ink.MUTED)
    notes = notes_scene([" ".join(CONVENTIONS)], measure)
    parts = [grid_scene(summary, measure, title, inks=published), notes]
    parts += [grid_scene(rows, measure, title) for title, rows in details]
    return stacked(parts, measure)


def tests_json(tests: Tests) -> dict[str, Any]:
    def scored(test: AnalogyTest) -> dict[str, Any]:
        result = asdict(test)
        return {"supertags": test.supertags, **result.pop("total"), **result}

    return {"commonest": scored(tests.results[0]), "all": scored(tests.results[-1])}


def published_json() -> dict[str, Any]:
    figures = (
        {"supertags": size, "equations": equations, "including": asdict(ranking)}
        for size, (equations, ranking) in PUBLISHED.items()
    )
    return {"comparable": False, **dict(zip(("commonest", "all"), figures, strict=True))}
