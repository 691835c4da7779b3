"""Importing files as documents. Either every file goes in, or the project stays as it was."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tagstudio.addresses import is_address, shown
from tagstudio.analysis.masks import is_masked
from tagstudio.formats import Document, ReadOptions, Record, read_document
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.operations.companions import remember_file
from tagstudio.operations.files import PROJECT_SUFFIX, is_project
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.sources import read_head_rules
from tagstudio.operations.unmasking import HOW_TO_FILL
from tagstudio.store import Project
from tagstudio.tag import HeadRules

_REPORT_EVERY = 100


@dataclass(frozen=True, slots=True)
class Imported:
    """How many sentences were read. Each of the `problems` is a record that could not be."""

    sentences: int
    problems: tuple[FormatError, ...]
    warnings: tuple[FormatError, ...]
    notes: tuple[str, ...] = ()


@dataclass
class Tally:
    """Counts records as they pass, and reports progress."""

    progress: Progress
    sentences: int = 0
    masked: int = 0
    problems: list[FormatError] = field(default_factory=list)
    warnings: list[FormatError] = field(default_factory=list)

    def watch(self, records: Iterator[Record]) -> Iterator[Record]:
        for record in records:
            if (self.sentences + len(self.problems)) % _REPORT_EVERY == 0:
                self.progress(self.sentences, None)
            if record.problem:
                self.problems.append(record.problem)
            else:
                self.sentences += 1
                self.masked += is_masked(record.sentence)
            self.warnings += record.warnings
            yield record

    def result(self, *notes: str) -> Imported:
        return Imported(self.sentences, tuple(self.problems), tuple(self.warnings), notes)


def import_files(
    path: Path,
    files: Sequence[Path],
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
    *,
    head_rules: Path | None = None,
    annotator: str | None = None,
) -> Imported:
    """Add each file to the project at `path` as a document, creating the project if need be."""
    tally = Tally(progress)
    with _opened(path, read_head_rules(head_rules), annotator) as project:
        names = {document.name for document in project.documents()}
        with project.importing() as staging:
            for file in files:
                document = open_file(file, options)
                name = _unused(document.name, names)
                names.add(name)
                watched = replace(document, name=name, records=tally.watch(document.records))
                staging.add(watched, origin=document.name)
            progress(tally.sentences, tally.sentences)  # the last chance to cancel
        for file in files:
            remember_file(project, file)
    return tally.result(*[HOW_TO_FILL] * bool(tally.masked))


def open_file(file: Path, options: ReadOptions | None) -> Document:
    if is_project(file):
        raise TagStudioError(f"{shown(file)}: this is a project; export it, and import that file.")
    document = read_document(file, options or ReadOptions())
    # A file's name need not be valid Unicode, but a project's text must be.
    return replace(document, name=document.name.encode(errors="replace").decode())


def require_project_name(path: Path) -> None:
    """Catch swapped arguments before a treebank is taken for the project."""
    if not is_project(path):
        raise TagStudioError(
            f"{path}: a project's name ends in {PROJECT_SUFFIX}, or is a PostgreSQL URL."
        )


@contextmanager
def _opened(path: Path, rules: HeadRules | None, annotator: str | None) -> Iterator[Project]:
    """Open or create a project, and remove one made here if nothing goes into it."""
    require_project_name(path)
    existed = path.exists() or is_address(path)
    source = rules.source if rules else None
    with Project.open(path, create=True, head_rules=source, annotator=annotator) as project:
        if existed:
            project.verify()  # writing to a damaged file could spread the damage
        if source and source != project.head_rules:
            raise TagStudioError(
                f"{shown(path)} has other head rules, which only a new project can set."
            )
        try:
            yield project
        except BaseException:
            if not existed and project.is_unused():
                project.close()
                path.unlink()
            raise


def _unused(name: str, taken: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(each for each in numbered if each not in taken)
