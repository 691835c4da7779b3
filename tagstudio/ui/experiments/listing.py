"""The list of models: a name, and under it what the model is good for."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tagstudio.drawing import Ink
from tagstudio.operations.models import ModelCard
from tagstudio.ui import theme

_LINES = Qt.ItemDataRole.UserRole
_Index = QModelIndex | QPersistentModelIndex


class ModelList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Models")
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_TwoLines(self))

    def fill(self, cards: Sequence[ModelCard], used: str, running: Path | None) -> None:
        self.blockSignals(True)
        self.clear()
        self.blockSignals(False)
        for card in cards:
            badge, ink = "bundled" if card.is_bundled else "", Ink.MUTED
            summary = card.headline or f"{', '.join(card.parsers)} parser, not scored"
            if card.location == used:
                badge, ink = "✓ in use", Ink.SELECTION
            if card.is_unfinished:
                summary = "Training…" if card.folder == running else "Unfinished"
            elif card.problem:
                summary, badge, ink = "Cannot be used", f"✕ {badge.lstrip('✓ ')}", Ink.PROBLEM
            item = QListWidgetItem(f"{card.name}, {summary}, {badge}", self)  # for screen readers
            item.setData(_LINES, (card.name, summary, badge.strip(), ink.value))

    def step(self, by: int) -> None:
        self.setCurrentRow(max(0, min(self.currentRow() + by, self.count() - 1)))


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        name, summary, badge, ink = index.data(_LINES)
        box, metrics = option.rect, option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            tint = theme.colour(Ink.SELECTION)
            painter.fillRect(box.x(), box.y(), 3, box.height(), tint)
            tint.setAlphaF(0.16 if option.state & QStyle.StateFlag.State_HasFocus else 0.08)
            painter.fillRect(box, tint)
        box, align = box.adjusted(12, 7, -10, -7), Qt.AlignmentFlag
        for text, colour, place, spared in (
            (name, Ink.TEXT, align.AlignTop, metrics.horizontalAdvance(f"{badge} ")),
            (badge, Ink(ink), align.AlignTop | align.AlignRight, 0),
            (summary, Ink.MUTED, align.AlignBottom, 0),
        ):
            painter.setPen(theme.colour(colour))
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, box.width() - spared)
            painter.drawText(box, place, fitted)
