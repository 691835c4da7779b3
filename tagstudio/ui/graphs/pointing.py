"""What the mouse does in the graph's drawings."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from tagstudio.amr.nesting import inside
from tagstudio.drawing import Point, Target
from tagstudio.ui.graphs.canvases import GraphCanvas
from tagstudio.ui.graphs.editor import Offer, spelt

if TYPE_CHECKING:
    from tagstudio.ui.graphs.tab import GraphTab
    from tagstudio.ui.window import MainWindow

_MENUS = {  # the commands for what is under the pointer; a bar is a separator
    "variable": "add label role rename | negate name date align | move merge top invert reify "
    "| fold copy paste | delete detach",
    "edge": "label role | move point invert turn reify | delete detach",
    None: "new draft paste | tidy names overlay | text side features | clear",
}


class Pointing(QObject):
    def __init__(self, window: MainWindow, tab: GraphTab) -> None:
        super().__init__(tab)
        self._commands, self._tab, self._editor = window.commands, tab, tab.editor
        for canvas in (tab.drawings.picture, tab.drawings.features):
            canvas.clicked.connect(self._editor.desk.select)
            canvas.double_clicked.connect(self._relabel)
            canvas.dropped.connect(partial(self._drop, canvas))
            canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            canvas.customContextMenuRequested.connect(partial(self._offer_commands, canvas))
        tab.words.double_clicked.connect(self._commands["graph new"].trigger)
        tab.words.carried.connect(self._drop_words)

    def _relabel(self, target: Target) -> None:
        self._editor.desk.select(target)
        is_folded = target.key in self._tab.drawings.folded
        self._commands["graph fold" if is_folded else "graph label"].trigger()

    def _offer_commands(self, canvas: GraphCanvas, position: QPoint) -> None:
        target, menu = canvas.target_at(QPointF(position)), self._menu()
        self._editor.desk.select(target)
        for name in _MENUS[target.kind if target else None].split():
            if name == "|":
                menu.addSeparator()
            else:
                menu.addAction(self._commands[f"graph {name}"])
        canvas.pop_up(menu, position)

    def _drop(self, canvas: GraphCanvas, part: Target, onto: Target | None, point: Point) -> None:
        editor, graph = self._editor, self._editor.graph
        editor.desk.select(part)
        if graph is None or editor.part is None:
            return None
        if onto is None:
            if editor.variable and canvas is self._tab.drawings.picture:
                self._tab.drawings.carry(editor.variable, point)
            return None
        node, held = str(onto.key), editor.variable
        if held is None:
            edge = spelt(editor.selected_edge())
            return self._ask(
                {
                    f"&Start this edge at {node}": Offer(f"move {edge} to {node}"),
                    f"&Point this edge at {node}": Offer(f"replace target at {edge} with {node}"),
                }
            )
        offers = {f"&Add an edge from {held} to {node}": Offer(f"{held} :", f" {node}")}
        if node not in inside(graph, held):
            moving = f"move {held} to {node}"
            is_loose = held in graph.roots
            offers[f"&Move {held} under {node}"] = (
                Offer(f"{moving} :", "") if is_loose else Offer(moving)
            )
        offers[f"Mer&ge {held} into {node}"] = Offer(f"merge {held} into {node}")
        return self._ask(offers)

    def _drop_words(self, place: QPoint) -> None:
        for canvas in (self._tab.drawings.picture, self._tab.drawings.features):
            position = canvas.viewport().mapFromGlobal(place)
            if canvas.isVisible() and canvas.viewport().rect().contains(position):
                target = canvas.target_at(QPointF(position))
                if target is None or target.kind != "variable":
                    return self._commands["graph new"].trigger()
                return self._ask(
                    {
                        f"&Add a node under {target.key}": Offer(f"{target.key} :", ""),
                        f"A&lign {target.key} with these words": Offer(f"align {target.key}"),
                    }
                )
        return None

    def _ask(self, offers: Mapping[str, Offer]) -> None:
        menu = self._menu()
        for text, offer in offers.items():
            menu.addAction(text, partial(self._editor.take_up, offer))
        menu.setActiveAction(menu.actions()[0])
        menu.popup(QCursor.pos())

    def _menu(self) -> QMenu:
        menu = QMenu(self._tab)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu
