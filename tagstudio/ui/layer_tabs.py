"""The lower half of the Annotate workspace: one tab for each drawing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from tagstudio.drawing import Target
from tagstudio.model.sentence import Layer
from tagstudio.operations.drafts import draft_of
from tagstudio.operations.rendering import NothingToDraw, View, scene_for, views_of
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.pages import Page
from tagstudio.ui.painting import measure
from tagstudio.ui.roles.canvas import RoleCanvas
from tagstudio.ui.widgets import column, named

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

VIEWS = (View.TREE, View.DERIVATION, View.DEPENDENCIES, View.ROLES, View.GRAPH)
NO_SENTENCE = "No sentences yet. Press Ctrl+I to import a file."


class LayerTab(QWidget):
    """Draws one view. A part takes a tab over with a subclass."""

    advice = "No tree yet. Press P to parse this sentence."  # shown where the layer is missing
    is_roomy = False  # whether it takes the room of the upper drawing and the sidebar too

    def __init__(self, window: MainWindow, view: View) -> None:
        super().__init__()
        self.desk, self.view = window.desk, view
        self.canvas = window.annotate.tabs.canvases[view]
        self.body = column(self.canvas, spacing=0)
        self.setLayout(self.body)
        self.setFocusProxy(self.canvas)

    def show_sentence(self, same: bool) -> None:
        """Draw the desk's sentence. `same` is true after an edit to the one already drawn."""
        desk = self.desk
        if desk.view is None:
            self.canvas.show_message(NO_SENTENCE)
            return
        self.canvas.select(desk.selection, reveal=False)
        try:
            scene = scene_for(desk.sentence, self.view, measure, desk.rules)
        except NothingToDraw as lack:
            has_layer = self.view.layer in desk.sentence.layers
            self.canvas.show_message(str(lack) if has_layer else self.advice)
        else:
            self.canvas.show_scene(scene, keep_view=same)

    def show_selection(self) -> None:
        self.canvas.select(self.desk.selection)

    def click(self, target: Target | None) -> None:
        self.desk.select(target)

    def objection(self) -> str | None:
        """Say why the sentence cannot be accepted yet."""
        return None


class LayerTabs(QTabWidget):
    """Only the tab in front is drawn."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(documentMode=True)
        self._desk = window.desk
        self._document: str | None = None
        self.canvases = {
            view: named(RoleCanvas() if view is View.ROLES else Canvas(), view.title())
            for view in VIEWS
        }
        self._pages: dict[View, Page[LayerTab]] = {}
        for view in VIEWS:
            build = window.parts.tabs.get(view) or partial(LayerTab, view=view)
            self._pages[view] = Page(partial(build, window))
            self.addTab(self._pages[view], view.title())
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(lambda: self.front.show_sentence(False))

    @property
    def view(self) -> View:
        return VIEWS[self.currentIndex()]

    @property
    def front(self) -> LayerTab:
        return self.tab(self.view)

    @property
    def layers(self) -> set[Layer]:
        return {self.view.layer}

    def tab(self, view: View) -> LayerTab:
        return self._pages[view].content

    def choose(self, view: View) -> None:
        self.setCurrentIndex(VIEWS.index(view))

    def offer(self, view: View, is_offered: bool) -> None:
        self.setTabVisible(VIEWS.index(view), is_offered)

    def show_sentence(self, same: bool) -> None:
        shown = self._desk.view
        self.mark_drafts()
        if shown and shown.document.id != self._document:
            # On entering a document, bring forward what it has.
            drawable = [view for view in VIEWS if view in views_of(shown.sentence)]
            self._document = shown.document.id if drawable else None
            if drawable and self.view not in drawable:
                return self.choose(drawable[0])
        return self.front.show_sentence(same)

    def mark_drafts(self) -> None:
        view = self._desk.view
        has_draft = view and draft_of(self._desk.project, view, "graph") is not None
        self.setTabText(VIEWS.index(View.GRAPH), "Graph (draft)" if has_draft else "Graph")
