"""Dragging in the tree: a node onto a phrase moves it there, and a word onto a word selects."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from tagstudio.drawing.tree_notes import TreeNotes
from tagstudio.model.supertag import Address
from tagstudio.model.tree_edits import Stretch

if TYPE_CHECKING:
    from tagstudio.ui.trees.tab import TreeTab

_EDGE = 24  # a drag this near the side of the view scrolls it


class Pointer(QObject):
    """Takes over the drags that begin on a node. The canvas keeps clicks and panning."""

    def __init__(self, tab: TreeTab) -> None:
        super().__init__(tab)
        self._tab, self._canvas = tab, tab.canvas
        self.is_extending = False  # Shift was down at the last press
        self._pressed, self._at = QPoint(), QPoint()
        self._held: Address | None = None
        self._dragged: Stretch | None = None
        self._hosts: list[Address] = []
        self._canvas.installEventFilter(self)
        self._canvas.viewport().installEventFilter(self)

    @property
    def is_dragging(self) -> bool:
        return self._dragged is not None

    def noted(self, notes: TreeNotes) -> TreeNotes:
        """Add the drag's arrow, and outline the phrases on which it may end."""
        outline = self._tab.outline
        if not (self._dragged and outline and self._held is not None):
            return notes
        point, over = self._canvas.mapToScene(self._at), self._over()
        ends = [over] if over is not None and over in self._hosts else []
        if words := self._words(over):
            ends = outline.pieces(words)
        return replace(
            notes,
            linked=set(map(outline.target, self._hosts)),
            selected={*notes.selected, *map(outline.target, ends)},
            arrow=None if words else (outline.target(self._held), (point.x(), point.y())),
        )

    def let_go(self) -> None:
        was_dragging, self._held, self._dragged = self.is_dragging, None, None
        if was_dragging:
            self._tab.hold()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and self._dragged:
            event.accept()  # no key edits the tree under a drag
            if kind == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self.let_go()
            return True
        if not isinstance(event, QMouseEvent) or watched is self._canvas:
            return False
        self._at = event.position().toPoint()
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self.is_extending = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._pressed = self._at
            self._held = self._over() if event.button() == Qt.MouseButton.LeftButton else None
        elif kind == QEvent.Type.MouseMove and self._held is not None:
            self._move(self._held)
            return True
        elif kind == QEvent.Type.MouseButtonRelease:
            return self._release()
        return False

    def _over(self) -> Address | None:
        outline = self._tab.outline
        return outline.address(self._canvas.target_at(self._at.toPointF())) if outline else None

    def _words(self, over: Address | None) -> Stretch | None:
        leaves = self._tab.outline.leaves if self._tab.outline else []
        if over is not None and self._held is not None and {over, self._held} <= set(leaves):
            return Stretch.between(self._held, over)
        return None

    def _move(self, held: Address) -> None:
        tab, outline = self._tab, self._tab.outline
        is_far = (self._at - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if outline and is_far and not self._dragged:
            if not (tab.stretch and held in outline.pieces(tab.stretch)):
                tab.select(held)
            self._dragged = tab.movable()
            self._hosts = outline.hosts(self._dragged)
        if self._dragged:
            point = self._canvas.mapToScene(self._at)
            self._canvas.ensureVisible(point.x(), point.y(), 1, 1, _EDGE, _EDGE // 2)
            tab.hold()

    def _release(self) -> bool:
        held, dragged, over = self._held, self._dragged, self._over()
        words = self._words(over)
        self.let_go()
        if dragged and held is not None and over is not None:
            if words:
                self._tab.select(held, over)
            elif over not in (held, dragged.parent):
                with self._tab.desk.attempt():
                    self._tab.editor.move_into(dragged, over)
        return dragged is not None
