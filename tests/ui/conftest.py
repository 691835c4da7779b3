import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tagstudio.ui import theme
from tagstudio.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # ms: the first parse on a fresh machine compiles the decoder


class User:
    """Works a window with real key and mouse events."""

    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.window = None
        self.relaunch()

    def relaunch(self):
        if self.window:
            self.window.close()
        self.window = MainWindow()
        self.qtbot.addWidget(self.window, before_close_func=MainWindow.quit)
        self.desk, self.annotate = self.window.desk, self.window.annotate
        self.window.show()
        self.activate()

    def activate(self, widget=None):
        widget = widget or self.window
        widget.activateWindow()
        self.wait(widget.isActiveWindow)

    def open(self, name, text):
        (self.folder / name).write_bytes(text.encode())
        import_files(self.folder / "work.tagstudio", [self.folder / name])
        self.window.take(Project.open(self.folder / "work.tagstudio"))
        QApplication.processEvents()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def rest(self):
        """Wait until the parser and the long jobs are idle."""
        QApplication.processEvents()
        self.wait(lambda: not self.window.transfers.parsing.current)
        self.wait(
            lambda: (
                not (self.window.corrector.worker.current or self.window.transfers.worker.current)
            )
        )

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
        QTest.keyClicks(QApplication.focusWidget(), text)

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
    def tree(self):
        return str(self.desk.sentence.syntax.tree)

    @property
    def notice(self):
        return self.window.notice.message.text() if self.window.notice.isVisible() else ""


@pytest.fixture
def user(qtbot, qapp, tmp_path):
    theme.apply(qapp, dark=False)
    return User(qtbot, tmp_path)
