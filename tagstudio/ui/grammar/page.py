"""What the pages that look at a grammar share: its choice, their process, the project's count."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.operations import browsing
from tagstudio.operations.browsing import Source
from tagstudio.ui.review.stream import Stream
from tagstudio.ui.widgets import named
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FIRST_LOOK = 500  # ms into a count; each look slows the count, so the next waits twice as long


def menu_of(name: str, choices: Iterable[tuple[str, object]] = (), letters: int = 8) -> QComboBox:
    box = named(QComboBox(), name)
    box.setToolTip(name)
    box.setMaxVisibleItems(30)
    box.setMinimumContentsLength(letters)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in choices:
        box.addItem(text, value)
    return box


class GrammarPage(QWidget):
    def __init__(self, window: MainWindow, name: str) -> None:
        super().__init__()
        self.main, self.desk, self.worker = window, window.desk, Worker(self)
        self.sources: list[Source] = []
        self.picker, self.stream = menu_of("Grammar", letters=16), Stream(self.desk, self.worker)
        self._setting = f"{name} grammar"
        self._project: Path | None = None
        self._wanted: Source | None = None  # once it is listed
        self._is_counted = False
        self._look = QTimer(self, singleShot=True)
        self._later = QTimer(self, singleShot=True, interval=0)
        self._look.timeout.connect(self.refresh)
        self._later.timeout.connect(self._catch_up)
        self.picker.currentIndexChanged.connect(self._pick)
        self._look.timeout.connect(lambda: self._look.start(2 * self._look.interval()))
        self.stream.ended.connect(self._counted)
        desk = self.desk
        for signal in (desk.listed, desk.stored, desk.noticed, window.transfers.parsing.changed):
            signal.connect(self._outdate)

    @property
    def source(self) -> Source | None:
        return self.sources[self.picker.currentIndex()] if self.sources else None

    def title_of(self, source: Source) -> str | None:
        """Return how the picker lists a grammar, or None if it does not."""
        raise NotImplementedError

    def needs_count(self) -> bool:
        return True

    def clear(self) -> None:
        """Show nothing of the last grammar."""
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def ask(
        self,
        topic: str,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[TagStudioError], object] | None = None,
    ) -> None:
        """Run work in the page's process. Only the last question on a topic is answered."""
        self.worker.run(Task(work, done, failed or self.desk.refuse, topic=topic))

    def list_sources(self, wanted: Source | None = None) -> None:
        self._wanted = wanted or self._wanted
        self.ask("sources", partial(browsing.sources, self.desk.project.path), self._take_sources)

    def _take_sources(self, sources: list[Source]) -> None:
        wanted, self._wanted = self._wanted, None
        before, self.sources = self.source, [each for each in sources if self.title_of(each)]
        remembered = self.desk.project.setting(self._setting)
        choices = [wanted, before, *(s for s in self.sources if [s.kind, s.name] == remembered)]
        chosen = next((each for each in choices if each in self.sources), self.sources[0])
        self.picker.blockSignals(True)
        self.picker.clear()
        self.picker.addItems([self.title_of(each) or "" for each in self.sources])
        self.picker.setCurrentIndex(self.sources.index(chosen))
        self.picker.blockSignals(False)
        if chosen != before:
            self._show_source(remember=wanted is not None)

    def _pick(self) -> None:
        self._show_source(remember=True)

    def _show_source(self, remember: bool) -> None:
        for topic in self.worker.topics:
            if not topic.startswith(("sources", "file", "slice")):
                self.worker.drop(topic)
        if self.stream.is_running and not self.needs_count():
            self.stream.stop()
        self.clear()
        self._count()
        self.refresh()
        if remember and self.source:
            with self.desk.attempt():
                self.desk.project.set_setting(self._setting, [self.source.kind, self.source.name])

    def _outdate(self) -> None:
        self._is_counted = False
        if self._project != (self.desk.project.path if self.desk.is_open else None):
            self.stream.abandon()
            self._look.stop()
            self._project, self.sources = None, []
            for topic in self.worker.topics:
                self.worker.drop(topic)
            self.clear()
        self._later.start()

    def _catch_up(self) -> None:
        if self.isVisible() and self.desk.is_open:
            self._project = self.desk.project.path
            self.list_sources()
            self._count()

    def _count(self) -> None:
        if self.source and self.needs_count() and not (self._is_counted or self.stream.is_running):
            self._is_counted = True
            self.stream.start(partial(browsing.count, self.source.project))
            self._look.start(_FIRST_LOOK)

    def _counted(self, error: TagStudioError | None) -> None:
        self._look.stop()
        if error:
            self.desk.refuse(error)
        if self.stream.is_whole:
            self._later.start()  # the project may have changed meanwhile
        else:
            self._is_counted = False
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
