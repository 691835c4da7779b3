"""The Transducers workspace: the debugger, the corpus run and the tools, over the rule editor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget

from tagstudio.dag.rules import EMPTY
from tagstudio.model.graph import Graph
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.pages import Follower, Page
from tagstudio.ui.transducers.corpus import CorpusPane
from tagstudio.ui.transducers.debugger import Debugger
from tagstudio.ui.transducers.part import NAME
from tagstudio.ui.transducers.rule_sets import RulesPane
from tagstudio.ui.transducers.stepper import Stepper
from tagstudio.ui.transducers.tools import ToolsPane
from tagstudio.ui.widgets import column, named, one_above_another

if TYPE_CHECKING:
    from tagstudio.ui.generation.pipeline import PipelineView
    from tagstudio.ui.window import MainWindow


def _pipeline_view(window: MainWindow) -> PipelineView:
    from tagstudio.ui.generation.pipeline import PipelineView  # it brings in the parsers

    return PipelineView(window)


class TransducersWorkspace(Follower):
    rules: RulesPane

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self.rules = RulesPane(window)
        self.debugger = Debugger(self.rules)
        self.corpus = CorpusPane(self.rules)
        self._tools = Page(self._build_tools)
        self.tabs = named(QTabWidget(documentMode=True), "Transducer views")
        self._pipeline = Page(lambda: _pipeline_view(window))
        self._pages = {
            "Debugger": self.debugger,
            "Corpus": self.corpus,
            "Tools": self._tools,
            "Pipeline": self._pipeline,
        }
        for name, page in self._pages.items():
            self.tabs.addTab(page, name)
        whole = one_above_another({self.tabs: 67, self.rules: 33})
        self.setLayout(column(whole))
        self.setFocusProxy(window.sentences.table)
        window.keys.listen(self.debugger.graphs.canvas, self.debugger.result.canvas)
        window.keys.listen(self.rules.chooser, self.debugger.stepper.ranks, only=NAME)
        self.tabs.currentChanged.connect(
            lambda: self.rules.setVisible(self.tabs.currentWidget() is not self._pipeline)
        )
        self.corpus.opened.connect(self._open_sentence)

    @property
    def tools(self) -> ToolsPane:
        return self._tools.content

    @property
    def pipeline(self) -> PipelineView:
        return self._pipeline.content

    @property
    def canvas(self) -> Canvas:
        """The drawing that has the keyboard, or else the debugger's graph."""
        focused = self.focusWidget()
        return focused if isinstance(focused, Canvas) else self.debugger.graphs.canvas

    @property
    def steps(self) -> Stepper:
        self.show_tab("Debugger")
        return self.debugger.stepper

    def refresh(self) -> None:
        self.rules.follow_project()
        self.debugger.graphs.follow()

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._pages[name])

    def debug(self, graph: Graph, rules: str | None = None) -> None:
        """Show a graph in the debugger, perhaps under another rule set."""
        self.show_tab("Debugger")
        if rules and rules != self.rules.book.name:  # choosing forgets a corpus run
            self.rules.choose(rules)
        self.debugger.graphs.borrow(graph, "")

    def type_graph(self) -> None:
        self.show_tab("Debugger")
        self.debugger.graphs.start_typing()

    def edit_rules(self) -> None:
        if self.rules.isHidden():
            self.show_tab("Debugger")
        self.rules.editor.setFocus()

    def type_empty(self) -> None:
        """Few keyboards have ∅. It goes to the typed graph if that has the keyboard."""
        field = self.debugger.graphs.field
        if not field.hasFocus():
            self.edit_rules()
            field = self.rules.editor
        if not field.isReadOnly():
            field.insertPlainText(EMPTY)

    def run_corpus(self) -> None:
        self.show_tab("Corpus")
        self.corpus.run()

    def show_tools(self) -> None:
        self.show_tab("Tools")
        self.tools.list.setFocus()

    def _build_tools(self) -> ToolsPane:
        tools = ToolsPane(self.rules, self.debugger.graphs)
        tools.results.opened.connect(self.debug)
        return tools

    def _open_sentence(self, number: int) -> None:
        self.desk.go(number)
        self.debugger.graphs.return_to_sentence()
        self.show_tab("Debugger")
        self.debugger.graphs.canvas.setFocus()
