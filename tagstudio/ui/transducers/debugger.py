"""The debugger: it runs the rules on the graph as either changes, and steps through the result."""

from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QWidget

from tagstudio.drawing import Target, graph_scene
from tagstudio.drawing.dag_states import StatesPicture
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.rule_jobs import Examination, examine
from tagstudio.operations.transducing import Verdict
from tagstudio.ui.painting import measure
from tagstudio.ui.transducers.graphs import TYPING_PAUSE, GraphPane
from tagstudio.ui.transducers.results import ResultPane
from tagstudio.ui.transducers.rule_sets import RulesPane
from tagstudio.ui.transducers.stepper import Stepper
from tagstudio.ui.widgets import column, side_by_side
from tagstudio.ui.worker import Task, Worker

_PATIENCE = 200  # ms before the last result gives way to "Working…"


class Debugger(QWidget):
    def __init__(self, rules: RulesPane) -> None:
        super().__init__()
        self._rules, self._worker = rules, Worker(self)
        self._is_running = False
        self._verdict: Verdict | None = None
        self._picture: StatesPicture | None = None
        self.graphs, self.result, self.stepper = GraphPane(rules.desk), ResultPane(), Stepper()
        panes = side_by_side({self.graphs: 50, self.result: 50})
        self.setLayout(column(panes, self.stepper, spacing=0))

        self._pause = QTimer(self, singleShot=True)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._pause.timeout.connect(self._run)
        self._patience.timeout.connect(lambda: self._show_no_steps("Working…", ""))
        for signal in rules.chosen, self.graphs.changed:
            signal.connect(lambda: self._outdate(0))
        rules.edited.connect(lambda: self._outdate(TYPING_PAUSE))
        self.stepper.moved.connect(lambda: self._show_step(is_new=False))
        self.result.rule_wanted.connect(rules.editor.go_to)
        self.graphs.canvas.clicked.connect(self._go_to_node)

    @property
    def busy(self) -> bool:
        return self._is_running or self._pause.isActive() or self.graphs.is_settling

    def _outdate(self, delay: int) -> None:
        self._worker.drop("run")
        self._worker.cancel()
        self._pause.start(delay)

    def _run(self) -> None:
        if not self._rules.desk.is_open:
            return
        self._is_running = True
        self._patience.start()
        work = partial(examine, self._rules.current(), self.graphs.graph)
        self._worker.run(Task(work, self._take, self._take, "Running the rules", "run"))

    def _take(self, found: Examination | TagStudioError) -> None:
        self._is_running = False
        self._patience.stop()
        if isinstance(found, TagStudioError):
            self._show_no_steps("Not run", str(found))
            return
        self._rules.show_examination(found)
        verdict = found.verdict
        if found.mistakes:
            self._show_no_steps("Not run", "Mend the mistakes that are marked in the rules.")
        elif verdict is None:
            self._show_no_steps("", "What the rules make of a graph appears here.")
        elif verdict.status == "too large":
            self._show_no_steps("Too large", f"Neither accepted nor rejected: {verdict.cause}")
        elif not (verdict.traces or verdict.diagnosis):
            self._show_no_steps("Rejected", verdict.cause)
        else:
            failure = verdict.diagnosis
            traces = (failure.trace,) if failure else verdict.traces
            self._verdict = verdict
            self._picture = StatesPicture(traces, measure, failure.number if failure else None)
            self.stepper.show_traces(traces)
            self._show_step(is_new=True)

    def _show_no_steps(self, heading: str, message: str) -> None:
        self._verdict = self._picture = None
        self.stepper.show_traces(())
        self.result.show_message(heading, message)
        self._rules.show_rule(0)
        canvas, graph = self.graphs.canvas, self.graphs.graph
        canvas.select(None)
        if graph:
            canvas.show_scene(graph_scene(graph, measure))
        else:
            canvas.show_message(
                "There is no graph here. Type one (Ctrl+Return), or try an example."
            )

    def _show_step(self, is_new: bool) -> None:
        verdict, picture, trace = self._verdict, self._picture, self.stepper.trace
        if not (verdict and picture and trace):
            return
        done, canvas = self.stepper.done, self.graphs.canvas
        step = trace.steps[done - 1] if done else None
        failure = verdict.diagnosis if self.stepper.is_at_end else None
        scene = picture.scene(trace, done, list(failure.arrived) if failure else ())
        canvas.select(None)
        canvas.show_scene(scene, keep_view=not is_new)
        if failure:
            canvas.select(picture.target(failure.number))  # to scroll there; it is marked already
            canvas.select(None)
            line = failure.nearest[0].rule.line if failure.nearest else 0
        else:
            canvas.select(picture.target(step.node) if step else None, reveal=not is_new)
            line = step.rule.line if step else 0
        self._rules.show_rule(line, follow=not (is_new and self._rules.editor.hasFocus()))
        if failure:
            self.result.show_diagnosis(failure)
        elif verdict.outputs or any(each.rule.outputs for each in trace.steps):
            self.result.show_output(trace, done, verdict.membership)
        elif verdict.membership:
            self.result.show_weights(verdict.membership)
        else:
            self.result.show_message("Rejected", "Step to the end to see why.")

    def _go_to_node(self, target: Target | None) -> None:
        """Go to the step that reads a node, or to the end if none does."""
        if target and self._picture and (trace := self.stepper.trace):
            node = self._picture.node_at(target)
            steps = [done for done, step in enumerate(trace.steps, 1) if step.node == node]
            self.stepper.slider.setValue(steps[-1] if steps else len(trace.steps))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._verdict:
            self._outdate(0)  # the lists hold colours of the old theme
