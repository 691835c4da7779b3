"""The Pipeline tab: a sentence, its ranked graphs, their ranked trees, and the output."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QMenu, QPushButton

from tagstudio.drawing import graph_scene, tree_scene
from tagstudio.formats.tokens import tokenize
from tagstudio.model.graph import Graph
from tagstudio.operations import paraphrasing
from tagstudio.operations.paraphrasing import Pipeline, RankedGraph, RankedTree
from tagstudio.operations.transducing import GENERATOR
from tagstudio.ui.dialogs import choose_files
from tagstudio.ui.generation.stages import Stage
from tagstudio.ui.pages import Follower
from tagstudio.ui.painting import measure
from tagstudio.ui.previews import percentage
from tagstudio.ui.widgets import button, column, label, named, row, side_by_side
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.transducers.workspace import TransducersWorkspace
    from tagstudio.ui.window import MainWindow

_MODELS = {"amr_model": "AMR model", "generator": "Generator", "acceptor": "Acceptor"}
_GRAPH_COLUMNS = {
    "Parser": "The parser's probability among these graphs, and its rank",
    "Acceptor": "The logarithm of the graph's weight",
    "Graph": "The first graph, then what each other one changes in it",
}
_TREE_COLUMNS = {
    "Transducer": "The logarithm of the rules' weight, and the rank by that alone",
    "Language model": "The logarithm of the sentence's probability",
    "Sentence": "The tree's words",
}


class PipelineView(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window, self.worker = window, Worker(self)
        self.settings = Pipeline()
        self.graphs: tuple[RankedGraph, ...] = ()
        self.trees: tuple[RankedTree, ...] = ()
        self._graph: Graph | None = None
        self._followed: tuple[str, ...] | None = None

        self.source = named(QLineEdit(placeholderText="Type a sentence"), "Sentence")
        self.source.returnPressed.connect(self.run)
        self.output = named(label(wrap=True, scale=1.15), "Output")
        self.output.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.by_acceptor = self._switch("Rank by the acceptor", "uses_acceptor")
        self.by_language = self._switch("Rank by the language model", "uses_language_model")
        self._debug = button("Step through", self.debug)
        self._debug.setToolTip("Open the chosen graph in the debugger, with the generator's rules")
        self.graph_stage = Stage("Graphs", _GRAPH_COLUMNS, self.by_acceptor)
        self.tree_stage = Stage("Trees", _TREE_COLUMNS, self.by_language)
        self.graph_stage.chosen.connect(self._choose_graph)
        self.tree_stage.chosen.connect(self._choose_tree)
        self._lay_out()
        self.setFocusProxy(self.source)

    def _lay_out(self) -> None:
        models, self._menu = QPushButton("Models", autoDefault=False), QMenu(self)
        self._menu.aboutToShow.connect(self._list_models)
        models.setMenu(self._menu)
        stages = side_by_side({self.graph_stage: 50, self.tree_stage: 50})
        output = row(label("Output", muted=True), self.output, self._debug, margin=8, spacing=12)
        output.setStretch(1, 1)
        layout = column(
            row(self.source, button("Run", self.run), models, margin=6), stages, output, spacing=0
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _switch(self, text: str, setting: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(True)
        box.toggled.connect(lambda on: self.configure(**{setting: on}))
        return box

    def _list_models(self) -> None:
        self._menu.clear()
        for setting, title in _MODELS.items():
            path = getattr(self.settings, setting)
            name = Path(path).name.replace("&", "&&") if path else "bundled"
            self._menu.addAction(f"{title} ({name})…", partial(self._choose_model, setting))
        self._menu.addSeparator()
        self._menu.addAction(
            "Use the bundled ones", lambda: self.configure(**dict.fromkeys(_MODELS))
        )

    def _choose_model(self, setting: str) -> None:
        modes, title = QFileDialog.FileMode, f"Choose the {_MODELS[setting]}"
        mode = modes.ExistingFile if setting == "acceptor" else modes.Directory
        choose_files(self, title, mode, lambda names: self.configure(**{setting: names[0]}))

    def configure(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self.run()

    def refresh(self) -> None:
        sentence = self.desk.sentence
        if sentence.words != self._followed:
            self._followed = sentence.words
            self.source.setText(str(sentence))
            self.source.setCursorPosition(0)
            self.run()

    def run(self) -> None:
        text, shown = self.source.text(), self.desk.sentence
        words = shown.words if text == str(shown) else tokenize(text)
        self.graphs, self._graph = (), None
        self._debug.setEnabled(False)
        self._say_of_trees("")
        if words:
            self.graph_stage.say("Parsing…")
            work = partial(paraphrasing.rank_graphs, self.settings, words)
            self._ask(work, self._show_graphs, self.graph_stage)
        else:
            self.worker.drop("pipeline")
            self.graph_stage.say(
                "Type a sentence above and press Enter, or choose one in the list."
            )

    def start_typing(self) -> None:
        self.source.setFocus()
        self.source.selectAll()

    def debug(self) -> None:
        if self._graph:
            workspace = cast("TransducersWorkspace", self._window.workspace("Transducers"))
            workspace.debug(self._graph, self.settings.generator or GENERATOR)

    def _ask(self, work: Callable[[], object], show: Callable[[Any], None], stage: Stage) -> None:
        self.worker.run(Task(work, show, lambda error: stage.say(str(error)), topic="pipeline"))

    def _show_graphs(self, graphs: tuple[RankedGraph, ...]) -> None:
        self.graphs = graphs
        self.graph_stage.list_rows(
            [
                (
                    f"{percentage(ranked.probability)} ({ranked.parser_rank})",
                    ranked.cause.partition(":")[0] or f"{ranked.log_weight:.2f}",
                    ranked.summary,
                )
                for ranked in graphs
            ]
        )

    def _choose_graph(self, place: int) -> None:
        self._graph = graph = self.graphs[place].graph
        self.graph_stage.canvas.show_scene(graph_scene(graph, measure))
        self._debug.setEnabled(True)
        self._say_of_trees("Generating…")
        work = partial(paraphrasing.rank_trees, self.settings, graph)
        self._ask(work, self._show_trees, self.tree_stage)

    def _say_of_trees(self, message: str) -> None:
        self.trees = ()
        self.tree_stage.say(message)
        self.output.setText("")

    def _show_trees(self, trees: tuple[RankedTree, ...]) -> None:
        self.trees = trees
        self.tree_stage.list_rows(
            [
                (
                    f"{ranked.transducer:.2f} ({ranked.transducer_rank})",
                    f"{ranked.language:.2f}",
                    ranked.realisation.text,
                )
                for ranked in trees
            ]
        )

    def _choose_tree(self, place: int) -> None:
        realisation = self.trees[place].realisation
        canvas = self.tree_stage.canvas
        canvas.show_scene(tree_scene(realisation.tree, measure, canvas.viewport().height()))
        self.output.setText(realisation.text)
