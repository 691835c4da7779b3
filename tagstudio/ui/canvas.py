"""The widget that shows a scene, and reports clicks and drags on it."""

from typing import Protocol

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tagstudio.drawing import Ink, Measure, Rect, Scene, Target, target_at
from tagstudio.ui import theme
from tagstudio.ui.dragging import Drag
from tagstudio.ui.painting import measure, paint, to_qrect
from tagstudio.ui.zooming import ZoomingView

_EDGE = 36  # a drag this near the side of the view scrolls it


class Dragging(Protocol):
    def overlay(self, measure: Measure) -> Scene:
        """Draw what is being dragged, and where it would land."""


class Canvas(ZoomingView):
    """Paints a scene directly, since an item for each shape would cost more than the painting.

    It changes nothing by itself, not even the selection: its owner answers the signals.
    """

    clicked = Signal(object)  # a Target, or None for the paper
    double_clicked = Signal(object)  # a Target
    attached = Signal(int, int)  # a token, and the head that it was dropped on; 0 is the root

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.can_attach = False  # whether words can be dragged
        self.drawing: Scene | None = None
        self.message = ""
        self.selection: Target | None = None
        self.lit: frozenset[Target] = frozenset()
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._held: Target | None = None
        self._moved = False
        self._edge_timer = QTimer(self, interval=16)
        self._edge_timer.timeout.connect(self._scroll_at_edge)
        self.viewport().setMouseTracking(True)
        self.setAcceptDrops(False)  # files dropped here are for the window

    def show_scene(self, scene: Scene, keep_view: bool = False) -> None:
        """Show a scene, fitted. After an edit, `keep_view` holds zoom and selection still."""
        old, self.drawing, self.message = self.drawing, scene, ""
        self.lit = scene.lit_by(self.selection)
        self._let_go()
        self._bounds, self._start = to_qrect(scene.bounds), QPointF(*scene.start)
        if not (keep_view and old):
            self.fit()
            return
        before, after = old.locate(self.selection), scene.locate(self.selection)
        was, now = (before.centre, after.centre) if before and after else (old.start, scene.start)
        self._hold(QPointF(*now), self._to_view(QPointF(*was)))
        if not self._visible().meets(scene.bounds):
            self._frame(self.zoom)

    def show_message(self, message: str) -> None:
        """Show plain text that says what to do next, in place of a scene."""
        self.drawing, self.message, self.lit = None, message, frozenset()
        self._let_go()
        self._bounds = QRectF(0, 0, 1, 1)
        self.fit()

    def select(self, selection: Target | int | None, reveal: bool = True) -> None:
        """Highlight a token, or a target from any view, and scroll to it if it is out of sight."""
        self.selection = Target.of_token(selection) if isinstance(selection, int) else selection
        self.lit = self.drawing.lit_by(self.selection) if self.drawing else frozenset()
        if reveal:
            self.reveal_selection()
        self.viewport().update()

    def reveal_selection(self) -> None:
        box = self.drawing.locate(self.selection) if self.drawing else None
        if box and not self._visible().grown(-4, -4).contains(box):
            room = self.viewport().size()
            self.ensureVisible(to_qrect(box), room.width() // 4, room.height() // 4)

    @property
    def reading_direction(self) -> int:
        """1 where the words run from left to right, and -1 where they run the other way."""
        first, second = self.position_of(1), self.position_of(2)
        return -1 if first and second and second.x() < first.x() else 1

    def position_of(self, selection: Target | int) -> QPointF | None:
        """Return where a token or target is in the viewport, as for placing a menu."""
        target = Target.of_token(selection) if isinstance(selection, int) else selection
        box = self.drawing.locate(target) if self.drawing else None
        return self._to_view(QPointF(*box.centre)) if box else None

    def target_at(self, position: QPointF) -> Target | None:
        point = self._to_scene(position)
        return (
            target_at(self.drawing, (point.x(), point.y()), 4 / self.zoom) if self.drawing else None
        )

    def pop_up(self, menu: QMenu, position: QPoint) -> None:
        """Show a right-click menu, ending in the commands that export and copy the drawing."""
        from tagstudio.ui.publishing.drawings import add_commands  # launching need not load it

        add_commands(menu, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(self.viewport().mapToGlobal(position))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.pop_up(QMenu(self), event.pos())

    def fit(self) -> None:
        super().fit()
        self.reveal_selection()

    def _visible(self) -> Rect:
        return _to_rect(self.mapToScene(self.viewport().rect()).boundingRect())

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        painter.fillRect(exposed, theme.colour(Ink.PAPER, self))
        if self.drawing:
            paint(painter, self.drawing, theme.inks(self), self.lit, _to_rect(QRectF(exposed)))
            if drag := self._drag():
                paint(painter, drag.overlay(measure), theme.inks(self))
            return
        painter.save()
        painter.resetTransform()
        painter.setPen(theme.colour(Ink.MUTED, self))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(self.viewport().rect().adjusted(24, 8, -24, -8), flags, self.message)
        painter.restore()

    def _drag(self) -> Dragging | None:
        if not (self.can_attach and self._moved and self.drawing and self._held):
            return None
        point, token = self._to_scene(self._pointer), self._held.token
        return Drag(self.drawing, token, (point.x(), point.y()), self._visible()) if token else None

    def _drop(self, drag: Dragging) -> None:
        if isinstance(drag, Drag) and drag.head is not None:
            self.attached.emit(drag.token, drag.head)

    def _let_go(self) -> None:
        self._pressed, self._held, self._moved = None, None, False
        self._edge_timer.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def _scroll_at_edge(self) -> None:
        x = self._pointer.x()
        depth = min(0, x - _EDGE) + max(0, x - self.viewport().width() + _EDGE)
        if depth:
            self._pan(QPointF(max(-_EDGE, min(_EDGE, depth)) / 2, 0))
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._let_go()
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed = self._pointer = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self.target_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position, viewport = event.position(), self.viewport()
        if self._pressed is None:
            over = self.target_at(position)
            viewport.setCursor(
                Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor
            )
            return
        distance = (position - self._pressed).manhattanLength()
        self._moved |= distance >= QApplication.startDragDistance()
        if not self._moved:
            return
        step, self._pointer = self._pointer - position, position
        viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
        if not self._drag():
            self._pan(step)
        elif not self._edge_timer.isActive():
            self._edge_timer.start()
        viewport.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        drag, target = self._drag(), self._held
        click = self._pressed is not None and not self._moved
        self._let_go()
        if drag:
            self._drop(drag)
        elif click and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(target)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # a quick second press may also begin a drag
        if self._held:
            self.double_clicked.emit(self._held)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._drag():
            event.accept()  # no shortcut edits the sentence under a drag, and Escape reaches us
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._drag():
            event.ignore()  # arrows and letters belong to the window
        elif event.key() == Qt.Key.Key_Escape:
            self._let_go()


def _to_rect(area: QRectF) -> Rect:
    return Rect(area.left(), area.top(), area.right(), area.bottom())
