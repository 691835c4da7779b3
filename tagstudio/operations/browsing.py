"""What the Grammar workspace asks of its process, which holds grammars and counts."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar
from zlib import crc32

from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.errors import FormatError
from tagstudio.model.supertag import Supertag
from tagstudio.neural.models import MANIFEST
from tagstudio.operations import catalogues
from tagstudio.operations.examples import Example, example_of
from tagstudio.operations.grammar_files import (
    name_for,
    properties_beside,
    read_grammars,
    write_mica,
)
from tagstudio.operations.grammar_shelf import KEPT, keep
from tagstudio.operations.models import list_models
from tagstudio.operations.slicing import Step
from tagstudio.operations.supertag_cache import SupertagCache, stamp_of
from tagstudio.operations.tables import write_csv
from tagstudio.plugin.discovery import DEFAULT_PARSER
from tagstudio.store import Project
from tagstudio.tag import facets

if TYPE_CHECKING:  # it loads numpy, which the window must not wait for
    from tagstudio.operations.embedding import Space

Result = TypeVar("Result")
MOST_EXAMPLES, MOST_WORDS = 100, 500


class Source(NamedTuple):
    """A grammar to look at."""

    project: Path
    kind: Literal["project", "model", "learnt", "imported"] = "project"
    name: str = ""
    edition: int = 0  # tells it from an earlier one of the same name

    @property
    def title(self) -> str:
        return {
            "project": "This project",
            "imported": f"Imported: {self.name}",
        }.get(self.kind, f"Model: {Path(self.name).name}")


@dataclass(frozen=True, slots=True)
class Listing:
    trees: list[NamedTree]
    groups: list[tuple[str, int, int]]
    value: str | None  # of the group that is listed
    matches: int  # in every group
    total: int


@dataclass(frozen=True, slots=True)
class Uses:
    words: list[tuple[str, int]]  # the commonest
    word_types: int
    tokens: int  # in the project
    examples: list[Example]


class Census:
    """Which words of a project have which supertags. A recount derives only what has changed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.words: dict[Supertag, Counter[str]] = defaultdict(Counter)
        self._numbers: dict[tuple[Supertag, str], int] = {}
        self._uses: list[tuple[Supertag, str]] = []
        self._sentences: dict[str, tuple[str, array[int]]] = {}  # a stamp, and its tokens' uses
        self._homes: dict[Supertag, dict[str, None]] = defaultdict(dict)
        self._catalogue: Catalogue | None = None

    def count(self) -> Iterator[Step]:
        gone, cache = set(self._sentences), None
        with Project.open(self._path) as project:
            for found in project.stream("syntax", best=True):
                key, stamp = found.sentence_id, stamp_of(found)
                gone.discard(key)
                if key not in self._sentences or self._sentences[key][0] != stamp:
                    cache = cache or SupertagCache(project)
                    supertags = cache.supertags(found, stamp)
                    self._remove(key)
                    self._add(key, stamp, list(zip(supertags, found.words, strict=False)))
                yield Step(found.number)
        for key in gone:
            self._remove(key)
        if cache:
            cache.save({stamp for stamp, _ in self._sentences.values()})

    def _add(self, sentence: str, stamp: str, uses: Sequence[tuple[Supertag, str]]) -> None:
        for use in uses:
            if self._numbers.setdefault(use, len(self._uses)) == len(self._uses):
                self._uses.append(use)
            self.words[use[0]][use[1]] += 1
            self._homes[use[0]][sentence] = None
        self._sentences[sentence] = stamp, array("I", map(self._numbers.__getitem__, uses))
        self._catalogue = None

    def _remove(self, sentence: str) -> None:
        for number in self._sentences.pop(sentence, ("", ()))[1]:
            supertag, word = self._uses[number]
            self.words[supertag][word] -= 1
            self._homes[supertag].pop(sentence, None)
            self._catalogue = None

    @property
    def catalogue(self) -> Catalogue:
        self._catalogue = self._catalogue or catalogues.of_counts(self.words)
        return self._catalogue

    def examples(self, supertag: Supertag | None, word: str | None) -> list[Example]:
        places = (
            (sentence, index)
            for sentence in (self._homes.get(supertag, ()) if supertag else ())
            for index, number in enumerate(self._sentences[sentence][1])
            if self._uses[number][0] == supertag and word in (None, self._uses[number][1])
        )
        first = list(islice(places, MOST_EXAMPLES))
        with Project.open(self._path) as project:
            views = {view.id: view for view in project.views(list(dict(first)))}
        return [
            example_of(view, index)
            for sentence, index in first
            if (view := views.get(sentence))
            and view.sentence.syntax
            and index < len(view.bare.words)
        ]


_census = lru_cache(maxsize=1)(Census)


def count(project: Path) -> Iterator[Step]:
    return _census(project).count()


def sources(project: Path) -> list[Source]:
    """List the grammars at hand. A model that has learnt embeddings is listed twice."""
    from tagstudio.operations.embedding import LEARNER

    cards = [card for card in list_models() if not (card.problem or card.is_unfinished)]
    models = [
        (card, Source(project, "model", card.location, (card.folder / MANIFEST).stat().st_mtime_ns))
        for card in cards
    ]
    return [
        *(source._replace(kind="learnt") for card, source in models if LEARNER in card.parsers),
        Source(project),
        *_imported(project).values(),
        *(source for card, source in models if {DEFAULT_PARSER, LEARNER} & {*card.parsers}),
    ]


def _imported(project: Path) -> dict[str, Source]:
    with Project.open(project) as opened:
        texts = {name: opened.resource(KEPT, name) or "" for name in opened.resource_names(KEPT)}
    return {
        name: Source(project, "imported", name, crc32(text.encode()))
        for name, text in texts.items()
    }


def catalogue_of(source: Source) -> Catalogue:
    return _census(source.project).catalogue if source.kind == "project" else _loaded(source)


@lru_cache(maxsize=3)
def _loaded(source: Source) -> Catalogue:
    if source.kind == "imported":
        return catalogues.load_catalogue(source.project, source.name)
    return catalogues.load_catalogue(Path(source.name))


def _with_words(source: Source) -> Catalogue:
    """Lend the project's words to a grammar that has no lexicon."""
    catalogue, words = catalogue_of(source), _census(source.project).words
    if catalogue.lexicon:
        return catalogue
    used = ((tree.name, words[tree.supertag]) for tree in catalogue.trees if tree.supertag in words)
    return replace(catalogue, lexicon={name: +counts for name, counts in used})


def browse(source: Source, search: str, facet: str, value: str | None, order: str) -> Listing:
    catalogue = _with_words(source)
    found = facets.select(catalogue, search)
    groups = facets.groups(found, facet)
    value = value if any(value == group[0] for group in groups) else None
    trees = [tree for tree in found if value is None or value in facets.values_of(tree, facet)]
    return Listing(facets.ORDERS[order](trees), groups, value, len(found), len(catalogue.trees))


def uses(source: Source, tree: NamedTree, word: str | None) -> Uses:
    """Return a tree's words, which are the project's if its grammar has none, and its examples."""
    census = _census(source.project)
    here = +census.words.get(tree.supertag or Supertag(), Counter())
    own = catalogue_of(source).words(tree) if source.kind == "imported" else []
    words = own or here.most_common()
    return Uses(words[:MOST_WORDS], len(words), here.total(), census.examples(tree.supertag, word))


def import_files(project: Path, files: Sequence[Path]) -> tuple[Source, int, list[FormatError]]:
    problems: list[FormatError] = []
    catalogue = read_grammars(files, None, problems.append)
    name = keep(project, name_for(files), catalogue)
    return _imported(project)[name], len(catalogue.trees), problems


def export(source: Source, trees: Sequence[NamedTree], out: Path) -> str:
    """Write a table, or else MICA's format, and say what was done."""
    if out.suffix.lower() != ".csv":
        return write_mica(trees, out, properties_beside(out))
    write_csv(out, catalogues.listing(_with_words(source), trees))
    return f"Wrote {out}"


_space: tuple[Source, Space] | None = None


def in_space(source: Source, work: Callable[[Space], Result]) -> Result:
    from tagstudio.operations.embedding import Space

    global _space
    catalogue = None if source.kind == "learnt" else catalogue_of(source)
    if not (_space and _space[0] == source and (not catalogue or _space[1].catalogue is catalogue)):
        made = Space.of_properties(catalogue) if catalogue else Space.learnt_by(Path(source.name))
        _space = source, made
    return work(_space[1])
