"""The lower half of the Annotate workspace: one tab a drawing, and the sentence's history."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QTabWidget

from tagstudio.model.sentence import Layer
from tagstudio.operations.drafts import draft_of
from tagstudio.operations.rendering import NothingToDraw, View, scene_for, views_of
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.desk import Desk
from tagstudio.ui.graph_editor import GraphEditor
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import named

VIEWS = (View.TREE, View.DERIVATION, View.DEPENDENCIES, View.GRAPH)
_ADVICE = {
    "syntax": "No tree yet. Press P to parse this sentence.",
    "dependencies": "This sentence has no dependencies. They come from imported CoNLL files.",
    "graph": "No graph yet. Type one on the right.",
}


class LayerTabs(QTabWidget):
    """Only the tab in front is drawn."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(documentMode=True)
        self._desk = desk
        self._document: str | None = None
        self.canvases = {view: Canvas() for view in VIEWS}
        self.graph_editor = GraphEditor(desk, self.canvases[View.GRAPH])
        self.history = named(QListWidget(), "History")
        self.history.setSpacing(3)
        self.history.setFrameShape(QListWidget.Shape.NoFrame)
        for view, canvas in self.canvases.items():
            canvas.setAccessibleName(view.title())
            self.addTab(self.graph_editor if view is View.GRAPH else canvas, view.title())
        self.addTab(self.history, "History")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.graph_editor.drafted.connect(self._mark_draft)
        self.currentChanged.connect(lambda: self._draw(same=False))

    @property
    def view(self) -> View | None:
        return VIEWS[self.currentIndex()] if self.currentIndex() < len(VIEWS) else None

    @property
    def layers(self) -> set[Layer]:
        return {self.view.layer} if self.view else set()

    def choose(self, view: View | None) -> None:
        self.setCurrentIndex(VIEWS.index(view) if view else len(VIEWS))

    def show_sentence(self, same: bool) -> None:
        shown = self._desk.view
        self._mark_draft()
        if shown and shown.document.id != self._document:
            # On entering a document, bring forward what it has.
            drawable = [view for view in VIEWS if view in views_of(shown.sentence)]
            self._document = shown.document.id if drawable else None
            if drawable and self.view not in drawable:
                return self.choose(drawable[0])
        return self._draw(same)

    def _mark_draft(self) -> None:
        view = self._desk.view
        has_draft = view and draft_of(self._desk.project, view, "graph") is not None
        self.setTabText(VIEWS.index(View.GRAPH), "Graph (draft)" if has_draft else "Graph")

    def _draw(self, same: bool) -> None:
        desk, view = self._desk, self.view
        if view is None:
            return self._list_history()
        canvas = self.canvases[view]
        canvas.select(desk.selection, reveal=False)
        try:
            canvas.show_scene(scene_for(desk.sentence, view, measure, desk.rules), keep_view=same)
        except NothingToDraw as lack:
            has_layer = view.layer in desk.sentence.layers
            canvas.show_message(str(lack) if has_layer else _ADVICE[view.layer])
        if view is View.GRAPH:
            self.graph_editor.load(same)
        return None

    def _list_history(self) -> None:
        self.history.clear()
        entries = self._desk.project.history(self._desk.view) if self._desk.view else []
        for entry in reversed(entries):
            verb = f"{entry.action.title()}: " if entry.action in ("undo", "redo") else ""
            when = entry.when.astimezone().strftime("%Y-%m-%d %H:%M")
            author = f"  ·  by {entry.author}" if entry.author else ""
            self.history.addItem(f"{when}    {verb}{entry.description}{author}")
        if not entries:
            self.history.addItem("Nothing has been done to this sentence yet.")
