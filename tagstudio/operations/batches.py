"""Parsing a whole file or project, here or on other processes.

Whoever parses a record also reads and formats it, so the first process only cuts and joins text.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from tagstudio import formats
from tagstudio.analysis.masks import is_masked
from tagstudio.formats import Layout, ReadOptions, Record, Unwritable, Written
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.neural.models import bundled_models, serves
from tagstudio.operations import ranking
from tagstudio.operations.files import (
    STANDARD_STREAM,
    check_writable,
    is_project,
    same_file,
    writing_to,
)
from tagstudio.operations.garbage import seldom_collecting
from tagstudio.operations.output import Output, Summary, choose_format, prepare
from tagstudio.operations.parsing import (
    Parsed,
    load_parser,
    parse_sentences,
    store_proposals,
)
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, read_sentences
from tagstudio.operations.spreading import Crew
from tagstudio.operations.unmasking import HOW_TO_FILL
from tagstudio.plugin import Parser
from tagstudio.plugin.discovery import find_parser

_NOTHING = Sentence(())


@dataclass(frozen=True, slots=True)
class Job:
    """What a process needs to know, to parse as all the others do."""

    parser: str
    model: str | None = None
    k_best: int | None = None
    project: Path | None = None  # whose accepted graphs a drafter learns from
    given_predicates: bool = False
    # A cluster's workers outlive a run, and a model may be retrained before the next.
    run: str = field(default_factory=secrets.token_hex)


class _Outcome(NamedTuple):
    words: int
    records: list[Written]
    fallback: str | None = None
    problem: FormatError | Unwritable | None = None


@dataclass(frozen=True, slots=True)
class Batch:
    """A job whose crew has its parser loaded. `author` is the name of its proposals."""

    job: Job
    crew: Crew
    author: str

    def parse(
        self,
        source: Path,
        out: Path | None,
        format: str | None,
        options: ReadOptions,
        report: Report,
        progress: Progress = no_progress,
    ) -> tuple[Parsed, Summary | None]:
        """Parse a file into `out`. A project keeps the parses as proposals, and needs no `out`."""
        if not is_project(source):
            read, pieces = formats.stream_document(source, options)
            return self._write(source, read, pieces, out, format, report, progress)
        from tagstudio.operations.exporting import export_project  # a file needs no SQLAlchemy
        from tagstudio.store import Project

        with Project.open(source) as project:
            parse = partial(self.crew.map, partial(_parsed, self.job), size=_length)
            tally = store_proposals(project, None, self.author, parse, progress)
            if out and not self.job.k_best:
                return tally, export_project(project, out, format, author=self.author)
        if not out:
            return tally, None
        sentences = (one for one in read_sentences(source, report=report) if one.words)
        return self._write(source, _as_record, sentences, out, format, report, progress)

    def _write(
        self,
        source: Path,
        read: Callable[[Any], Record],
        items: Iterable[formats.Piece | Sentence],
        out: Path | None,
        format: str | None,
        report: Report,
        progress: Progress,
    ) -> tuple[Parsed, Summary]:
        out, tally = out or STANDARD_STREAM, Parsed()
        made = {*find_parser(self.job.parser).layers}
        if out == STANDARD_STREAM and "dependencies" in made and not self.job.k_best:
            made.discard("syntax")  # people expect to see CoNLL-U, though only JSONL holds both
        format, notes = choose_format(out, format, [], made)
        if self.job.k_best:
            ranking.check_format(format)
        work = partial(_outcomes, self.job, source, read, formats.default_layout(format))
        outcomes = self.crew.map(work, enumerate(items, 1), lambda item: _length(item[1]))
        with writing_to(out) as stream:
            output = Output(stream, formats.default_layout(format))
            output.notes += notes
            for number, outcome in enumerate(tracked(outcomes, progress), 1):
                tally.add(outcome.words, outcome.fallback, source, number)
                for record in outcome.records:
                    output.add(record)
                if isinstance(outcome.problem, Unwritable):
                    output.unwritable(out, 0, number, outcome.problem)
                elif outcome.problem:
                    report(outcome.problem)
                    output.keep_place()
            return tally, output.finish(out)


def check_paths(source: Path, out: Path | None) -> None:
    """Refuse what would fail or do harm, before a model is loaded for nothing."""
    if source != STANDARD_STREAM and not is_project(source) and not source.exists():
        raise TagStudioError(f"{source}: there is no such file.")
    if out and same_file(source, out):
        raise TagStudioError(f"{out}: parsing would replace the input; write to another file.")
    if out:
        check_writable(out)


def check_format(parser: str, out: Path, asked: str | None) -> None:
    """Refuse a format that can hold nothing that the parser makes."""
    made = {*find_parser(parser).layers}
    format = choose_format(out, asked, [], made)[0]
    held = formats.holds(format)
    if held and not held & made and not ("dependencies" in held and "syntax" in made):
        fitting = [name for name in formats.FORMATS if formats.holds(name) & made]
        raise TagStudioError(
            f"The {parser} parser makes nothing that {format} can hold."
            f" Choose another parser, or one of these formats: {', '.join(fitting)}."
        )


def job_for(source: Path, parser: str, model: str | None, k_best: int | None) -> Job:
    """A project's own model is the default. Paths are made whole, for workers elsewhere."""
    job = Job(find_parser(parser).name, model, k_best)
    if is_project(source):
        from tagstudio.store import Project

        with Project.open(source) as project:
            own = project.setting("model")
        if not model and own and serves(own, parser):
            job = replace(job, model=own)
        job = replace(job, project=source.resolve() if source.exists() else source)
    if job.model and job.model not in bundled_models() and Path(job.model).is_dir():
        job = replace(job, model=str(Path(job.model).resolve()))
    return job


@contextmanager
def started(job: Job, workers: int = 1, scheduler: str | None = None) -> Iterator[Batch]:
    """Yield the job once every process has loaded its model."""
    crew = Crew()
    if scheduler:
        from tagstudio.operations.clusters import Cluster

        crew = Cluster(scheduler)
    elif workers > 1:
        from tagstudio.operations.processes import Processes

        crew = Processes(workers)
    with closing(crew), seldom_collecting():
        yield Batch(job, crew, crew.prepare(partial(_author, job)))


@lru_cache(maxsize=1)
def _parser(job: Job) -> Parser:
    parser = load_parser(job.parser, job.model)
    if job.project and "graph" in find_parser(job.parser).layers:
        from tagstudio.operations.drafting import learn_from_project
        from tagstudio.plugin.graphs import GraphParser

        if isinstance(parser, GraphParser):
            learn_from_project(parser, job.project)
    if job.k_best:
        ranking.check_parser(parser, job.parser)
    return parser


def _author(job: Job) -> str:
    return _parser(job).model


def _parsed(job: Job, sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, str | None]]:
    return parse_sentences(_parser(job), sentences, job.given_predicates)


def _outcomes(
    job: Job,
    source: Path,
    read: Callable[[Any], Record],
    layout: Layout,
    items: Iterable[tuple[int, Any]],
) -> Iterator[_Outcome]:
    records, ahead = tee((number, read(item)) for number, item in items)
    results = _parsed(job, (record.sentence or _NOTHING for _, record in ahead))
    for (number, record), (sentence, fallback) in zip(records, results, strict=True):
        if is_masked(sentence):
            raise FormatError(source, record.line, HOW_TO_FILL)
        if not (sentence.words or sentence.syntax):
            empty = FormatError(source, record.line, "there are no words to parse.")
            yield _Outcome(0, [], problem=record.problem or empty)
            continue
        try:
            if job.k_best and sentence.words:
                written = ranking.best_records(_parser(job), sentence, job.k_best, number, layout)
            else:
                written = [prepare(sentence, layout)]
        except Unwritable as error:
            yield _Outcome(len(sentence.words), [], fallback, error)
        else:
            yield _Outcome(len(sentence.words), written, fallback)


def _as_record(sentence: Sentence) -> Record:
    return Record("", "", "", 0, sentence)


def _length(item: formats.Piece | Sentence) -> int:
    return len(item.text if isinstance(item, formats.Piece) else str(item))
