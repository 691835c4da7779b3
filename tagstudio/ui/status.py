"""The status bar: what was saved, what is not yet exported, and how long work is getting on."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from tagstudio.model.sentence import Sentence
from tagstudio.operations.output import counted
from tagstudio.store import Change
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.widgets import ElidedLabel, holding, label, row
from tagstudio.ui.worker import Worker

_PATIENCE = 150  # ms; quicker work needs no progress bar
_PINS = re.compile(r"^Saved · [\d,]+ pins?")


class StatusBar(QStatusBar):
    def __init__(self, corrector: Corrector, jobs: Sequence[Worker]) -> None:
        super().__init__(sizeGripEnabled=False)
        self._corrector, self._desk, self._jobs = corrector, corrector.desk, list(jobs)
        self.message, self.unexported, self.parser = ElidedLabel(), label(), label(muted=True)
        self.unexported.setToolTip(
            "They are saved in the project. This counts those that no exported file has yet."
        )
        self.job = label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMaximumSize(160, 12)
        self.cancel = QToolButton(autoRaise=True)
        self.cancel.setText("Cancel")
        self.cancel.clicked.connect(lambda: self._busiest.cancel())
        self.progress = holding(row(self.job, self.bar, self.cancel))
        self.progress.hide()
        parts = row(self.message, self.progress, self.unexported, self.parser, spacing=18)
        parts.setContentsMargins(8, 0, 8, 0)
        self.addPermanentWidget(holding(parts), 1)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        self._ticks = QTimer(self, interval=_PATIENCE)
        self._ticks.timeout.connect(self._tick)
        for worker in (*jobs, corrector.worker):
            worker.changed.connect(self._watch)
        self._desk.stored.connect(self._stored)
        self._desk.shown.connect(self._follow)
        self._desk.listed.connect(self.count_unexported)

    def add_job(self, worker: Worker) -> None:
        self._jobs.append(worker)
        worker.changed.connect(self._watch)

    @property
    def _busiest(self) -> Worker:
        return next((worker for worker in self._jobs if worker.unfinished), self._jobs[0])

    def _stored(self, change: Change, message: str) -> None:
        sentence = change.view.sentence if change.view else Sentence(())
        count = len(sentence.syntax.all_pins) if sentence.syntax else 0
        count += len(sentence.dependencies.pins) if sentence.dependencies else 0
        pins = [counted(count, "pin")] if count else []
        self.message.setText(" · ".join(["Saved", *pins, message]))
        self.count_unexported()

    def _follow(self, same: bool) -> None:
        if not same:  # the pins were another sentence's
            self.message.setText(_PINS.sub("Saved", self.message.text()))

    def count_unexported(self) -> None:
        count = self._desk.project.unexported() if self._desk.is_open else 0
        self.unexported.setText(f"{counted(count, 'edit')} not exported" if count else "")

    def _watch(self) -> None:
        if not (self._busiest.current or self._corrector.worker.current):
            self._ticks.stop()
            self._tick()
        elif not self._ticks.isActive():
            self._ticks.start()

    def _tick(self) -> None:
        task, (done, total) = self._busiest.current, self._busiest.progress
        corrector = self._corrector
        self.progress.setVisible(bool(task and task.title))
        if task:
            counts = f" {done:,}" * bool(done) + f" of {total:,}" * bool(done and total)
            waiting = "".join(f", then {title[:30]}" for title in self._busiest.unfinished[1:2])
            self.job.setText(f"{task.title[:40]}…{counts}{waiting}")
            self.bar.setRange(0, total if done else 0)
            self.bar.setValue(done)
        if not corrector.worker.current:
            self.parser.setText("parser ready" if corrector.ready else "")
        elif corrector.ready:
            self.parser.setText("parser working…")
        else:
            self.parser.setText("parser starting… (the first start compiles it)")
