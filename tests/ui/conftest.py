from concurrent.futures import wait

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagstudio.model.labels import Census
from tagstudio.model.syntax import Syntax
from tagstudio.operations.importing import import_files
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project
from tagstudio.ui import theme
from tagstudio.ui.export_dialog import ExportDialog
from tagstudio.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # ms: the first parse on a fresh machine compiles the decoder


class User:
    """Works a window with real key and mouse events."""

    def __init__(self, qtbot, folder, spare_parser):
        self.qtbot, self.folder, self._spare = qtbot, folder, spare_parser
        self.window = None
        self.relaunch()

    def relaunch(self):
        if self.window:
            self._keep_parser(self.window)
            self.window.close()
        self.window = MainWindow()
        if self._spare:
            worker = self.window.corrector.worker
            worker._pool, worker._state = self._spare.pop()
        self.qtbot.addWidget(self.window, before_close_func=self._quit)
        self.desk, self.annotate = self.window.desk, self.window.annotate
        self.window.show()
        self.activate()

    def _keep_parser(self, window):
        worker = window.corrector.worker
        if worker._pool and not self._spare:
            if worker._future:
                wait([worker._future])  # its project is about to go
            self._spare.append((worker._pool, worker._state))
            worker._pool = None

    def _quit(self, window):
        self._keep_parser(window)
        window.quit()

    def activate(self, widget=None):
        widget = widget or self.window
        widget.activateWindow()
        self.wait(widget.isActiveWindow)

    def open(self, name, text):
        (self.folder / name).write_bytes(text.encode())
        import_files(self.folder / "work.tagstudio", [self.folder / name])
        self.window.take(Project.open(self.folder / "work.tagstudio"))
        QApplication.processEvents()

    def parse_words_of(self, trees):
        """Open these trees' words alone, in a project that knows their labels, and parse them."""
        rows = (
            "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(tree.words, 1))
            for tree in trees
        )
        self.open("words.conllu", "\n".join(rows) + "\n")
        census = Census()
        for tree in trees:
            census.add(Syntax(tree))
        self.desk.project.add_labels(list(census.counts()))
        self.press("Ctrl+R")
        self.rest()

    def export_trees(self):
        self.press("Ctrl+E")
        self.dialog(ExportDialog).format.setFocus()
        self.type("Penn")
        self.press("Return")
        self.wait(lambda: "Wrote" in self.notice)
        return [each.syntax.tree for each in read_sentences(self.folder / "words-corrected.mrg")]

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def rest(self):
        """Wait until the parser and the long jobs are idle."""
        QApplication.processEvents()
        self.wait(lambda: not self.window.transfers.parsing.current)
        self.wait(self._is_idle)

    def _is_idle(self):
        QApplication.processEvents()  # the end of a repair asks for the odds
        return not (self.window.corrector.worker.current or self.window.transfers.worker.current)

    def dialog(self, kind):
        self.wait(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        found = next(each for each in self.window.findChildren(kind) if each.isVisible())
        self.activate(found)
        return found

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget(), combination.key(), combination.keyboardModifiers()
            )

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)

    def click(self, widget, point=None):
        QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())

    def click_word(self, token, canvas=None):
        canvas = canvas or self.annotate.canvas
        canvas.setFocus()
        self.click(canvas.viewport(), canvas.position_of(token).toPoint())

    def drag(self, token, head, canvas=None):
        canvas = canvas or self.annotate.canvas
        start, end = (canvas.position_of(each).toPoint() for each in (token, head))
        QTest.mousePress(canvas.viewport(), LEFT, pos=start)
        QTest.mouseMove(canvas.viewport(), end)
        QTest.mouseRelease(canvas.viewport(), LEFT, pos=end)

    def drop(self, *paths):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(path) for path in paths])
        plain = Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, LEFT, plain))

    @property
    def alternatives(self):
        return self.annotate.sidebar.alternatives("Supertags")

    @property
    def prompt(self):
        prompt = self.annotate.tools.prompt
        return prompt.message.text() if prompt.isVisible() else ""

    @property
    def tree(self):
        return str(self.desk.sentence.syntax.tree)

    @property
    def notice(self):
        return self.window.notice.message.text() if self.window.notice.isVisible() else ""


@pytest.fixture(scope="session")
def spare_parser():
    """Holds a parser's process between windows, since starting one takes longer than a test."""
    held = []
    yield held
    for pool, _ in held:
        pool.shutdown()


@pytest.fixture
def user(qtbot, qapp, tmp_path, spare_parser):
    theme.apply(qapp, dark=False)
    return User(qtbot, tmp_path, spare_parser)
