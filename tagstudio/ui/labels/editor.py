"""The dialog in which a project's labels are edited."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from tagstudio.model.labels import LabelKind
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import column, label

_TITLES: dict[LabelKind, str] = {
    "categories": "Categories",
    "functions": "Function tags",
    "tags": "Parts of speech (trees and XPOS)",
    "upos": "Universal parts of speech",
    "relations": "Relations",
    "features": "Features",
}
_ADVICE = (
    "These labels are offered as you type, and any other is questioned. "
    "Put spaces between them. Changes are saved at once."
)


class LabelsDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.setWindowTitle("The project's labels")
        self._typed: set[LabelKind] = set()
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self._save)
        self.fields = {kind: CodeEdit(title) for kind, title in _TITLES.items()}
        labels, grid = desk.project.labels(), QGridLayout()
        grid.setSpacing(12)
        for index, (kind, field) in enumerate(self.fields.items()):
            field.setLineWrapMode(CodeEdit.LineWrapMode.WidgetWidth)
            field.setFrameShape(CodeEdit.Shape.StyledPanel)
            field.setPlainText("  ".join(sorted(labels[kind], key=str.casefold)))
            field.textChanged.connect(partial(self._note, kind))
            grid.addLayout(column(label(_TITLES[kind]), field, spacing=4), index % 3, index // 3)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._save)
        self.finished.connect(self.deleteLater)
        advice = label(_ADVICE, muted=True, wrap=True)
        self.setLayout(column(advice, grid, buttons, margin=16, spacing=12))
        self.resize(900, 600)

    def _note(self, kind: LabelKind) -> None:
        self._typed.add(kind)
        self._pause.start()

    def _save(self) -> None:
        with self._desk.attempt():
            while self._typed:
                kind = self._typed.pop()
                self._desk.project.set_labels(kind, self.fields[kind].text.split())
