"""Running tasks in a spawned process, so that the window never waits and outlives a crash."""

import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from tagstudio.model.errors import TagStudioError, describe
from tagstudio.operations import background

_SPAWN = multiprocessing.get_context("spawn")


@dataclass(frozen=True, slots=True)
class Task:
    work: Callable[..., Any]  # picklable
    done: Callable[[Any], object]
    failed: Callable[[TagStudioError], object]
    title: str = ""  # a task with a title is given `progress=`, and can be cancelled
    topic: str = ""  # only the latest task on a topic is answered
    is_urgent: bool = False  # it goes before those that are not


class Worker(QObject):
    """Runs one task at a time, in order, and calls back on the window's thread."""

    changed = Signal()  # a task has started or ended
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Task | None = None
        self.setup: Callable[[], object] | None = None  # hashable; a new process runs it again
        self._waiting: list[Task] = []
        self._is_wanted = False  # the current task's answer
        self._state: Any = _SPAWN.RawArray("q", 3)
        self._pool: ProcessPoolExecutor | None = None
        self._future: Future[Any] | None = None
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def progress(self) -> tuple[int, int]:
        """The work done and its total, which is 0 if it is not known."""
        return self._state[background.DONE], self._state[background.TOTAL]

    @property
    def unfinished(self) -> list[str]:
        """The titles of the tasks that are running or waiting."""
        return [task.title for task in (self.current, *self._waiting) if task and task.title]

    @property
    def topics(self) -> set[str]:
        return {task.topic for task in (self.current, *self._waiting) if task and task.topic}

    def run(self, task: Task) -> None:
        if task.topic:
            self.drop(task.topic)
        self._waiting.append(task)
        self._waiting.sort(key=lambda task: not task.is_urgent)
        self._start_next()

    def drop(self, topic: str) -> None:
        """Forget a topic: a task that waits is not run, and a running one is not answered."""
        self._waiting = [task for task in self._waiting if task.topic != topic]
        if self.current and self.current.topic == topic:
            self._is_wanted = False

    def cancel(self) -> None:
        self._state[background.CANCELLED] = 1

    def stop(self) -> None:
        """Abandon every task. Projects and exports are written so as to survive this."""
        pool, self._pool, self._future, self.current = self._pool, None, None, None
        self._waiting.clear()
        if pool:
            for process in list(pool._processes.values()):  # no public way before Python 3.14
                process.kill()
            pool.shutdown(cancel_futures=True)

    def _start_next(self) -> None:
        if self.current is None and self._waiting:
            self.current = task = self._waiting.pop(0)
            self._state[:], self._is_wanted = (0, 0, 0), True
            work = partial(background.with_progress, task.work) if task.title else task.work
            work = partial(background.prepared, self.setup, work) if self.setup else work
            work = partial(background.with_variables, background.variables(), work)
            try:
                self._future = self._submit(work)
            except BrokenProcessPool:  # it died while idle
                self._pool = None
                self._future = self._submit(work)
            self._future.add_done_callback(self._finished.emit)
        self.changed.emit()

    def _submit(self, work: Callable[[], Any]) -> Future[Any]:
        if self._pool:
            return self._pool.submit(work)
        self._pool = ProcessPoolExecutor(1, _SPAWN, background.start, (self._state,))
        answers: Any = self._pool._result_queue
        future = self._pool.submit(work)  # which starts the process
        # With our copy of its pipe open, a process that died mid-answer would be awaited for ever.
        answers._writer.close()
        return future

    def _finish(self, future: Future[Any]) -> None:
        task = self.current
        if future is not self._future or task is None:
            return
        self.current = None
        try:
            if self._is_wanted and (error := future.exception()):
                task.failed(_for_users(error))
            elif self._is_wanted:
                task.done(future.result())
        finally:
            self._start_next()


def _for_users(error: BaseException) -> TagStudioError:
    if isinstance(error, TagStudioError):
        return error
    if isinstance(error, BrokenProcessPool):
        return TagStudioError("A background process stopped. Your work is saved; try again.")
    if isinstance(error, OSError | MemoryError):
        return TagStudioError(describe(error))
    logging.getLogger("tagstudio").error("A background task failed.", exc_info=error)
    return TagStudioError(f"That failed unexpectedly ({error!r}). Your work is saved.")
