"""A SOURCE is a file or a project. Commands that only read sentences need not care which."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tagstudio.addresses import locate
from tagstudio.formats import ReadOptions, read_document, read_text
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.files import is_project
from tagstudio.tag import HeadRules, default_rules

Report = Callable[[FormatError], None]


def refuse(problem: FormatError) -> None:
    raise problem


def read_sentences(
    source: Path | str, options: ReadOptions | None = None, report: Report = refuse
) -> Iterator[Sentence]:
    """Yield a file's sentences, or a project's as the window shows them.

    Each record that cannot be read is passed to `report`, at its turn.
    """
    source = locate(source)
    if is_project(source):
        from tagstudio.store import Project  # reading a file should not load SQLAlchemy

        with Project.open(source) as project:
            for view in project.views():
                if view.problem:
                    report(view.problem)
                else:
                    yield view.sentence
        return
    for record in read_document(source, options or ReadOptions()).records:
        if record.problem:
            report(record.problem)
        elif record.sentence:
            yield record.sentence


def read_head_rules(file: Path | None) -> HeadRules | None:
    return HeadRules.from_toml(read_text(file), file) if file else None


def rules_of(source: Path | str) -> HeadRules:
    """Return the head rules that a project records, or the default ones for a file."""
    if not is_project(Path(source)):
        return default_rules()
    from tagstudio.store import Project

    with Project.open(source) as project:
        return project.rules
