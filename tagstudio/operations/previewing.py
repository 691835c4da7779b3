"""A look at a file before importing it, for the choices that only its owner can make."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from textwrap import shorten

from tagstudio.formats import EncodingError, ReadOptions, read_text
from tagstudio.formats.text import looks_like_lines
from tagstudio.operations.importing import open_file
from tagstudio.operations.progress import Progress, no_progress

_SHOWN = 60


@dataclass(frozen=True, slots=True)
class Preview:
    options: ReadOptions
    is_text: bool = False
    sentences: tuple[str, ...] = ()  # the first few, with spaces between their tokens
    undecodable: str | None = None  # why another encoding is needed

    @property
    def needs_choices(self) -> bool:
        return self.is_text or self.undecodable is not None


def preview(
    file: Path, options: ReadOptions, suggest_lines: bool = False, progress: Progress = no_progress
) -> Preview:
    """Read the first sentences. With `suggest_lines`, take one a line if the text looks so."""
    try:
        document = open_file(file, options)
    except EncodingError as error:
        return Preview(options, undecodable=str(error))
    progress(0, None)
    is_text = document.layout.format == "text"
    if is_text and suggest_lines and looks_like_lines(read_text(file, options.encoding)):
        return preview(file, replace(options, lines=True))
    shown = (
        shorten(" ".join(record.sentence.words), 600, placeholder=" …")
        if record.sentence
        else str(record.problem)
        for record in islice(document.records, _SHOWN)
    )
    return Preview(options, is_text, tuple(shown))
