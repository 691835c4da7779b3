"""The furniture that the workspace's panes share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QListWidget,
    QProgressBar,
    QSizePolicy,
    QWidget,
)

from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.widgets import ElidedLabel, button, column, label, named, row
from tagstudio.ui.worker import Task, Worker

_LONGEST_HEADING = 160


def caption() -> ElidedLabel:
    made = ElidedLabel()
    made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return made


def bar(*parts: QWidget | None) -> QBoxLayout:
    made = row(*parts, spacing=8)
    made.setContentsMargins(12, 4, 12, 4)
    return made


def plain_list(name: str) -> QListWidget:
    made = named(QListWidget(), name)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setViewportMargins(8, 4, 8, 4)
    made.setSpacing(2)
    return made


class HeadedCanvas(QWidget):
    """A drawing under a caption and a heading, with room for buttons beside the caption."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.caption, self.heading = caption(), label(wrap=True)
        self.caption.setMinimumHeight(24)
        self.heading.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading.setContentsMargins(12, 0, 12, 0)
        font = self.heading.font()
        font.setPointSizeF(font.pointSizeF() * 1.15)
        self.heading.setFont(font)
        self.canvas = named(Canvas(), name)
        self.canvas.setMinimumHeight(60)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.bar = bar(self.caption)
        self.bar.setContentsMargins(12, 2, 6, 0)
        self.column = column(self.bar, self.heading, self.canvas, spacing=0)
        self.column.setStretch(2, 1)
        self.setLayout(self.column)

    def set_heading(self, caption: str, heading: str) -> None:
        self.caption.setText(caption)
        cut = len(heading) > _LONGEST_HEADING  # a long sentence would crowd the drawing out
        self.heading.setText(heading[:_LONGEST_HEADING] + "…" * cut)
        self.heading.setVisible(bool(heading))


class Job(QWidget):
    """A button that starts work in another process, then that work's progress and a way out."""

    def __init__(self, text: str, start: Callable[[], object]) -> None:
        super().__init__()
        self.worker = Worker(self)
        self.button, self.cancel = button(text, start), button("Cancel", self.stop)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(140, 12)
        self.setLayout(row(self.button, self.bar, self.cancel))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._ticks = QTimer(self, interval=100)
        self._ticks.timeout.connect(self._tick)
        self.worker.changed.connect(self._tick)
        self._tick()

    def run(
        self,
        work: Callable[..., Any],
        done: Callable[[Any], object],
        failed: Callable[[TagStudioError], object],
    ) -> None:
        self.stop()
        self.worker.run(Task(work, done, failed, self.button.text()))

    def stop(self) -> None:
        if task := self.worker.current:
            self.worker.stop()
            self._tick()
            task.failed(Cancelled("Cancelled."))

    def _tick(self) -> None:
        is_busy, (done, total) = self.worker.current is not None, self.worker.progress
        self.bar.setVisible(is_busy)
        self.cancel.setVisible(is_busy)
        self.bar.setRange(0, total if done else 0)
        self.bar.setValue(done)
        if is_busy:
            self._ticks.start()
        else:
            self._ticks.stop()
