"""Going through one layer of a file or a project, for searches and checks."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tagstudio.formats import ReadOptions, read_document
from tagstudio.formats.values import encode_layer
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue, Sentence
from tagstudio.operations.files import is_project
from tagstudio.operations.sources import Report, refuse
from tagstudio.tag import HeadRules, default_rules

if TYPE_CHECKING:
    from tagstudio.store import Analysis, Project, SentenceView

IMPORTED = "imported"  # stands for the author of what was imported
_SAMPLE = 20  # sentences; enough to see which layers a document has


class Origin(NamedTuple):
    """The very analysis of a project that something was found in."""

    sentence: str
    analysis: str = ""
    version: int = 0

    def within(self, view: SentenceView) -> Analysis | None:
        """Return the analysis, unless it has changed since."""
        return next((a for a in view.analyses if (a.id, a.version) == self[1:]), None)


class Entry(NamedTuple):
    """A file's entry has its `sentence`, and a project's its `analysis`."""

    number: int
    words: tuple[str, ...]
    sentence: Sentence | None
    analysis: Analysis | None = None
    origin: Origin | None = None
    line: int = 0

    def value(self, layer: Layer) -> LayerValue:
        if self.analysis:
            return self.analysis.value
        assert self.sentence, "an entry has one or the other"
        return self.sentence.layers[layer]

    def stored(self, layer: Layer) -> Any:
        if self.analysis:
            return json.loads(self.analysis.encoded)
        return encode_layer(layer, self.value(layer))


class FileCorpus:
    project, size = None, None

    def __init__(self, path: Path, options: ReadOptions, report: Report) -> None:
        self.path, self.rules, self._report = path, default_rules(), report
        self.options = options
        document = read_document(path, options)
        self.format, self._opening = document.layout.format, list(islice(document.records, _SAMPLE))
        self._records = chain(self._opening, document.records)

    def layers(self) -> set[Layer]:
        return {layer for r in self._opening if r.sentence for layer in r.sentence.layers}

    def entries(
        self, layer: Layer | None, status: str | None = None, author: str | None = None, **_: object
    ) -> Iterator[Entry]:
        """The file can be gone through once."""
        if status or author:
            raise TagStudioError(f"{self.path}: only a project has statuses and authors.")
        for number, record in zip(count(1), self._records):
            if record.problem:
                self._report(record.problem)
            elif (sentence := record.sentence) and (layer is None or layer in sentence.layers):
                yield Entry(number, sentence.words, sentence, line=record.line)

    def analyses(self) -> Iterator[tuple[Layer, Entry]]:
        for entry in self.entries(None):
            yield from ((layer, entry) for layer in cast(Sentence, entry.sentence).layers)


class ProjectCorpus:
    def __init__(self, project: Project) -> None:
        self.project, self.path, self._documents = project, project.path, project.documents()
        self.size = sum(document.size for document in self._documents)
        self.format = next((document.layout.format for document in self._documents), None)

    @property
    def rules(self) -> HeadRules:
        return self.project.rules

    def layers(self) -> set[Layer]:
        starts = {each.layout.format: each.first for each in self._documents[::-1]}.values()
        rows = (self.project.rows(first - 1, _SAMPLE) for first in starts)
        return {layer for row in chain.from_iterable(rows) for layer in row.layers}

    def entries(
        self,
        layer: Layer | None,
        status: str | None = None,
        author: str | None = None,
        containing: Sequence[str] = (),
        whole: bool = False,
    ) -> Iterator[Entry]:
        """Yield the analyses shown, or an author's. Some that lack `containing` may be left out.

        With `whole`, entries have their sentence, which takes longer.
        """
        if not (layer or whole or status or author):
            for number, id, words in self.project.stream_words(containing):
                yield Entry(number, words, None, None, Origin(id))
            return
        if layer is None or whole:
            yield from self._whole(layer, status, author)
            return
        blanks = self._flagged_blanks(layer) if status and not author else ()
        for found in self.project.stream(
            layer,
            author=None if author == IMPORTED else author,
            kinds=["imported"] if author == IMPORTED else None,
            best=True,
            containing=containing,
        ):
            analysis = found.analysis
            if status in (None, "flagged" if found.number in blanks else analysis.status):
                origin = Origin(found.sentence_id, analysis.id, analysis.version)
                yield Entry(found.number, found.words, None, analysis, origin)

    def analyses(self) -> Iterator[tuple[Layer, Entry]]:
        """Yield every analysis that is shown, with its sentence."""
        for view in self.project.views():
            yield from ((layer, _entry(view, each)) for layer, each in view.shown.items())

    def _flagged_blanks(self, layer: Layer) -> set[int]:
        """A sentence that was flagged before it was parsed stays so, though its proposal is new."""
        flagged = self.project.matches("is:flagged")
        return {number for number in flagged if layer in self.project.view(number).flagged_blanks}

    def _whole(
        self, layer: Layer | None, status: str | None, author: str | None
    ) -> Iterator[Entry]:
        from tagstudio.store import choose

        for view in self.project.views():
            shown = view.shown
            if author:
                theirs = (a for a in view.analyses if author in (a.author, a.kind))
                shown = choose(theirs, author)
            flaggers = (each.author for each in view.deletions if each.status == "flagged")
            is_theirs = shown or not author or author in flaggers
            if analysis := shown.get(layer) if layer else None:
                is_flagged = not author and layer in view.flagged_blanks
                if status in (None, "flagged" if is_flagged else analysis.status):
                    yield _entry(view, analysis)
            elif layer is None and is_theirs and status in (None, view.status):
                yield Entry(view.number, view.bare.words, view.bare, None, Origin(view.id))


def _entry(view: SentenceView, analysis: Analysis) -> Entry:
    origin = Origin(view.id, analysis.id, analysis.version)
    return Entry(view.number, view.bare.words, view.bare, analysis, origin)


Corpus = FileCorpus | ProjectCorpus


def use_model(corpus: Corpus, model: str | None = None) -> None:
    """Have this process ask the given model, else the project's, else the default."""
    from tagstudio.operations.parsing import choose_model

    choose_model(model or (corpus.project.setting("model") if corpus.project else None))


@contextmanager
def open_corpus(
    source: Path, options: ReadOptions | None = None, report: Report = refuse
) -> Iterator[Corpus]:
    if not is_project(source):
        yield FileCorpus(source, options or ReadOptions(), report)
        return
    from tagstudio.store import Project  # reading a file should not load SQLAlchemy

    with Project.open(source) as project:
        yield ProjectCorpus(project)
