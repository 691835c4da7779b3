"""Workers on this machine.

Each has a pipe and a thread to itself. The standard library's pool shares one pipe among all,
and waits for ever if a worker is killed while it is answering.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.operations.spreading import Result, Workers

_DEATHS = 3  # over one task; by then the task itself is the likely cause
_SPAWN = multiprocessing.get_context("spawn")


class Processes(Workers):
    def __init__(self, count: int) -> None:
        # Ctrl+C is for this process to handle, and children inherit that they ignore it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._all = [_Process() for _ in range(count)]
        finally:
            signal.signal(signal.SIGINT, handler)
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        for process in self._all:
            self._idle.put(process)

    def count(self) -> int:
        return len(self._all)

    def prepare(self, task: Callable[[], Result]) -> Result:
        return list(self._threads.map(lambda process: process.run(task), self._all)).pop()

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        return self._threads.submit(self._run, task).result

    def close(self) -> None:
        for process in self._all:
            process.dismiss()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, task: Callable[[], Result]) -> Result:
        process = self._idle.get()
        try:
            return process.run(task)
        finally:
            self._idle.put(process)


class _Process:
    """A spawned process, which is replaced if it dies."""

    def __init__(self) -> None:
        self._changing, self._is_dismissed = threading.Lock(), False
        self._start()

    def run(self, task: Callable[[], Result]) -> Result:
        for _ in range(_DEATHS):
            try:
                self._pipe.send(task)
                result, error = self._pipe.recv()
            except (EOFError, OSError):
                self._replace()
                continue
            if error:
                raise error
            return result
        raise TagStudioError("The workers keep dying. If memory is short, try fewer of them.")

    def dismiss(self) -> None:
        with self._changing:
            self._is_dismissed = True
            self._stop()

    def _replace(self) -> None:
        with self._changing:
            if self._is_dismissed:
                raise Cancelled("Cancelled.")
            self._stop()
            self._start()

    def _start(self) -> None:
        self._pipe, far_end = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()  # so that reading fails once the process is gone

    def _stop(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            task = pipe.recv()
            try:
                answer: tuple[object, Exception | None] = task(), None
            except (TagStudioError, OSError) as error:
                answer = None, error
            pipe.send(answer)
