"""A grid of elementary trees. Only the cards in sight are ever laid out."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from tagstudio.drawing import Ink, Scene
from tagstudio.drawing.catalogue import named_tree_scene
from tagstudio.model.catalogue import NamedTree
from tagstudio.tag.properties import features
from tagstudio.ui import theme
from tagstudio.ui.painting import measure, paint_whole

_Index = QModelIndex | QPersistentModelIndex
_GAP, _INSET = 3, 5


@lru_cache(maxsize=1024)
def picture(tree: NamedTree) -> Scene:
    return named_tree_scene(tree, measure)


def paint_card(painter: QPainter, card: QRectF, tree: NamedTree, note: str) -> None:
    """Paint a tree under its name and a note, as large as fits."""
    painter.save()
    font, flag = painter.font(), Qt.AlignmentFlag
    font.setPointSizeF(font.pointSizeF() * 0.9)
    painter.setFont(font)
    painter.setPen(theme.colour(Ink.MUTED))
    inside, metrics = card.adjusted(6, 3, -6, -3), painter.fontMetrics()
    room = int(inside.width()) - metrics.horizontalAdvance(note and f" {note}")
    painter.drawText(
        inside, flag.AlignTop, metrics.elidedText(tree.name, Qt.TextElideMode.ElideMiddle, room)
    )
    painter.drawText(inside, flag.AlignTop | flag.AlignRight, note)
    scene, inside = picture(tree), inside.adjusted(-3, metrics.height(), 3, 0)
    zoom = min(1, inside.width() / scene.bounds.width, inside.height() / scene.bounds.height)
    zoom = int(zoom * 20) / 20 or zoom  # Qt renders every letter anew at each zoom
    painter.translate(
        inside.center().x() - scene.bounds.width * zoom / 2,
        inside.center().y() - scene.bounds.height * zoom / 2,
    )
    paint_whole(painter, scene, theme.inks(), zoom)
    painter.restore()


class Gallery(QListView):
    chosen = Signal(object)  # the NamedTree that is now the current one
    opened = Signal(object)

    def __init__(self, name: str, card: QSize) -> None:
        """Cards are at least as wide as `card`, and share out the rest of the width."""
        super().__init__()
        self.trees: Sequence[NamedTree] = []
        self.notes: Sequence[str] | None = None  # in place of the frequencies
        self.advice = ""
        self._card, self._texts = card, QStringListModel(self)
        self.setAccessibleName(name)
        self.setModel(self._texts)
        self.setItemDelegate(_CardPainter(self))
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(
            lambda _, most: self.verticalScrollBar().setEnabled(most > 0)
        )
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().setSingleStep(24)
        self.setViewportMargins(_INSET, _INSET, 0, 0)
        self.setMouseTracking(True)
        self.setGridSize(card)
        self.activated.connect(lambda index: self.opened.emit(self.trees[index.row()]))

    @property
    def current(self) -> NamedTree | None:
        index = self.currentIndex()
        return self.trees[index.row()] if index.isValid() else None

    def fill(
        self, trees: Sequence[NamedTree], advice: str = "", notes: Sequence[str] | None = None
    ) -> None:
        """Show trees, or the advice if there are none. The view stays where it was scrolled."""
        scrolled = self.verticalScrollBar().value()
        self.trees, self.advice, self.notes = trees, advice, notes
        self._texts.setStringList([f"{tree.name} {tree.notation}" for tree in trees])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def choose(self, row: int, reveal: bool = True) -> None:
        self.setAutoScroll(reveal)
        self.setCurrentIndex(self._texts.index(row))
        self.setAutoScroll(True)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if self.current:
            self.chosen.emit(self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.viewport().width() - _INSET - 2
        columns = max(1, width // self._card.width())
        self.setGridSize(QSize(width // columns, self._card.height()))
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.trees:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour(Ink.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(24, 8, -24, -8), flags, self.advice
                )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            tree = self.trees[index.row()]
            described = ", ".join(features(tree.supertag)) if tree.supertag else ""
            text = f"<qt>{escape(tree.name)}<br>{escape(tree.notation)}<br>{described}</qt>"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().viewportEvent(event)


class _CardPainter(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        tree, notes, state = self._gallery.trees[index.row()], self._gallery.notes, QStyle.StateFlag
        card = QRectF(option.rect).adjusted(_GAP + 0.5, _GAP + 0.5, -_GAP - 0.5, -_GAP - 0.5)
        fill, outline = theme.colour(Ink.CARD), QPen(Qt.PenStyle.NoPen)
        if option.state & state.State_Selected:
            fill = theme.colour(Ink.SELECTION)
            outline = QPen(fill, 2 if self._gallery.hasFocus() else 1)
            fill.setAlphaF(0.1)
        elif option.state & state.State_MouseOver:
            outline = QPen(theme.colour(Ink.BORDER))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(outline)
        painter.setBrush(fill)
        painter.drawRoundedRect(card, 5, 5)
        painter.restore()
        frequency = f"{tree.frequency:,}×" if tree.frequency else ""
        paint_card(painter, card, tree, notes[index.row()] if notes else frequency)
