"""The values of a property, each with the number of trees that have it."""

from html import escape

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tagstudio.operations.browsing import Listing
from tagstudio.operations.output import counted

_MOST = 500


class Groups(QTreeWidget):
    chosen = Signal(object)  # a value, or None for all

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setAccessibleName("Groups")
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setUniformRowHeights(True)
        self.setViewportMargins(5, 0, 2, 0)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance("00,000 "))
        self.currentItemChanged.connect(
            lambda item: self.chosen.emit(item.text(0) if self.currentIndex().row() > 0 else None)
        )

    def fill(self, listing: Listing) -> None:
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        everything = [("All", listing.matches, 0)] if listing.matches else []
        for index, (value, trees, tokens) in enumerate(everything + listing.groups[:_MOST]):
            item = QTreeWidgetItem(self, [value, f"{trees:,}"])
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 6))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            words = f", {counted(tokens, 'word')}" * bool(tokens)
            item.setToolTip(0, f"<qt>{escape(value)}: {counted(trees, 'tree')}{words}</qt>")
            if not index or value == listing.value:
                self.setCurrentItem(item)
        self.blockSignals(False)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def step(self, by: int) -> None:
        if item := self.topLevelItem(self.currentIndex().row() + by):
            self.setCurrentItem(item)
