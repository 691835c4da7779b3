import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from tagstudio.operations.rendering import View
from tagstudio.ui.export_dialog import ExportDialog

TREES = [f"(S (NP (NNS Owls{n})) (VP  (VBP hunt)))\n" for n in range(1, 6)]


@pytest.fixture
def author(user):
    user.open("a.mrg", "".join(TREES))
    yield user
    QApplication.clipboard().clear()


def test_the_drawing_in_use_is_copied(author):
    clipboard = QApplication.clipboard()
    author.click_word(1)
    author.press("Ctrl+Shift+X")
    assert r"\begin{dependency}" in clipboard.text()

    author.press("Ctrl+1", "Ctrl+Shift+X")
    assert "[S [NP [NNS [Owls1]]] [VP [VBP [hunt]]]]" in clipboard.text()

    author.press("Ctrl+Shift+C")
    assert not clipboard.image().isNull()
    assert b"Owls1" in clipboard.mimeData().data("image/svg+xml").data()


@pytest.mark.parametrize("view", [View.TREE, View.DERIVATION])
def test_a_right_click_exports_that_drawing(author, view):
    author.window.show_tab(view)
    author.click_word(1)
    paper = author.annotate.tabs.canvases[view].viewport()
    at = QPoint(3, 3)
    QApplication.sendEvent(paper, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    export = next(each for each in menu.actions() if each.text().startswith("Export"))
    author.click(menu, menu.actionGeometry(export).center())

    author.dialog(QFileDialog)
    author.press("Ctrl+A")
    author.type("owls.tex")
    author.press("Return")

    assert r"\begin{forest}" in (author.folder / "owls.tex").read_text()


def exported(user):
    user.click(user.dialog(ExportDialog).confirm)
    user.wait(lambda: "Wrote" in user.notice)
    return (user.folder / "a-selection.mrg").read_text()


def test_selected_rows_are_exported(author):
    table, keys = author.window.sentences.table, Qt.KeyboardModifier
    for row, key in (1, keys.NoModifier), (2, keys.ShiftModifier), (4, keys.ControlModifier):
        at = table.visualRect(table.model().index(row, 0)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, key, at)

    author.press("Ctrl+E")

    assert exported(author) == TREES[1] + TREES[2] + TREES[4]


def test_numbers_are_checked_before_they_are_exported(author):
    author.press("Ctrl+E")
    dialog = author.dialog(ExportDialog)
    dialog.document.setFocus()
    author.press("End", "Tab")
    author.type("4-9")
    author.press("Return")
    assert "no sentence 9" in dialog.banner.message.text()
    author.press("Backspace")

    assert exported(author) == TREES[3] + TREES[4]


def test_documents_are_split(author):
    for name in "bc":
        author.open(f"{name}.mrg", TREES[0])
    author.press("Ctrl+E")
    dialog = author.dialog(ExportDialog)
    dialog.splitting.setFocus()
    author.press("Space", "Return")
    author.wait(lambda: "Try seed" in author.notice)
    seed = int(author.notice.split()[-1].rstrip("."))
    author.activate()
    author.press("Ctrl+E")
    dialog = author.dialog(ExportDialog)
    dialog.splitting.setChecked(True)
    dialog.seed.setValue(seed)
    author.click(dialog.confirm)
    author.wait(lambda: "Wrote" in author.notice)

    sizes = [len(file.read_text().splitlines()) for file in author.folder.glob("all-*.mrg")]
    assert sorted(sizes) == [1, 1, 5]
