"""Adding a file's analyses to the sentences that a project already has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tagstudio.analysis.masks import aligned, is_masked, unmasked
from tagstudio.analysis.pairing import Mismatch, pair
from tagstudio.formats import Layout, ReadOptions, Record
from tagstudio.formats.columns import STANDARD, read_table
from tagstudio.formats.comments import CONLLU
from tagstudio.formats.records import Passage
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.importing import Imported, Tally, open_file
from tagstudio.operations.output import counted
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.unmasking import NO_PARTNER
from tagstudio.store import Delivery, DocumentInfo, Project, SentenceView


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Sentences that a file might analyse: a whole project's, or one document's."""

    views: list[SentenceView]
    sentences: list[Sentence | None]

    def part(self, start: int, size: int) -> "_Stretch":
        return _Stretch(self.views[start : start + size], self.sentences[start : start + size])


def attach_files(
    project: Project,
    files: Sequence[Path],
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
    *,
    system: str | None = None,
    documents: Sequence[DocumentInfo] | None = None,
) -> Imported:
    """Attach the analyses as imported or, given a `system`'s name, as its proposals.

    Nothing is stored unless every file matches the project, or exactly one of its documents.
    """
    if system is not None and not system.strip():
        raise TagStudioError("An outside system needs a name.")
    project.verify()
    documents = project.documents() if documents is None else documents
    views = list(project.views(documents=documents))
    whole = _Stretch(views, [_for_pairing(view) for view in views])
    tally, delivery, hidden = Tally(progress), Delivery(), 0
    for file in files:
        document = open_file(file, options)
        read = (_even_if_cyclic(each, document.layout) for each in document.records)
        records = list(tally.watch(read if system else document.records))
        if any(is_masked(record.sentence) for record in records):
            pairs = _unmasked(views, records, file, tally)
        elif not any(record.sentence and record.sentence.layers for record in records):
            raise FormatError(file, 0, "there are no analyses here to attach.")
        else:
            pairs = _pairs(whole, documents, records, file)
        for view, record in pairs:
            sentence = record.sentence
            assert sentence, "only readable records are paired"
            if sentence.roles:  # the two may spell a quote differently
                sentence = replace(sentence, roles=replace(sentence.roles, words=view.bare.words))
            for layer, value in sentence.layers.items():
                if layer != "graph" and len(sentence.words) != len(view.bare.words):
                    cause = f"not attached: sentence {view.number} is cut into other tokens."
                    tally.problems.append(FormatError(file, record.line, cause))
                elif system:
                    delivery.add(view, layer, value, "proposed", system)
                else:
                    delivery.add(view, layer, value, "imported", document.name)
                    hidden += any(each.is_original for each in view.analyses if each.layer == layer)
            if not system:
                delivery.lend_heading(view, sentence)
    progress(tally.sentences, tally.sentences)
    project.deliver(delivery, f"Attach {counted(len(files), 'file')}")
    if not hidden:
        return tally.result()
    return tally.result(
        f"{counted(hidden, 'sentence')} already had this layer, which is still the one shown. "
        "Export the attached analyses with --author and their file's name."
    )


def _even_if_cyclic(record: Record, layout: Layout) -> Record:
    """Keep a parser's heads though they form a cycle: that is an error worth looking at."""
    if record.problem is None or layout.format not in ("conllu", "conllx"):
        return record
    passage = Passage(record.source.replace("\r", ""))
    try:
        table = read_table(passage, layout.columns.split() or STANDARD, cycles=True)
    except FormatError:
        return record
    words, name = tuple(row.form for row in table.words), CONLLU.value(table.comments, "sent_id")
    sentence = Sentence(words, id=name, dependencies=Dependencies(table.rows))
    return replace(record, sentence=sentence, problem=None, warnings=(record.problem,))


def _unmasked(
    views: Sequence[SentenceView], records: Sequence[Record], file: Path, tally: Tally
) -> list[tuple[SentenceView, Record]]:
    """Pair a skeleton file's records with those sentences that surely have their words."""
    partners = aligned([each.sentence for each in records], [view.sentence for view in views])
    if not partners:
        raise FormatError(file, 0, "nothing was attached, as these are other sentences.")
    pairs = []
    for index, record in enumerate(records):
        if record.sentence and index in partners:
            view = views[partners[index]]
            filled = unmasked(record.sentence, view.sentence)
            own = replace(view.bare, syntax=filled.syntax, roles=filled.roles)
            pairs.append((view, replace(record, sentence=own)))
        elif record.sentence:
            tally.sentences -= 1
            tally.problems.append(FormatError(file, record.line, NO_PARTNER))
    return pairs


def _for_pairing(view: SentenceView) -> Sentence | None:
    """Pairing looks at words, ids and graphs, so other layers need not be decoded."""
    if view.problem:
        return None
    return view.sentence if "graph" in view.shown else view.bare


def _pairs(
    whole: _Stretch, documents: Sequence[DocumentInfo], records: Sequence[Record], file: Path
) -> list[tuple[SentenceView, Record]]:
    theirs = [record.sentence for record in records]

    def paired(stretch: _Stretch) -> list[tuple[SentenceView, Record]]:
        indices = pair(stretch.sentences, theirs, partial=True)
        return [(stretch.views[i], records[j]) for i, j in indices if j is not None]

    try:
        return paired(whole)
    except Mismatch as mismatch:
        line = 0 if mismatch.system is None else records[mismatch.system].line
        refusal = FormatError(file, line, f"nothing was attached, as {mismatch}")
    matching, start = [], 0
    for document in documents if len(documents) > 1 else ():
        try:
            matching.append(paired(whole.part(start, document.size)))
        except Mismatch:
            continue
        finally:
            start += document.size
    if len(matching) > 1:
        raise FormatError(file, 0, "this matches several documents; choose one with --document.")
    if not matching:
        raise refusal
    return matching[0]
