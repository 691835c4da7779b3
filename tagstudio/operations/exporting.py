"""Exporting a project: what the window shows, with untouched records exactly as they came."""

import re
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from tagstudio.addresses import shown
from tagstudio.formats import Layout, Unwritable, default_layout, extras, holds
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Layer
from tagstudio.operations.companions import remember_file
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.drafts import drafted
from tagstudio.operations.files import same_file, writing_to
from tagstudio.operations.output import Output, Place, Summary, choose_format, counted, together
from tagstudio.operations.portions import Split
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.selection import Disagreement, Selection, select, versions
from tagstudio.store import (
    Analysis,
    DocumentInfo,
    Project,
    SentenceView,
    Status,
    StoreError,
    with_analyses,
)

__all__ = ["Disagreement", "Summary", "documents_named", "export_project", "write_sentences"]

_NEW_DOCUMENT = re.compile(r"(?<![^\r\n])#[ \t]*newdoc\b(?:[ \t]+id[ \t]*=([^\r\n]*))?")


def export_project(
    project: Project,
    out: Path,
    format: str | None = None,
    *,
    author: str | None = None,
    status: Status | None = None,
    documents: Sequence[DocumentInfo] | None = None,
    numbers: Collection[int] | None = None,
    split: Split | None = None,
    utf8: bool = False,
    progress: Progress = no_progress,
) -> Summary:
    """Write some or all sentences to a file, or to a split's. These appear only when all are whole.

    `status="accepted"` is "accepted only". Raises `Disagreement` where annotators differ and no
    `author` says whose work to take. `utf8` overrides the documents' own encoding.
    """
    outs = split.files(out) if split else {"": out}
    for file in outs.values():
        if same_file(file, project.path):
            raise TagStudioError(
                f"{shown(file)}: that is the project itself; write to another file."
            )
    started = time.time()
    numbers = None if numbers is None else frozenset(numbers)
    documents = _as_they_stand(project, documents, numbers)
    selection = select(project, documents, author, status)
    imported = [each.layout.format for each in documents]
    format, notes = choose_format(out, format, imported, selection.layers)
    selection.settle(project, documents, format, numbers)
    layout = _common_layout(documents, format)
    if utf8:
        layout = replace(layout, encoding="utf-8", bom=False)
    rules = project.rules
    held_back: set[str] = set()
    sizes: Counter[str] = Counter()  # the sentences written of each document
    with ExitStack() as files:
        streams = {part: files.enter_context(writing_to(file)) for part, file in outs.items()}
        exports = {
            part: _Export(project, selection, Output(stream, layout, rules), held_back)
            for part, stream in streams.items()
        }
        theirs = project.seen_by(selection.annotator)
        views, total = theirs.views(documents=documents), sum(each.size for each in documents)
        if numbers is not None and not split:  # a split names documents by the sentences before
            views, total = theirs.numbered(sorted(numbers), documents), min(total, len(numbers))
        for document, view in _by_document(tracked(views, progress, total)):
            if numbers is None or view.number in numbers:
                export = exports[split.part_of(document) if split else ""]
                before = export.output.sentences
                export.add(view)
                sizes[document] += export.output.sentences - before
        if split:
            split.check(+sizes)
        summaries = [export.finish(outs[part]) for part, export in exports.items()]
    if numbers is not None:
        edited = project.views(project.unexported_sentences())
        held_back.update(view.id for view in edited if view.number not in numbers)
    with suppress(StoreError):  # a read-only project can still be exported
        for file in outs.values():
            remember_file(project, file)
        project.mark_exported(documents, started, held_back)
    return together(summaries, notes + _on_comments(project, documents, numbers))


def _by_document(views: Iterable[SentenceView]) -> Iterator[tuple[str, SentenceView]]:
    """Name each sentence's document: by its `# newdoc`, or else by the file that it came in."""
    name, unnamed = "", 0
    for view in views:
        if view.position == 0:
            name, unnamed = _origin(view), 0
        # The line of a deleted or unreadable sentence is not among any comments.
        text = "\n".join([view.before, view.source or "", *view.bare.comments])
        if found := _NEW_DOCUMENT.search(text):
            unnamed += not found[1]
            name = found[1].strip() if found[1] else f"{_origin(view)} {unnamed}"
        yield name, view


def documents_named(project: Project, names: Sequence[str]) -> list[DocumentInfo]:
    documents = project.documents()
    known = [each.name for each in documents]
    for name in names:
        if name not in known:
            listed = ", ".join(known[:20]) or "none"
            raise TagStudioError(
                f'{shown(project.path)} has no document "{name}". It has: {listed}.'
            )
    return [each for each in documents if each.name in names]


def _on_comments(
    project: Project, documents: Sequence[DocumentInfo], numbers: Set[int] | None
) -> list[str]:
    spans = [range(each.first, each.first + each.size) for each in documents]
    commented = [each for each in project.commented() if numbers is None or each in numbers]
    count = sum(number in span for number in commented for span in spans)
    note = f"Annotators' comments stay in the project ({counted(count, 'sentence')})."
    return [note] if count else []


def _as_they_stand(
    project: Project, wanted: Sequence[DocumentInfo] | None, numbers: Set[int] | None
) -> list[DocumentInfo]:
    ids = {each.id for each in wanted or ()}
    return [
        each
        for each in project.documents()
        if (wanted is None or each.id in ids)
        and (numbers is None or not numbers.isdisjoint(range(each.first, each.first + each.size)))
    ]


def _shape(layout: Layout) -> Layout:
    """What must agree for two files' records to stand in one file as they are."""
    return replace(layout, encoding="utf-8", bom=False, newline="\n")


def _common_layout(documents: Sequence[DocumentInfo], format: str) -> Layout:
    layouts = {each.layout for each in documents if each.layout.format == format}
    if len(layouts) == 1 and all(each.layout.format == format for each in documents):
        return layouts.pop()
    shapes = set(map(_shape, layouts))
    return shapes.pop() if len(shapes) == 1 else default_layout(format)


class _Export:
    def __init__(
        self, project: Project, selection: Selection, output: Output, held_back: set[str]
    ) -> None:
        self.project, self.selection, self.output = project, selection, output
        self.held = holds(output.layout.format)
        self.kinds: Counter[str] = Counter()
        self.statuses: Counter[str] = Counter()
        self.left_out = 0
        self.drafts = drafted(project, "graph") if "graph" in self.held else set()
        self.held_back = held_back  # sentences with work that is shown but was not written
        self._layouts: dict[str, Layout | None] = {}

    def add(self, view: SentenceView) -> None:
        if view.is_absent:
            if place := self._place(view):
                self.output.pass_over(place, _is_last(view))
            return
        chosen = self.selection.of(view, self.held)
        if chosen is not None and view.id in self.drafts:
            cause = f"sentence {view.number} has a draft of its graph, which was not written."
            self.output.warnings.append(FormatError(_origin(view), view.line, cause))
        written: list[Analysis] = []
        if chosen is None:
            self.left_out += 1
        elif view.problem:
            self._add_broken(view, view.problem)
        else:
            try:
                written = self._write(view, chosen)
                self._count_extras(view)
            except Unwritable as error:
                self.output.unwritable(_origin(view), view.line, view.number, error)
        self.kinds.update(each.kind for each in written)
        self.statuses.update(each.status for each in written)
        if any(each.is_human and each not in written for each in view.shown.values()):
            self.held_back.add(view.id)

    def _add_broken(self, view: SentenceView, problem: FormatError) -> None:
        if place := self._place(view):
            self.output.copy(place, _is_last(view), broken=True)
            cause = f"written as it came, though it cannot be read: {problem.cause}"
            self.output.warnings.append(FormatError(problem.path, problem.line, cause))
        else:
            self.output.problems.append(problem)

    def _write(self, view: SentenceView, chosen: dict[Layer, Analysis]) -> list[Analysis]:
        """Write the sentence's latest version that can be read back, and list what it holds."""
        place = self._place(view)
        original = {each.layer: each.encoded for each in view.analyses if each.is_original}
        is_untouched = original == {layer: each.encoded for layer, each in chosen.items()}
        if place and is_untouched and not view.is_recut:
            self.output.copy(place, _is_last(view))
            return list(chosen.values())
        keeps_unfinished = self.output.layout.format == "jsonl"
        errors = []
        for analyses in versions(self.project, view, chosen, keeps_unfinished):
            try:
                lost = self.output.write(with_analyses(view.bare, analyses), place, _is_last(view))
            except Unwritable as error:
                errors.append(error)
                continue
            if analyses != list(chosen.values()):
                why = f"cannot be written ({errors[0]})" if errors else "is unfinished"
                cause = f"sentence {view.number} {why}, so its last valid version was written."
                self.output.warnings.append(FormatError(_origin(view), view.line, cause))
            return [each for each in analyses if each.layer not in lost]
        raise errors[0]

    def _count_extras(self, view: SentenceView) -> None:
        if view.source and not self._place(view):
            self.output.lost.update(extras(view.source, view.document.layout))

    def _place(self, view: SentenceView) -> Place | None:
        """Return where the record stood, if its text fits this output."""
        home, target = view.document, self.output.layout
        if home.id not in self._layouts:
            fits = _shape(home.layout) == _shape(target)
            self._layouts[home.id] = replace(target, newline=home.layout.newline) if fits else None
        layout = self._layouts[home.id]
        if layout is None or view.source is None:
            return None
        return Place(home.id, view.position, view.before, view.source, view.after, layout)

    def finish(self, out: Path) -> Summary:
        if self.left_out:
            others = counted(self.left_out, "sentence")
            self.output.notes.append(f'Left out {others} not marked "{self.selection.status}".')
        summary = self.output.finish(out)
        return replace(summary, kinds=dict(self.kinds), statuses=dict(self.statuses))


def _is_last(view: SentenceView) -> bool:
    return view.position == view.document.size - 1


def _origin(view: SentenceView) -> str:
    return view.document.origin or view.document.name
