"""A view of one drawing that fits it, zooms and scrolls."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QNativeGestureEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

SMALLEST_FIT = 0.8  # below this, labels cannot be read, so the drawing scrolls instead
_SQUEEZED = 0.65  # worth it if the drawing then scrolls sideways only
SMALLEST_ZOOM, LARGEST_ZOOM = 0.02, 6.0
LARGEST_FIT = 1.3
_STEP = 1.2


class ZoomingView(QGraphicsView):
    """Fits its drawing as the window is resized, until the user chooses a zoom."""

    largest_fit = LARGEST_FIT

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bounds = QRectF(0, 0, 1, 1)
        self._start = QPointF()
        self._fitting = True
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        # Bars that came and went would shift the drawing. The theme hides a disabled one.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setEnabled(False)
            bar.rangeChanged.connect(self._enable_bars)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def set_zoom(self, zoom: float, about: QPointF | None = None) -> None:
        """Zoom, keeping still what lies at a point of the view, by default its middle."""
        about = QRectF(self.viewport().rect()).center() if about is None else about
        fixed = self._to_scene(about)
        self._fitting = False
        self._scale(zoom)
        self._hold(fixed, about)

    def zoom_in(self) -> None:
        self.set_zoom(self.zoom * _STEP)

    def zoom_out(self) -> None:
        self.set_zoom(self.zoom / _STEP)

    def fit(self) -> None:
        """Show as much of the drawing as can be read."""
        # Qt renders every letter anew at each zoom, so a few zooms are quicker than many.
        zoom = max(SMALLEST_FIT, math.floor(self._whole_zoom() * 10) / 10)
        upright = math.floor((self.viewport().height() - 2) / self._bounds.height() * 20) / 20
        self._frame(upright if _SQUEEZED <= upright < zoom else zoom)
        self._fitting = True

    def fit_whole(self) -> None:
        """Show all of the drawing, however small that makes it."""
        self._frame(self._whole_zoom())
        self._fitting = False

    def _whole_zoom(self) -> float:
        room, bounds = self.viewport().size() - QSize(2, 2), self._bounds
        return min(room.width() / bounds.width(), room.height() / bounds.height(), self.largest_fit)

    def _frame(self, zoom: float) -> None:
        self._scale(zoom)
        self._scroll_within(self._bounds)
        self.centerOn(self._start)

    def _scale(self, zoom: float) -> None:
        zoom = max(SMALLEST_ZOOM, min(LARGEST_ZOOM, zoom))
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def _room(self) -> QSizeF:
        """Return the view's size in the scene, less the pixel that rounding may add."""
        return QSizeF(self.viewport().size() - QSize(1, 1)) / self.zoom

    def _scroll_within(self, area: QRectF) -> None:
        """Limit scrolling to an area, which is centred where it is smaller than the view."""
        padded = QRectF(QPointF(), area.size().expandedTo(self._room()))
        padded.moveCenter(area.center())
        self.setSceneRect(padded)

    def _hold(self, point: QPointF, at: QPointF) -> None:
        """Put a point of the scene at a point of the view, past the drawing's edge if need be."""
        shift = point * self.zoom - at
        # Qt truncates this to whole pixels, and 176.999… must not become 176.
        corner = QPointF(*(v + math.copysign(0.01, v) for v in (shift.x(), shift.y()))) / self.zoom
        self.setSceneRect(self._bounds.united(QRectF(corner, self._room())))
        self._pan(self._to_view(point) - at)

    def _pan(self, distance: QPointF) -> None:
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() + round(distance.x()))
        down.setValue(down.value() + round(distance.y()))

    def _to_scene(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def _to_view(self, point: QPointF) -> QPointF:
        return self.viewportTransform().map(point)

    def _enable_bars(self) -> None:
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setEnabled(bar.maximum() > bar.minimum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitting:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.zoom * _STEP ** (event.angleDelta().y() / 120), event.position())
        elif self.verticalScrollBar().isEnabled() or event.angleDelta().x():
            super().wheelEvent(event)
        else:  # a long sentence scrolls along
            self._pan(QPointF(-event.angleDelta().y(), 0))

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.set_zoom(self.zoom * (1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)
