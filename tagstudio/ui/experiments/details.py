"""One model in full: its scores, its curve, its data and its licence."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QScrollArea,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.drawing.curves import curves_scene
from tagstudio.operations.models import ModelCard
from tagstudio.operations.training_runs import Journal, Point
from tagstudio.ui import theme
from tagstudio.ui.painting import measure, paint
from tagstudio.ui.widgets import Banner, ElidedLabel, column, holding, label, named, row

_RIGHT = Qt.AlignmentFlag.AlignRight


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[Point] = ()
        self.setFixedHeight(200)
        self.setAccessibleName("Training curves")

    def show_points(self, points: Sequence[Point]) -> None:
        self.points = points
        self.setVisible(bool(points))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scene = curves_scene(self.points, min(self.width(), 900), self.height(), measure)
            paint(painter, scene, theme.inks(self))


class Details(QScrollArea):
    def __init__(self, buttons: Sequence[QWidget]) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("The model")
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.title, self.banner, self.curves = ElidedLabel(), Banner(), Curves()
        self.title.setFont(label(scale=1.35).font())
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setMaximumHeight(8)
        self.log = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Messages")
        self.log.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.scores, self.facts = _Slot(), _Slot()
        parts = (self.banner, self.bar, self.scores, self.curves, self.facts, self.log)
        layout = column(row(self.title, *buttons), *parts, margin=18, spacing=16)
        layout.setStretchFactor(self.log, 100)
        layout.addStretch(1)
        self.setWidget(body := holding(layout))
        body.setBackgroundRole(QPalette.ColorRole.Base)

    def show_card(self, card: ModelCard, is_running: bool) -> None:
        self.title.setText(card.name)
        self.banner.hide()
        if card.problem:
            self.banner.say(card.problem)
        elif card.is_unfinished and not is_running:
            self.banner.say("This training did not finish. It can go on from here.", Ink.DOUBT)
        self.bar.setVisible(is_running)
        self.log.setVisible(card.is_unfinished)
        self.scores.hold(_score_table(card) if card.score_rows() else None)
        self.facts.hold(_fact_table(card) if card.facts else None)
        self.curves.show_points(card.curve)

    def show_journal(self, journal: Journal, done: int) -> None:
        self.curves.show_points(journal.curve)
        self.bar.setRange(0, 100 if done else 0)
        self.bar.setValue(done)
        if (text := "\n".join(journal.lines[-200:]) or "Starting…") != self.log.toPlainText():
            self.log.setPlainText(text)
            self.log.verticalScrollBar().setValue(self.log.verticalScrollBar().maximum())


class _Slot(QWidget):
    """Holds one widget at a time, and takes no room without one."""

    def __init__(self) -> None:
        super().__init__()
        self._layout, self._held = column(), QWidget()
        self.setLayout(self._layout)

    def hold(self, widget: QWidget | None) -> None:
        self._held.hide()
        self._held.deleteLater()
        self._held = widget or QWidget()
        self._layout.addWidget(self._held)
        self.setVisible(widget is not None)


def _score_table(card: ModelCard) -> QWidget:
    """A row for each parser, or two and their difference if it was learnt from corrections."""
    grid, rows = _grid(), card.score_rows()
    measures = list(dict.fromkeys(measure for _, measure, _, _ in rows))
    grid.addWidget(label("Held-out scores", muted=True), 0, 0)
    for place, name in enumerate(measures, 1):
        grid.addWidget(label(name, muted=True), 0, place, _RIGHT)
    lines: dict[str, int] = {}
    for parser, name, before, value in rows:
        cells = {parser: label(f"{value:.1f}")}
        if before is not None:
            after = label(f"{value:.1f} ({value - before:+.1f})".replace("-", "−"))
            cells = {f"{parser}, before": label(f"{before:.1f}"), f"{parser}, after": after}
        for title, cell in cells.items():
            if title not in lines:
                lines[title] = len(lines) + 1
                grid.addWidget(label(title), lines[title], 0)
            grid.addWidget(cell, lines[title], measures.index(name) + 1, _RIGHT)
    grid.setColumnStretch(len(measures) + 1, 1)
    return holding(grid)


def _fact_table(card: ModelCard) -> QWidget:
    grid = _grid()
    for line, (title, text) in enumerate(card.facts.items()):
        grid.addWidget(label(title, muted=True), line, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(_selectable(text), line, 1)
    grid.setColumnStretch(1, 1)
    return holding(grid)


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(20)
    return grid


def _selectable(text: str) -> QLabel:
    made = label(text, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setMinimumWidth(1)  # a long path must not widen the page
    return made
