"""The selected word's ranked supertags, as pictures."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tagstudio.drawing import Ink, Scene, supertag_scene
from tagstudio.model.supertag import Supertag
from tagstudio.ui import theme
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.painting import measure, paint_whole
from tagstudio.ui.widgets import ElidedLabel, column, label, named

_Index = QModelIndex | QPersistentModelIndex
_KEY_WIDTH, _SHARE_WIDTH, _PADDING = 30, 50, 3
_LARGEST = 0.9  # zoom
_TYPED_MARKS = str.maketrans({"!": "↓", "@": "◇", "+": "◆", "~": "ε"})


@dataclass(frozen=True, slots=True)
class Offer:
    supertag: Supertag
    probability: float | None  # None for a supertag that the model did not rank
    is_current: bool


class Alternatives(QWidget):
    chosen = Signal(str)

    def __init__(self, corrector: Corrector) -> None:
        super().__init__()
        self._corrector, self._desk = corrector, corrector.desk
        self.offers: list[Offer] = []
        self._title, self._hint = ElidedLabel(), label(muted=True, wrap=True)
        font = self._title.font()
        font.setBold(True)
        self._title.setFont(font)
        self.list = named(QListWidget(), "Ranked supertags")
        self.list.setMouseTracking(True)
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setItemDelegate(_OfferPainter(self))
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notation = named(QLineEdit(), "Supertag notation")
        self.notation.setPlaceholderText("Type any other supertag")
        self._marks = label(
            "Type ! for ↓, @ for ◇, + for ◆, ~ for ε.", muted=True, wrap=True, scale=0.9
        )
        heading = column(self._title, self._hint, margin=10, spacing=3)
        typing = column(self.notation, self._marks, margin=8, spacing=3)
        self.setLayout(column(heading, self.list, typing, spacing=0))
        self.list.clicked.connect(lambda index: self.choose(index.row() + 1))
        self.notation.returnPressed.connect(self._choose_typed)
        for signal in (self._desk.shown, self._desk.selected, corrector.ranked):
            signal.connect(self._fill)
        self._fill()

    def choose(self, rank: int) -> None:
        if rank <= len(self.offers):
            self.chosen.emit(self.offers[rank - 1].supertag)

    def _choose_typed(self) -> None:
        self.chosen.emit(self.notation.text().strip().translate(_TYPED_MARKS))

    def _fill(self) -> None:
        token, derivation = self._desk.token, self._desk.derivation
        self.list.clear()
        self.notation.setEnabled(bool(token and derivation))
        if not token or not derivation:
            self.offers = []
            self.notation.clear()
            self._title.setText("Supertags")
            self._hint.setText("Click a word, or press → or U, to see its likeliest supertags.")
            return
        current, ranking = derivation.entry(token).supertag, self._corrector.ranking
        ranked = ranking[token - 1] if ranking else []
        self.offers = [Offer(tag, probability, tag == current) for tag, probability in ranked]
        if current not in dict(ranked):
            self.offers.append(Offer(current, None, True))
        for offer in self.offers:
            QListWidgetItem(self.list).setData(
                Qt.ItemDataRole.AccessibleTextRole, str(offer.supertag)
            )
        self._title.setText(f"Supertags for “{self._desk.sentence.words[token - 1]}”")
        self._hint.setText(
            "Click one, or press its number." if ranked else "The parser is starting…"
        )
        if not self.notation.hasFocus():
            self.notation.setText(current)
            self.notation.setCursorPosition(0)


@lru_cache(maxsize=2048)
def _picture(supertag: Supertag) -> Scene:
    return supertag_scene(supertag, measure)


class _OfferPainter(QStyledItemDelegate):
    def __init__(self, panel: Alternatives) -> None:
        super().__init__(panel)
        self._panel = panel

    def _fitted(self, index: _Index) -> tuple[Scene, float]:
        scene = _picture(self._panel.offers[index.row()].supertag)
        room = self._panel.list.viewport().width() - _KEY_WIDTH - _SHARE_WIDTH
        return scene, max(0.3, min(_LARGEST, room / scene.bounds.width))

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        scene, zoom = self._fitted(index)
        return QSize(100, int(scene.bounds.height * zoom) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        offer, area = self._panel.offers[index.row()], QRectF(option.rect)
        painter.save()
        tint = theme.colour(Ink.SELECTION)
        if offer.is_current:
            painter.fillRect(QRectF(area.left(), area.top(), 3, area.height()), tint)
        if offer.is_current or option.state & QStyle.StateFlag.State_MouseOver:
            tint.setAlphaF(0.14 if offer.is_current else 0.06)
            painter.fillRect(area, tint)
        painter.setPen(theme.colour(Ink.BORDER))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())
        painter.setPen(theme.colour(Ink.MUTED))
        middle, text_area = Qt.AlignmentFlag.AlignVCenter, area.adjusted(12, 0, -8, 0)
        if offer.probability is None:
            share = "now"
        else:
            share = f"{offer.probability:.0%}" if offer.probability >= 0.005 else "<1%"
            painter.drawText(text_area, middle, str(index.row() + 1))
        painter.drawText(text_area, middle | Qt.AlignmentFlag.AlignRight, share)
        scene, zoom = self._fitted(index)
        spare = area.width() - _KEY_WIDTH - _SHARE_WIDTH - scene.bounds.width * zoom
        painter.translate(area.left() + _KEY_WIDTH + spare / 2, area.top() + _PADDING)
        paint_whole(painter, scene, theme.inks(), zoom)
        painter.restore()
