"""The panel that shows where the project uses the supertag in question."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tagstudio.drawing import Ink
from tagstudio.model.supertag import Supertag
from tagstudio.operations.examples import Answer, Example
from tagstudio.ui import theme
from tagstudio.ui.desk import Desk
from tagstudio.ui.pages import Follower
from tagstudio.ui.tag.library import library_of
from tagstudio.ui.widgets import button, column, label

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_Index = QModelIndex | QPersistentModelIndex


class Examples(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk, follows_selection=True)
        self._window, self._library = window, library_of(window)
        self._origin: tuple[str, int | None] | None = None  # the sentence and word to go back to
        self.note, self.back = label(muted=True, wrap=True), button("‹ Back", self._go_back)
        self.list = ExampleList()
        self.note.setContentsMargins(10, 6, 6, 4)
        self.setLayout(column(self.back, self.note, self.list, spacing=0))
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.list)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(self._open)
        self._library.answered.connect(self._show)
        window.previews.pointed.connect(self.catch_up)

    @property
    def examples(self) -> list[Example]:
        return self.list.examples

    def refresh(self) -> None:
        desk, pin = self.desk, self._window.previews.pin
        if self._origin and (not desk.view or desk.view.id == self._origin[0]):
            self._origin = None
        self.back.setVisible(self._origin is not None)
        if desk.token and desk.derivation:
            supertag = pin.supertag if pin else None
            supertag = supertag or desk.derivation.entry(desk.token).supertag
            self._library.look_up(Supertag(supertag), desk.sentence.words[desk.token - 1])
            if not self.examples:
                self._list([], "Looking for examples…")
        else:
            self._library.rest()
            advice = "Select a word" if desk.derivation else "Once there is a tree, select a word"
            self._list([], f"{advice} to see where this project uses its supertag.")

    def hideEvent(self, event: QHideEvent) -> None:
        self._library.rest()

    def _show(self, answer: Answer) -> None:
        if answer.examples:
            note = ""
        elif answer.is_final:
            note = "No other sentence of this project has this supertag."
        else:
            note = f"Looking… {answer.read:,} of {answer.total:,} sentences"
        self._list(answer.examples, note)

    def _list(self, examples: list[Example], note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.list.fill(examples)

    def _open(self, index: QModelIndex) -> None:
        if self.desk.view and index.row() < len(self.examples):
            example = self.examples[index.row()]
            origin = self._origin or (self.desk.view.id, self.desk.token)
            if not self._origin:
                self.back.setText(f"‹ Back to sentence {self.desk.view.number:,}")
            self._visit(example.sentence_id, example.token)
            self._origin = origin
            self.catch_up()

    def _go_back(self) -> None:
        origin, self._origin = self._origin, None
        if origin:
            self._visit(*origin)

    def _visit(self, sentence: str, token: int | None) -> None:
        self._window.annotate.setFocus()
        visit(self.desk, sentence, token)


def visit(desk: Desk, sentence: str, token: int | None) -> None:
    for view in desk.project.views([sentence]):
        desk.go(view.number)
        desk.select(token if token and token <= len(view.bare.words) else None)


class ExampleList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.examples: list[Example] = []
        self.setAccessibleName("Examples")
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_LinePainter(self))
        self.setMouseTracking(True)

    def fill(self, examples: list[Example]) -> None:
        if examples != self.examples:
            self.clear()
            self.examples = examples
            self.addItems([f"{each.before} {each.word} {each.after}" for each in examples])


class _LinePainter(QStyledItemDelegate):
    """Lines the words up, as a concordance does. Examples that nobody has checked are grey."""

    def __init__(self, panel: ExampleList) -> None:
        super().__init__(panel)
        self._panel = panel

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        example, area = self._panel.examples[index.row()], option.rect.adjusted(8, 0, -4, 0)
        painter.save()
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(option.rect, theme.colour(Ink.CARD))
        middle, metrics = area.left() + area.width() * 2 // 5, option.fontMetrics
        before = QRect(area.left(), area.top(), middle - 5 - area.left(), area.height())
        word = area.adjusted(middle - area.left(), 0, 0, 0)
        after = word.adjusted(metrics.horizontalAdvance(example.word) + 5, 0, 0, 0)
        context = Ink.TEXT if example.is_checked else Ink.MUTED
        for box, text in ((before, example.before), (word, example.word), (after, example.after)):
            cut = Qt.TextElideMode.ElideLeft if box is before else Qt.TextElideMode.ElideRight
            side = Qt.AlignmentFlag.AlignRight if box is before else Qt.AlignmentFlag.AlignLeft
            painter.setPen(theme.colour(Ink.SELECTION if box is word else context))
            elided = metrics.elidedText(text, cut, box.width())
            painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, elided)
        painter.restore()
