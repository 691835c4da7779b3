"""Saving what the workspace shows, as a figure or as CSV."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tagstudio.addresses import folder_of
from tagstudio.model.errors import TagStudioError, describe
from tagstudio.operations.debugging import write_csv
from tagstudio.ui.desk import Desk
from tagstudio.ui.figures import Draw, write_figure

_FILTERS = {
    ".svg": "SVG figure (*.svg)",
    ".pdf": "PDF figure (*.pdf)",
    ".png": "PNG figure (*.png)",
    ".tex": "LaTeX figure (*.tex)",
    ".csv": "CSV table (*.csv)",
}


@dataclass(frozen=True, slots=True)
class Exhibit:
    """Something that can be drawn, and perhaps listed."""

    title: str
    draw: Draw
    records: Callable[[], Iterable[Sequence[str | int | float]]] | None = None

    def write(self, out: Path) -> str:
        """Return what the file's owner must know to use it, if anything."""
        if self.records and out.suffix.lower() == ".csv":
            write_csv(out, self.records())
            return ""
        return write_figure(out, self.draw)


def ask_to_export(
    parent: QWidget, desk: Desk, exhibit: Exhibit | None, suffix: str, said: Callable[[str], object]
) -> None:
    if exhibit is None or (suffix == ".csv" and not exhibit.records):
        raise TagStudioError("There is nothing of that kind to export here yet.")
    suffixes = [each for each in _FILTERS if (each == ".csv") == (suffix == ".csv")]
    dialog = QFileDialog(parent, f"Export {exhibit.title}", str(folder_of(desk.project.path)))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters([_FILTERS[each] for each in suffixes])
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile("-".join(re.findall(r"\w+", exhibit.title.lower().replace("'", ""))))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(name[-4:-1]))

    def write(name: str) -> None:
        with desk.attempt():
            try:
                advice = exhibit.write(Path(name))
            except OSError as error:
                raise TagStudioError(describe(error)) from None
            said(f"Wrote {name}. {advice}" if advice else f"Wrote {name}")

    dialog.fileSelected.connect(write)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
