"""The tabs and commands of features that have no part of their own yet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tagstudio.operations.rendering import View
from tagstudio.ui.layer_tabs import LayerTab
from tagstudio.ui.pages import Follower
from tagstudio.ui.parts import Command, Part, features
from tagstudio.ui.widgets import column

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def _labelling(window: MainWindow) -> Any:
    from tagstudio.ui.labelling import Labelling

    return Labelling(window.annotate)


def _labelled(window: MainWindow, view: View) -> LayerTab:
    tab = LayerTab(window, view)
    tab.canvas.double_clicked.connect(window.desk.select)
    tab.canvas.double_clicked.connect(lambda: window.commands["label"].trigger())
    if view is View.DEPENDENCIES:
        tab.advice = "This sentence has no dependencies. They come from imported CoNLL files."
        tab.canvas.can_attach = True
        tab.canvas.attached.connect(lambda *arc: _labelling(window).attach_word(*arc))
    return tab


class _GraphTab(LayerTab):
    advice = "No graph yet. Type one on the right."

    def __init__(self, window: MainWindow) -> None:
        from tagstudio.ui.graph_editor import GraphEditor

        super().__init__(window, View.GRAPH)
        self.graph_editor = GraphEditor(self.desk, self.canvas)
        self.graph_editor.drafted.connect(window.annotate.tabs.mark_drafts)
        self.body.addWidget(self.graph_editor)

    def show_sentence(self, same: bool) -> None:
        super().show_sentence(same)
        self.graph_editor.load(same)

    def objection(self) -> str | None:
        if self.graph_editor.banner.isVisible():
            return "The graph has a draft. Finish or discard it first."
        return None


def _edit_graph(window: Any) -> None:
    window.show_tab(View.GRAPH)
    window.annotate.tabs.front.graph_editor.editor.setFocus()


class _Transducers(Follower):
    def __init__(self, window: MainWindow) -> None:
        from tagstudio.ui.transducers import TransducersWorkspace

        super().__init__(window.desk)
        self.inner = TransducersWorkspace()
        self.setLayout(column(self.inner))
        self.setFocusProxy(window.sentences.table)

    def refresh(self) -> None:
        self.inner.show_graph(self.desk.sentence.graph, str(self.desk.sentence))


_taken = {view for part in features() for view in part.tabs}
_commands = {}
if View.GRAPH not in _taken:
    _commands["graph"] = Command("Sentence", "Edit the graph", "G", _edit_graph)
if View.TREE not in _taken:
    _commands |= {
        "raise": Command("Word", "Raise the modifier", "]", lambda w: _labelling(w).shift(True)),
        "lower": Command("Word", "Lower the modifier", "[", lambda w: _labelling(w).shift(False)),
        "phrase": Command(
            "Word", "Select the phrase", "W", lambda w: _labelling(w).select_phrase()
        ),
        "label": Command("Word", "Change the label…", "L", lambda w: _labelling(w).relabel()),
    }
PART = Part(
    _commands,
    {"Transducers": _Transducers},
    {
        View.TREE: lambda w: _labelled(w, View.TREE),
        View.DEPENDENCIES: lambda w: _labelled(w, View.DEPENDENCIES),
        View.GRAPH: _GraphTab,
    },
)
