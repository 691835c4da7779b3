"""Choosing two sets of analyses, and keeping their comparison up to date in the background."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QToolButton, QWidget

from tagstudio.addresses import folder_of
from tagstudio.analysis.errors import ErrorReport
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.model.sentence import Layer
from tagstudio.operations import debugging
from tagstudio.operations.debugging import COMPARABLE, GOLD, Side
from tagstudio.ui.asking import Asker
from tagstudio.ui.dialogs import choose_files
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.parsers.inspector import Inspector
from tagstudio.ui.parsers.reports import Reports
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import (
    ElidedLabel,
    column,
    label,
    named,
    one_above_another,
    row,
)
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FIRST_LOOK, _GROWTH = 600, 4  # sentences; a large corpus is reported on in growing parts
_ALONE = (
    "No sentence has analyses by both of these yet. Press P to run the bundled parser beside "
    "your gold analyses, or A to attach another parser's output for the same sentences."
)
_NO_GOLD = (
    "There is no gold yet. Correct or accept some sentences in Annotate, or import a treebank, "
    "and the parser's proposals will be compared with them here."
)


class ErrorsPage(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.desk = window, window.desk
        self._offered: dict[Layer, list[Side]] = {layer: [GOLD] for layer in COMPARABLE}
        self._compared: tuple[Path, Layer, Side, Side] | None = None
        self._chosen: dict[QComboBox, str] = {}  # by the user, which outlasts the defaults
        self.layer = named(QComboBox(), "Layer")
        self.layer.addItems([layer.title() for layer in COMPARABLE])
        self.gold, self.system = named(QComboBox(), "Gold"), named(QComboBox(), "System")
        self.system.setPlaceholderText("no parser")
        self.summary, self.asker = ElidedLabel(), Asker()
        self.reports, self.inspector = Reports(), Inspector(window.corrector)
        self._lay_out()
        self.reports.show_message("Looking for analyses to compare…")
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.reload)
        for signal in (self.desk.listed, self.desk.stored, window.transfers.parsing.changed):
            signal.connect(lambda *_: self._soon.start(0))
        self.layer.activated.connect(self._offer_sides)
        for box in (self.gold, self.system):
            box.textActivated.connect(partial(self._choose, box))
        self.reports.chosen.connect(self._go)
        self.reports.opened.connect(lambda: window.bring_forward("Annotate"))
        window.keys.listen(self.reports.sentences, self.reports.canvas, self.inspector.canvas)
        self.setFocusProxy(self.inspector.canvas)

    def _lay_out(self) -> None:
        for box in (self.gold, self.system):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(170)
        choices = (self.layer, self.system, label("against", muted=True), self.gold)
        tools = [self._command(name) for name in ("parse", "attach", "figure", "table")]
        top = row(*choices, label(), self.summary, self.asker, *tools, margin=5)
        for name in ("sentence figure", "sentence table"):
            self.inspector.heading.addWidget(self._command(name))
        halves = one_above_another({self.reports: 44, self.inspector: 56})
        self.setLayout(column(top, halves, spacing=0))

    def _command(self, name: str) -> QToolButton:
        action = self._window.commands[f"parsers {name}"]
        short = {"figure": "Figure…", "table": "CSV…", "parse": "Run parser", "attach": "Attach…"}
        return command_button(action, short[name.split()[-1]], shows_key=False)

    def showEvent(self, event: QShowEvent) -> None:
        self.reports.hides_tag = self._window.annotate.arrangement is not None
        self.inspector.hide_tag(self.reports.hides_tag)
        self._soon.start(0)

    def reload(self) -> None:
        """See who has analysed what, then compare the two that are chosen."""
        if self.isVisible() and self.desk.is_open:
            path = self.desk.project.path
            work, done = partial(debugging.sides, path), partial(self._take_sides, path)
            self.asker.forget()
            self.asker.worker.run(Task(work, done, self.desk.refuse, topic="sides"))

    def _take_sides(self, path: Path, offered: dict[Layer, list[Side]]) -> None:
        if self.desk.is_open and self.desk.project.path == path:
            self._offered = offered
            richest = max(COMPARABLE, key=lambda layer: min(3, len(self._offered[layer])))
            if len(self._offered[self._layer]) < min(3, len(self._offered[richest])):
                self.layer.setCurrentIndex(COMPARABLE.index(richest))
            self._offer_sides()

    @property
    def _layer(self) -> Layer:
        return COMPARABLE[self.layer.currentIndex()]

    def _offer_sides(self) -> None:
        offered = self._offered[self._layer]
        names = [side.name for side in offered]
        systems = [index for index, side in enumerate(offered) if "proposed" in side.kinds]
        gold = systems.pop(0) if len(systems) == len(offered) - 1 > 1 else 0  # parsers alone
        for box, usual in ((self.gold, gold), (self.system, next(iter(systems), -1))):
            chosen = self._chosen.get(box)
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(names.index(chosen) if chosen in names else usual)
        self.compare()

    def _choose(self, box: QComboBox, name: str) -> None:
        self._chosen[box] = name
        self.compare()

    def compare(self) -> None:
        offered, index = self._offered[self._layer], self.system.currentIndex()
        gold, system = offered[self.gold.currentIndex()], offered[index] if index >= 0 else None
        self.inspector.compare(self._layer, gold, system)
        before = self._compared
        self._compared = (self.desk.project.path, self._layer, gold, system) if system else None
        if self._compared != before or system is None:
            self.summary.clear()
            self.reports.show_message("Comparing…" if system else _ALONE)
        self._run(None if self.reports.report else _FIRST_LOOK)

    def _run(self, limit: int | None) -> None:
        if self._compared:
            limit = limit if limit and limit * 2 < self.desk.count else None
            work = partial(debugging.compare_sides, *self._compared, limit)
            self.asker.ask(work, partial(self._done, limit), self._failed)
        else:
            self.asker.forget()

    def _done(self, limit: int | None, report: ErrorReport) -> None:
        if report.sentences:
            is_first = self.reports.report is None
            self.summary.setText(report.summary + " so far" * bool(limit))
            self.reports.show_report(report)
            if is_first and self.isVisible() and self.inspector.exhibit is None:
                self.reports.step_sentence(0)
        elif not limit:
            has_gold = any("proposed" not in s.kinds for s in self._offered[self._layer][1:])
            self.reports.show_message(_ALONE if has_gold else _NO_GOLD)
        if limit:
            self._run(limit * _GROWTH)

    def _failed(self, error: TagStudioError) -> None:
        if not (isinstance(error, Cancelled) and self.reports.report):
            self.reports.show_message(f"{error} Choose the system again to start over.")

    def _go(self, number: int) -> None:
        if self.isVisible() and not (self.desk.view and self.desk.view.number == number):
            self.desk.go(number)

    def parse(self) -> None:
        """Run the bundled parser on every sentence. What people wrote stays as it is."""
        self._deliver(partial(debugging.parse_all, self.desk.project.path, self._layer), "Parsing")

    def choose_and_attach(self) -> None:
        title, mode = "Attach a parser's output", QFileDialog.FileMode.ExistingFile
        folder = folder_of(self.desk.project.path)
        choose_files(self, title, mode, lambda names: self.attach(Path(names[0])), folder)

    def attach(self, file: Path) -> None:
        work = partial(debugging.attach_output, self.desk.project.path, file)
        self._deliver(work, f"Attaching {file.name}")

    def _deliver(self, work: Callable[..., tuple[str, list[str]]], title: str) -> None:

        self._window.transfers.parsing.run(Task(work, self._delivered, self.desk.refuse, title))

    def _delivered(self, result: tuple[str, list[str]]) -> None:
        name, problems = result
        self._chosen[self.system] = name
        self.desk.reload()
        if problems:
            more = f" There are {len(problems) - 1:,} more like it." * (len(problems) > 1)
            self.desk.refused.emit(problems[0] + more)

    def export(self, exhibit: Exhibit | None, suffix: str) -> None:
        ask_to_export(self, self.desk, exhibit, suffix, self._window.status.message.setText)
