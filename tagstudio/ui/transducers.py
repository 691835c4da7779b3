"""The Transducers workspace: a graph, what DAG rules make of it, and the rules themselves."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from threading import Event

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSplitter, QVBoxLayout, QWidget

from tagstudio.dag import RuleMistakes, RuleSet, parse_rules
from tagstudio.drawing import Target, graph_scene
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.operations.transducing import EXAMPLE_GRAPHS, Verdict, judge, read_graphs
from tagstudio.ui.painting import measure
from tagstudio.ui.rule_sets import RuleSetsPane
from tagstudio.ui.verdicts import HeadedCanvas, VerdictPane

N_BEST = 10
_TYPING_PAUSE, _POLL, _PATIENCE = 300, 10, 200  # milliseconds

_parse = lru_cache(maxsize=4)(parse_rules)


def _work(text: str, graph: Graph | None, outdated: Event) -> tuple[RuleSet, Verdict | None]:
    """Runs on the worker thread, so it touches nothing of Qt's."""

    def check() -> None:
        if outdated.is_set():
            raise Cancelled

    check()
    rules = _parse(text)
    n_best = N_BEST if rules.is_transducer else None
    return rules, judge(rules, graph, n_best, check) if graph else None


class _Offer(QWidget):
    """Stands in for a missing graph, with a button for each example."""

    def __init__(self, examples: list[QAction]) -> None:
        super().__init__()
        note = QLabel("There is no graph here. Try an example:", wordWrap=True)
        note.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 0, 24, 12)
        layout.addStretch()
        layout.addWidget(note)
        for example in examples:
            button = QPushButton(example.text())
            button.setStyleSheet("text-align: left; padding: 6px 10px")
            button.setMinimumWidth(120)
            button.clicked.connect(example.trigger)
            layout.addWidget(button)
        layout.addStretch()


class TransducersWorkspace(QWidget):
    """Runs whenever the graph or the rules change. While hidden, it only remembers the graph.

    It watches its window, and offers to save edited rules before that closes.
    """

    finished = Signal()  # the result on show is that of the current graph and rules

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._own: tuple[Graph | None, str] = (None, "")
        self._graph: Graph | None = None
        self._text = ""
        self._drawn = False
        self._worker = ThreadPoolExecutor(1, "transducer")
        self._job: Future[tuple[RuleSet, Verdict | None]] | None = None
        self._outdated = Event()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._poll = QTimer(self, interval=_POLL)

        self.graph_pane = HeadedCanvas()
        self.result = VerdictPane()
        self.rules = RuleSetsPane()
        self.examples = QMenu(self)
        for _, sentence, graph in read_graphs(EXAMPLE_GRAPHS):
            self.examples.addAction(str(sentence)).setData((graph, str(sentence)))
        self.offer = _Offer(self.examples.actions())
        self.graph_pane.column.addWidget(self.offer, 1)
        self.examples.addSeparator()
        self._back = self.examples.addAction("Back to the selected sentence")
        self.examples_button = QPushButton("Example graphs", flat=True)
        self.examples_button.setMenu(self.examples)
        self.examples_button.setFixedHeight(self.graph_pane.caption.minimumHeight())
        self.graph_pane.bar.addWidget(self.examples_button)

        drawings = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        drawings.addWidget(self.graph_pane)
        drawings.addWidget(self.result)
        drawings.setSizes([4400, 5600])
        whole = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        whole.addWidget(drawings)
        whole.addWidget(self.rules)
        whole.setSizes([5800, 4200])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(whole)

        self.examples.triggered.connect(self._show_example)
        self.rules.chosen.connect(self.run)
        self.rules.edited.connect(self._pause.start)
        self._pause.timeout.connect(self.run)
        self._patience.timeout.connect(self._say_working)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._job is not None or self._pause.isActive()

    def show_graph(self, graph: Graph | None, text: str) -> None:
        """Take the selected sentence's graph, or None if it has none."""
        self._own = (graph, text)
        self._take(graph, text)

    def run(self) -> None:
        """Apply the rules to the graph in the background, giving up any earlier run."""
        if not self._drawn:
            self._draw_graph()
        self._pause.stop()
        self._outdated.set()
        self._outdated = Event()
        self._job = self._worker.submit(_work, self.rules.text, self._graph, self._outdated)
        self._patience.start()
        self._poll.start()

    def _take(self, graph: Graph | None, text: str) -> None:
        self._graph, self._text, self._drawn = graph, text, False
        if self.isVisible():
            self.run()

    def _show_example(self, action: QAction) -> None:
        self._take(*(action.data() or self._own))

    def _draw_graph(self) -> None:
        self._drawn = True
        is_example = self._graph is not self._own[0]
        self._back.setVisible(is_example and self._own[0] is not None)
        self.graph_pane.set_heading("Example graph" if is_example else "Graph", self._text)
        self.graph_pane.canvas.select(None)
        self.graph_pane.canvas.setVisible(self._graph is not None)
        self.offer.setVisible(self._graph is None)
        if self._graph:
            self.graph_pane.canvas.show_scene(graph_scene(self._graph, measure))

    def _say_working(self) -> None:
        self.result.show_message("Working…", "")

    def _collect(self) -> None:
        job = self._job
        if job is None or not job.done():
            return
        self._job = None
        self._poll.stop()
        self._patience.stop()
        self.graph_pane.canvas.select(None)
        try:
            self._show_result(*job.result())
        except RuleMistakes as error:
            self.rules.show_findings("", error.mistakes, fatal=True)
            self.result.show_message("Not run", "Mend the mistakes listed under the rules.")
        except TagStudioError as error:
            self.result.show_message("Not run", str(error))
        self.finished.emit()

    def _show_result(self, rules: RuleSet, verdict: Verdict | None) -> None:
        kind, count = "Transducer" if rules.is_transducer else "Acceptor", len(rules.rules)
        summary = f"{kind} · {count:,} rule{'s' * (count != 1)}"
        self.rules.show_findings(summary, rules.warnings, fatal=False)
        if verdict is None:
            self.result.show_message("", "What the rules make of a graph appears here.")
            return
        self.result.show_verdict(verdict)
        if verdict.variable:
            self.graph_pane.canvas.select(Target("variable", verdict.variable))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.window().installEventFilter(self)  # Qt keeps one, however often this is done
        if not self._drawn:
            self.run()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or self.rules.settle_edits():
            return False
        event.ignore()
        return True
