"""Walks through the whole window, so that a new part is checked without being named here."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QWidget,
)

from tagstudio.store import Project
from tagstudio.ui.commands import COMMANDS, PARTS
from tagstudio.ui.layer_tabs import VIEWS

PAGES = [name for pages in PARTS.pages.values() for name in pages]
PLACES = [
    *(view.title() for view in VIEWS),
    *PARTS.panels,
    *(layout.name for layout in PARTS.layouts),
    *PARTS.workspaces,
    *PAGES,
]
LEAVING = {"quit", "close", "sample", "tour"}  # these put the project away
OPENERS = {"Preview": "next supertag", "Builder": "build", "Playback": "play"}
# Qt makes and names the parts of these.
QTS_OWN = QFileDialog | QInputDialog | QMessageBox | QComboBox | QAbstractSpinBox | QLineEdit


def nameless(root):
    """Describe the controls, shown or not, that a screen reader would have no name for."""
    captioned = {label.buddy() for label in root.findChildren(QLabel)}
    for control in root.findChildren(QWidget):
        is_button = isinstance(control, QAbstractButton)
        takes_keys = control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()
        is_named = control.accessibleName() or control in captioned or isinstance(control, QTabBar)
        has_words = is_button and any(letter.isalpha() for letter in control.text())
        owners = list(ancestors(control))
        is_inner = control.objectName().startswith(("qt_", "Scroll")) or any(
            isinstance(owner, QTS_OWN) for owner in owners
        )
        if (takes_keys or is_button) and not (is_named or has_words or is_inner):
            yield " in ".join(type(each).__name__ for each in (control, *owners[:5]))


def ancestors(widget):
    while widget := widget.parentWidget():
        yield widget


def run_and_cancel(window, name):
    """Run a command and cancel whatever it opens. Return that dialog's nameless controls."""
    found = set()

    def cancel():
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                found.update(nameless(dialog))
                dialog.reject()

    waiting = QTimer(interval=10, timeout=cancel)  # some dialogs do not return until they close
    waiting.start()
    window.commands[name].trigger()
    waiting.stop()
    cancel()
    QApplication.processEvents()
    return found


def test_every_control_has_an_accessible_name(user):
    window, found = user.window, set()
    window.open_sample()
    for place in PLACES:
        window.bring_forward(place)
        QApplication.processEvents()
    for tool in PARTS.tools:
        window.annotate.tools.tool(tool)
    for scope in PARTS.alternatives:
        window.annotate.sidebar.alternatives(scope)
    for name, command in COMMANDS.items():
        if command.text.endswith("…") or name == "palette":
            window.workspaces.choose("Annotate")
            found |= run_and_cancel(window, name)
    found |= {*nameless(window)}
    assert not found, "\n".join(sorted(found))


def open_sample(user):
    user.window.open_sample()
    user.rest()


def open_empty(user):
    user.window.take(Project.open(user.folder / "empty.tagstudio", create=True))


def open_unreadable(user):
    user.open("bad.mrg", "(S (NP (NNS Cats))\n(S (NP (NNS Dogs)) (VP (VBP bark)))\n")
    assert user.desk.view.problem


def prepare(user, command, workspace):
    while user.desk.project.next_undo():  # or a deletion would leave later commands nothing to do
        assert user.desk.change(user.desk.project.undo), user.notice
    if not command.scope or command.needs == "annotating":
        user.window.workspaces.choose(workspace)
    if user.desk.view and user.desk.view.number != 1:
        user.desk.go(1)
    if user.desk.sentence.words and not user.desk.token:
        user.desk.select(1)
    if command.scope in PARTS.tools and user.desk.derivation:
        user.window.commands[OPENERS[command.scope]].trigger()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("open_project", "share"), [(open_sample, 0.95), (open_empty, 0.3), (open_unreadable, 0.3)]
)
def test_every_enabled_command_runs_or_says_why_not(user, qtbot, open_project, share):
    failures, ran = [], set()
    open_project(user)
    for workspace in PARTS.workspaces:
        for name, command in COMMANDS.items():
            # These bring forward their own place, so the workspace in use makes no difference.
            is_once = command.scope or command.menu.startswith("View/")
            if name in LEAVING or (is_once and workspace != "Annotate"):
                continue
            with qtbot.captureExceptions() as raised:
                prepare(user, command, workspace)
                if user.window.commands[name].isEnabled():
                    run_and_cancel(user.window, name)
                    ran.add(name)
            failures += [(workspace, name, repr(error)) for _, error, _ in raised]
    assert failures == []
    assert len(ran) > share * len(COMMANDS)
