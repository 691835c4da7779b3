"""A window that works until it is killed, and says what it has acknowledged.

Each line of input forks one, so that the libraries load only once.
"""

import itertools
import json
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from sqlalchemy import Engine, event

import tagstudio.store.migrations  # noqa: F401
from tagstudio.model.graph import Graph, Instance
from tagstudio.ui.window import MainWindow


def say(*words):
    os.write(1, json.dumps(words).encode() + b"\n")


def work(job, project, file, first_step):
    app, window = QApplication([]), MainWindow()
    window.corrector.rank = lambda: None  # loading a parser would take most of the time
    window.show()
    desk, transfers, steps = window.desk, window.transfers, itertools.count(first_step)
    desk.refused.connect(lambda why: say("refused", why))
    if job == "migrate":  # slowed down, as a large project's would be, so that kills land inside
        event.listen(Engine, "before_cursor_execute", lambda *_: time.sleep(0.003))
        say("busy")
    transfers.open(Path(project))

    def edit():
        step = next(steps)
        desk.go(1)  # an import ends by showing its own first sentence
        desk.edit("graph", lambda _: Graph((Instance("x", str(step)),)), str(step))
        if job == "edit" or transfers.worker.progress[0]:
            say("busy")

    desk.stored.connect(lambda change, _: say("stored", int(change.description)))
    if job == "import":
        desk.listed.connect(lambda: say("documents", len(desk.project.documents())))
        transfers.receive([Path(file)])
    elif job == "export":
        transfers.exported.connect(lambda: say("exported"))
        transfers.export(Path(file))
    timer = QTimer(interval=0 if job == "edit" else 20)
    timer.timeout.connect(edit)
    if job != "migrate":
        timer.start()
    QTimer.singleShot(60_000, app.quit)  # should the test itself be killed
    app.exec()


if __name__ == "__main__":
    for line in sys.stdin:
        if child := os.fork():
            os.waitpid(child, 0)
            say("dead")
        else:
            os.setsid()
            say(os.getpid())
            work(*json.loads(line))
