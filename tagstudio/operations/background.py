"""The far end of the window's worker processes, which never load Qt.

A task is any picklable function. The window reads `state` to draw progress, and sets it to cancel.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping, MutableSequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tagstudio.addresses import LOGIN_VARIABLES
from tagstudio.model.errors import Cancelled
from tagstudio.operations.exporting import Summary, export_project
from tagstudio.operations.progress import Progress
from tagstudio.store import ANNOTATOR_VARIABLE, Project

DONE, TOTAL, CANCELLED = range(3)
_state: MutableSequence[int] = [0, 0, 0]


def start(state: MutableSequence[int]) -> None:
    global _state
    _state = state
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window
    threading.Thread(target=_end_with_window, daemon=True).start()
    gc.freeze()


def _end_with_window() -> None:
    if window := multiprocessing.parent_process():
        window.join()
        os._exit(1)


def prepared(setup: Callable[[], object], task: Callable[[], Any]) -> Any:
    """Run a task, after its set-up unless that is the one that this process ran last."""
    _set_up(setup)
    return task()


@lru_cache(maxsize=1)
def _set_up(setup: Callable[[], object]) -> None:
    setup()


def variables() -> dict[str, str]:
    """The annotator's name and passwords, which may have been given since a process started."""
    ours = ANNOTATOR_VARIABLE, LOGIN_VARIABLES
    return {name: value for name, value in os.environ.items() if name.startswith(ours)}


def with_variables(variables: Mapping[str, str], task: Callable[[], Any]) -> Any:
    os.environ.update(variables)
    return task()


def with_progress(task: Callable[..., Any]) -> Any:
    return task(progress=_report)


def _report(done: int, total: int | None) -> None:
    if _state[CANCELLED]:
        raise Cancelled("Cancelled.")
    _state[DONE], _state[TOTAL] = done, total or 0


def export(path: Path, out: Path, progress: Progress, **choices: Any) -> Summary:
    with Project.open(path) as project:
        return export_project(project, out, progress=progress, **choices)


def maintain(path: Path) -> None:
    with Project.open(path) as project:
        project.maintain()
