"""The files that a command writes beside its report."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.cli.shared import say
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import check_writable, same_file

if TYPE_CHECKING:
    from tagstudio.ui.figures import Draw


def check_outputs(sources: Sequence[Path], *outs: Path | None) -> None:
    """Refuse, before the work, to write over a source or where nothing can be written."""
    for out in filter(None, outs):
        if any(same_file(source, out) for source in sources):
            raise TagStudioError(f"{out}: that is the source; write to another file.")
        check_writable(out)


def write_figure(out: Path, draw: Draw) -> None:
    """Write SVG, PDF, PNG or LaTeX, as the name ends."""
    from tagstudio.ui import figures

    if advice := figures.write_figure(out, draw):
        say(f"{out}: {advice}")
