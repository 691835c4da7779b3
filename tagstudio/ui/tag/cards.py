"""A grid of choices, each on a card with its key and its probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tagstudio.drawing import Ink, Scene, supertag_scene
from tagstudio.model.supertag import Supertag
from tagstudio.tag.properties import features
from tagstudio.ui import theme
from tagstudio.ui.painting import measure, paint_whole
from tagstudio.ui.widgets import percentage

_Index = QModelIndex | QPersistentModelIndex
_GAP, _INSET = 2, 6
_LARGEST = 0.85  # zoom
_SCROLL_BAR = 12
_MEANING = (
    "A percentage is the probability given your pins. Those of heads and of supertags are"
    " calibrated separately, so the two need not agree."
)
_UNWEIGHED = "It has no percentage: a pin rules it out, or the parser pruned it."


@dataclass(frozen=True, slots=True)
class Offer:
    """A supertag, which is drawn, or a head, which is named."""

    choice: Supertag | int
    text: str
    key: str
    probability: float | None  # None where the parser has not weighed it
    is_current: bool


class Cards(QListWidget):
    pointed = Signal(object)  # an Offer, or None as the mouse leaves
    chosen = Signal(object)

    def __init__(self, name: str, narrowest: int) -> None:
        super().__init__()
        self.offers: list[Offer] = []
        self.marked: Offer | None = None
        self._narrowest, self._hovered = narrowest, False
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_CardPainter(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(20)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportMargins(_INSET, 0, 0, 0)
        self.clicked.connect(lambda index: self.chosen.emit(self.offers[index.row()]))

    @property
    def columns(self) -> int:
        return max(1, (self.width() - _INSET - _SCROLL_BAR) // self._narrowest)

    @property
    def card_width(self) -> int:
        return (self.width() - _INSET - _SCROLL_BAR - 2) // self.columns

    def fill(self, offers: Sequence[Offer]) -> None:
        if offers != self.offers:
            self.clear()
            self.offers = list(offers)
            for offer in offers:
                item = QListWidgetItem(self)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, offer.text)
                lines = [escape(offer.text)]
                if isinstance(offer.choice, Supertag):
                    lines.append(", ".join(features(offer.choice)))
                lines.append(f"<small>{_MEANING if offer.probability else _UNWEIGHED}</small>")
                item.setToolTip(f"<qt>{'<br>'.join(lines)}</qt>")

    def mark(self, offer: Offer | None) -> None:
        self.marked = offer
        if offer in self.offers and not self._hovered:
            self.scrollToItem(self.item(self.offers.index(offer)))
        self.viewport().update()

    def following(self, step: int) -> Offer | None:
        """Return the offer so many places from the marked one, or else from the current one."""
        start = self.marked or next((offer for offer in self.offers if offer.is_current), None)
        place = self.offers.index(start) if start in self.offers else -(step > 0)
        return self.offers[(place + step) % len(self.offers)] if self.offers else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index, self._hovered = self.indexAt(event.position().toPoint()), True
        offer = self.offers[index.row()] if index.isValid() else None
        if offer != self.marked:
            self.pointed.emit(offer)
        self._hovered = False

    def leaveEvent(self, event: QEvent) -> None:
        if self.marked:
            self.pointed.emit(None)


@lru_cache(maxsize=2048)
def _picture(supertag: Supertag) -> Scene:
    return supertag_scene(supertag, measure)


class _CardPainter(QStyledItemDelegate):
    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self._cards = cards

    def _fitted(self, supertag: Supertag) -> tuple[Scene, float]:
        scene, room = _picture(supertag), self._cards.card_width - 2 * _GAP - 4
        return scene, min(_LARGEST, room / scene.bounds.width)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        cards, first = self._cards, index.row() - index.row() % self._cards.columns
        line = [offer.choice for offer in cards.offers[first : first + cards.columns]]
        fitted = [self._fitted(choice) for choice in line if isinstance(choice, Supertag)]
        text = cards.fontMetrics().height() + 6
        height = max(
            (scene.bounds.height * zoom + 6 for scene, zoom in fitted), default=2 * text - 6
        )
        return QSize(cards.card_width, int(max(text, height)) + 2 * _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        offer = self._cards.offers[index.row()]
        card = QRectF(option.rect).adjusted(_GAP + 0.5, _GAP + 0.5, -_GAP - 0.5, -_GAP - 0.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_card(painter, card, offer)
        inside, flag = card.adjusted(6, 3, -5, -3), Qt.AlignmentFlag
        font = painter.font()
        small = painter.font()
        small.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(small)
        painter.setPen(theme.colour(Ink.MUTED))
        painter.drawText(inside, flag.AlignTop, offer.key)
        if offer.probability:
            painter.drawText(inside, flag.AlignTop | flag.AlignRight, percentage(offer.probability))
        if isinstance(offer.choice, Supertag):
            scene, zoom = self._fitted(offer.choice)
            painter.translate(card.center().x() - scene.bounds.width * zoom / 2, card.top() + 3)
            paint_whole(painter, scene, theme.inks(), zoom)
        else:
            painter.setFont(font)
            painter.setPen(theme.colour(Ink.TEXT))
            elided = painter.fontMetrics().elidedText(
                offer.text, Qt.TextElideMode.ElideRight, int(inside.width())
            )
            painter.drawText(inside, flag.AlignBottom | flag.AlignHCenter, elided)
        painter.restore()

    def _paint_card(self, painter: QPainter, card: QRectF, offer: Offer) -> None:
        is_marked, tint = offer == self._cards.marked, theme.colour(Ink.SELECTION)
        outline = QPen(tint, 1.5) if is_marked else QPen(Qt.PenStyle.NoPen)
        tint.setAlphaF(0.16)
        painter.setPen(outline)
        painter.setBrush(tint if offer.is_current else theme.colour(Ink.CARD))
        painter.drawRoundedRect(card, 5, 5)
        if offer.is_current:
            bar = QRectF(card.left(), card.top() + 4, 2.5, card.height() - 8)
            painter.fillRect(bar, theme.colour(Ink.SELECTION))
