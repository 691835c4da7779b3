"""A canvas for long tables."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGraphicsView

from tagstudio.ui.canvas import Canvas
from tagstudio.ui.zooming import SMALLEST_FIT


class Sheet(Canvas):
    def fit(self) -> None:
        """Fit the width only: a table is read by scrolling down."""
        zoom = int(20 * (self.viewport().width() - 2) / self._bounds.width()) / 20
        self._frame(max(SMALLEST_FIT, min(1, zoom)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        QGraphicsView.keyPressEvent(self, event)
