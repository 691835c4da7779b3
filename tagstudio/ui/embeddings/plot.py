"""The plot as a widget. Zooming spreads the points out, and leaves marks and text their size."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap, QResizeEvent, QWheelEvent

from tagstudio.analysis.embeddings import Plot
from tagstudio.drawing import Ink, Target
from tagstudio.drawing.embeddings import Frame, plot_scene
from tagstudio.model.catalogue import NamedTree
from tagstudio.model.supertag import Supertag
from tagstudio.ui import theme
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.grammar.gallery import paint_card, picture
from tagstudio.ui.painting import measure, to_pixmap

_REACH = 9  # pixels from a point within which the pointer is on it
_MOST_ZOOM = 200
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PlotView(Canvas):
    chosen = Signal(object)  # a NamedTree

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.frame = Frame()
        self.places = np.zeros((0, 2), np.float32)
        self.pointed: int | None = None  # the row whose tree is drawn
        self.selected: Supertag | None = None
        self.near: list[Supertag | None] = []
        self._rows: dict[Supertag | None, int] = {}
        self._picture: tuple[bool, QPixmap] | None = None  # and whether it is dark
        self.setAccessibleName("Embeddings")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._click)

    def show_plot(self, plot: Plot) -> None:
        is_same = self.plot is not None and np.array_equal(self.plot.points, plot.points)
        self.plot, self.pointed = plot, None
        self._rows = {tree.supertag: row for row, tree in enumerate(plot.trees)}
        self._reframe(self.frame if is_same else Frame())

    def show_message(self, message: str) -> None:
        self.plot, self.pointed, self._rows = None, None, {}
        super().show_message(message)

    @property
    def row(self) -> int | None:
        return self._rows.get(self.selected)

    def choose(self, row: int) -> None:
        if self.plot:
            x, y = self.places[row]
            if not self.frame.area.holds((x, y)):
                self._pan(QPointF(x, y) - QPointF(*self.frame.area.centre))
            self.pointed = row
            self.chosen.emit(self.plot.trees[row])

    def _click(self, target: Target | None) -> None:
        """Clicking again goes through the points that lie on top of one another."""
        if target and isinstance(target.key, int):
            distances = np.linalg.norm(self.places - self.places[target.key], axis=1)
            pile = np.flatnonzero(distances < 1).tolist()
            self.choose(
                pile[(pile.index(self.row) + 1) % len(pile)] if self.row in pile else target.key
            )

    def mark(self, selected: Supertag | None, near: list[Supertag | None]) -> None:
        self.selected, self.near = selected, near
        self.viewport().update()

    def _reframe(self, frame: Frame) -> None:
        size = self.viewport().size()
        frame = frame._replace(width=max(size.width(), 120), height=max(size.height(), 120))
        reach = np.array([frame.area.width, frame.area.height]) * (frame.zoom - 1) / 2
        self.frame = frame._replace(shift=tuple(np.clip(frame.shift, -reach, reach).tolist()))
        self.setSceneRect(QRectF(self.viewport().rect()))
        if self.plot:
            self.places = self.frame.places(self.plot)
            self.drawing, self._picture = plot_scene(self.plot, measure, self.frame), None
        self.viewport().update()

    def fit(self) -> None:
        self._reframe(Frame())

    fit_whole = fit

    def set_zoom(self, zoom: float, about: QPointF | None = None) -> None:
        """The view's own zoom stays 1, so `zoom` is the factor. By default the selection stays."""
        middle = np.array(self.frame.area.centre)
        fixed = middle if self.row is None else self.places[self.row]
        offset = (fixed if about is None else np.array([about.x(), about.y()])) - middle
        wanted = min(max(1, self.frame.zoom * zoom), _MOST_ZOOM)
        shift = offset - (offset - self.frame.shift) * wanted / self.frame.zoom
        self._reframe(self.frame._replace(zoom=wanted, shift=tuple(shift)))

    def _pan(self, distance: QPointF) -> None:
        x, y = self.frame.shift
        self._reframe(self.frame._replace(shift=(x - distance.x(), y - distance.y())))

    def target_at(self, position: QPointF) -> Target | None:
        if not (self.plot and self.frame.area.holds((position.x(), position.y()))):
            return None
        distances = np.linalg.norm(self.places - (position.x(), position.y()), axis=1)
        return Target("part", int(distances.argmin())) if distances.min() <= _REACH else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reframe(self.frame)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.pointed = None
        self.set_zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        target = None if event.buttons() else self.target_at(event.position())
        self._point_at(target.key if target and isinstance(target.key, int) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, row: int | None) -> None:
        if row != self.pointed:
            self.pointed = row
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow goes to the nearest point that lies that way."""
        way = _ARROWS.get(Qt.Key(event.key()))
        if not (way and self.plot):
            event.ignore()
        elif self.row is None:
            self.choose(0)
        else:
            steps = self.places - self.places[self.row]
            along, across = steps @ way, np.abs(steps @ way[::-1])
            if (along > 0).any():
                self.choose(int(np.where(along > 0, along + 2 * across, np.inf).argmin()))

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        if not (self.plot and self.drawing):
            super().drawBackground(painter, exposed)
            return
        # Thousands of marks are painted once, and not again as the pointer moves.
        if not self._picture or self._picture[0] != theme.is_dark(self):
            pixmap = to_pixmap(self.drawing, theme.inks(self), None, self.devicePixelRatioF())
            self._picture = theme.is_dark(self), pixmap
        painter.fillRect(exposed, theme.colour(Ink.PAPER, self))
        painter.drawPixmap(0, 0, self._picture[1])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rings = [(self._rows.get(each), Ink.DOUBT, 6) for each in self.near]
        for row, ink, radius in (*rings, (self.row, Ink.SELECTION, 9), (self.pointed, Ink.TEXT, 6)):
            if row is not None and self.frame.area.holds(tuple(self.places[row])):
                painter.setPen(QPen(theme.colour(ink, self), 1.8))
                painter.drawEllipse(QPointF(*self.places[row]), radius, radius)
        if self.pointed is not None:
            self._paint_tree(painter, self.plot.trees[self.pointed], *self.places[self.pointed])

    def _paint_tree(self, painter: QPainter, tree: NamedTree, x: float, y: float) -> None:
        """Draw the tree on a card, on the side of its point that has the most room."""
        bounds, frame = picture(tree).bounds, self.frame
        width, height = min(max(bounds.width + 16, 110), 300), min(bounds.height + 26, 240)
        left = x + 14 if x < frame.width / 2 else x - 14 - width
        card = QRectF(left, max(2, min(y - height / 2, frame.height - height - 2)), width, height)
        painter.setPen(theme.colour(Ink.LINE, self))
        painter.setBrush(theme.colour(Ink.PAPER, self))
        painter.drawRoundedRect(card, 5, 5)
        paint_card(painter, card, tree, f"{tree.frequency:,}×" if tree.frequency else "")
