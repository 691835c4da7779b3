"""Asking where a figure, a table or some sentences should be written."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tagstudio.addresses import folder_of
from tagstudio.model.errors import TagStudioError
from tagstudio.ui.desk import Desk
from tagstudio.ui.figures import Exhibit

TABLE = "CSV table (*.csv)"
_FIGURES = "SVG figure (*.svg)", "PDF figure (*.pdf)", "PNG figure (*.png)", "LaTeX figure (*.tex)"


def ask_where(
    parent: QWidget, desk: Desk, title: str, filters: Sequence[str], write: Callable[[Path], object]
) -> None:
    """Each filter ends in its extension, as `TABLE` does."""

    def choose(chosen: str) -> None:
        dialog.setDefaultSuffix(chosen.rpartition(".")[2].rstrip(")"))

    def take(name: str) -> None:
        with desk.attempt():
            write(Path(name))

    dialog = QFileDialog(parent, f"Export {title}", str(folder_of(desk.project.path)))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(filters)
    dialog.selectFile("-".join(re.findall(r"\w+", title.lower().replace("'", ""))))
    choose(filters[0])
    dialog.filterSelected.connect(choose)
    dialog.fileSelected.connect(take)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask_to_export(
    parent: QWidget, desk: Desk, exhibit: Exhibit | None, suffix: str, said: Callable[[str], object]
) -> None:
    if exhibit is None or (suffix == ".csv" and not exhibit.records):
        raise TagStudioError("There is nothing of that kind to export here yet.")

    def write(out: Path) -> None:
        advice = exhibit.write(out)
        said(f"Wrote {out}. {advice}" if advice else f"Wrote {out}")

    ask_where(parent, desk, exhibit.title, [TABLE] if suffix == ".csv" else _FIGURES, write)
