"""The start screen: the sample, recent projects, a drop target and a box for a sentence."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from tagstudio.addresses import is_address, shown, title
from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.widgets import button, column, holding, label, named, row

_LISTED = 6


class StartScreen(QWidget):
    sample_wanted = Signal()
    file_wanted = Signal()
    project_chosen = Signal(object)
    sentence_typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.sample = button("Open the sample project", self.sample_wanted.emit)
        self.sample.setMinimumHeight(38)
        self.sentence = named(QLineEdit(), "A sentence to parse")
        self.sentence.setMinimumHeight(38)
        self.sentence.setPlaceholderText("Or type an English sentence, and press Enter")
        self.sentence.setTextMargins(8, 0, 8, 0)
        self.sentence.returnPressed.connect(self._submit)
        self.recent = named(QListWidget(), "Recent projects")
        self.recent.setSpacing(3)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemClicked.connect(self._choose)
        self.recent.itemActivated.connect(self._choose)
        self._history = holding(column(label("Recent projects", muted=True), self.recent))
        subtitle = "Correct TAG derivations, treebanks and AMR graphs, with everything drawn."
        card = holding(
            column(
                column(label("TAG Studio", scale=2.4), label(subtitle, muted=True, scale=1.1)),
                row(self.sample, self.sentence, spacing=10),
                _DropTarget(button("Choose a file…", self.file_wanted.emit)),
                self._history,
                spacing=22,
            )
        )
        card.setFixedWidth(640)
        self.setLayout(row(None, column(None, card, None, None), None, margin=20))
        self.setFocusProxy(self.sentence)

    def list_recent(self, projects: Sequence[Path]) -> None:
        self.recent.clear()
        for project in projects[:_LISTED]:
            place = shown(project) if is_address(project) else project.parent
            item = QListWidgetItem(f"{title(project)}  —  {place}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(project))
        self._history.setVisible(bool(projects))
        self.recent.setFixedHeight((self.recent.sizeHintForRow(0) + 6) * self.recent.count() + 6)

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # one click may both select and activate
            self.project_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))

    def _submit(self) -> None:
        if text := self.sentence.text().strip():
            self.sentence_typed.emit(text)


class _DropTarget(QWidget):
    """Only a picture: the whole window takes drops."""

    def __init__(self, chooser: QWidget) -> None:
        super().__init__(minimumHeight=150)
        kinds = "Penn trees, CoNLL-U, AMR, plain text or a TAG Studio project"
        parts = label("Drop a file here", scale=1.2), label(kinds, muted=True), chooser
        self.setLayout(column(None, *(row(None, part, None) for part in parts), None, spacing=8))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour(Ink.LINE), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.colour(Ink.PAPER))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
