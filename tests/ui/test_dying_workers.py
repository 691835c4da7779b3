"""A background process may die at any moment, as when memory runs out."""

import os
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.connection import Connection

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QProgressBar

from tagstudio.ui.commands import COMMANDS
from tagstudio.ui.worker import Task, Worker
from tests.ui.test_everywhere import LEAVING, PLACES, run_and_cancel


def die_halfway_through_the_answer():
    def send(connection, data):
        os.write(connection.fileno(), data[: len(data) // 2])
        os._exit(1)

    Connection._send = send
    return "an answer"


@pytest.mark.skipif(os.name == "nt", reason="pipes on Windows carry whole messages")
def test_a_death_in_mid_answer_is_reported_and_the_next_task_runs(qtbot):
    worker, heard = Worker(owner := QObject()), []

    for work in (die_halfway_through_the_answer, partial(abs, -1)):
        worker.run(Task(work, heard.append, heard.append))
    qtbot.waitUntil(lambda: len(heard) == 2, timeout=60_000)
    worker.stop()

    assert "process stopped" in str(heard[0]) and heard[1] == 1 and owner


@pytest.mark.slow
def test_every_part_of_the_window_settles_when_its_process_dies(user, monkeypatch):
    window, owners = user.window, set()

    def die(worker, work):
        owners.add(type(worker.parent()).__name__)
        future = Future()
        future.set_exception(BrokenProcessPool())
        return future

    def settle(step):
        for _ in range(20):
            QApplication.processEvents()
        assert not [each.parent() for each in window.findChildren(Worker) if each.current], step
        assert not user.desk.is_held, step

    monkeypatch.setattr(Worker, "_submit", die)
    window.open_sample()
    for place in PLACES:
        window.bring_forward(place)
        user.qtbot.wait(350)  # some parts pause before they ask
        settle(place)
        user.wait(lambda: not any(bar.isVisible() for bar in window.findChildren(QProgressBar)))
    for name in COMMANDS:
        window.bring_forward("Annotate")
        user.desk.go(1)
        user.desk.select(min(2, len(user.desk.sentence.words)) or None)
        if name not in LEAVING and window.commands[name].isEnabled():
            run_and_cancel(window, name)
            settle(name)

    assert len(owners) >= 12, owners
