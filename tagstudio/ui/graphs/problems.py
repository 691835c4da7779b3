"""The list of what the checks have found. Each row leads to its node."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from tagstudio.amr.checks import WITHOUT_FRAMES, Problem
from tagstudio.drawing import Ink
from tagstudio.model.errors import EditRefused, FormatError
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.graphs.rows import Rows
from tagstudio.ui.widgets import Banner, column

_MOST = 200


class _Wrapping(QStyledItemDelegate):
    """A tree's rows wrap their text, but do not grow to hold it."""

    def sizeHint(self, option: Any, index: QModelIndex | QPersistentModelIndex) -> QSize:
        room = QRect(0, 0, option.widget.viewport().width() - 16, 0)
        text = option.fontMetrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room.width(), text.height() + 8)


class Problems(QWidget):
    error_wanted = Signal()  # the text's mistake should be shown
    frames_wanted = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.found: list[Problem | FormatError] = []
        self._shown = -1
        self.rows, self.lack = Rows("Problems"), Banner()
        self.rows.setWordWrap(True)
        self.rows.setItemDelegate(_Wrapping(self))
        self.rows.header().sectionResized.connect(self.rows.doItemsLayout)
        self.setLayout(column(self.rows, self.lack, spacing=0))
        self.lack.say(WITHOUT_FRAMES, Ink.DOUBT, [("Load…", self.frames_wanted.emit)])
        self.setFocusProxy(self.rows)
        self.rows.chosen.connect(self._point_at)
        self.rows.itemClicked.connect(lambda row: self._point_at(self.rows.value_of(row)))

    def refresh(
        self, problems: Sequence[Problem], error: FormatError | None, has_frames: bool
    ) -> None:
        self.found = [error, *problems] if error else list(problems)
        self.lack.setVisible(not has_frames)
        self.rows.clear()
        for each in self.found[:_MOST]:
            text = each.message if isinstance(each, Problem) else f"In the text: {each.cause}"
            self.rows.add_row([text], each)
        if not self.found:
            self.rows.add_heading("No problems found." if self._editor.graph else "No graph yet.")

    def show_next(self) -> None:
        if not self.found:
            raise EditRefused("The checks have found no problem in this graph.")
        self._shown = (self._shown + 1) % min(len(self.found), _MOST)
        self.rows.setCurrentIndex(self.rows.model().index(self._shown, 0))
        # The keyboard stays out of the text, where the next press of the key would be typed.
        if isinstance(problem := self.found[self._shown], Problem):
            self._point_at(problem)

    def _point_at(self, problem: Problem | FormatError | None) -> None:
        if isinstance(problem, Problem):
            self._editor.select(problem.part)
        elif problem:
            self.error_wanted.emit()
