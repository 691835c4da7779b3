"""Mending a record that could not be read."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from tagstudio.model.errors import FormatError
from tagstudio.operations.drafts import draft_of, keep_draft
from tagstudio.ui.autosave import Autosave
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import Banner, column


class MendingPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Unreadable record")
        self.banner, self.editor = Banner(), CodeEdit("The record's text")
        self.editor.setTabChangesFocus(False)  # CoNLL columns need tabs
        self.setLayout(column(self.banner, self.editor, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that ↓ moves on, and Tab edits
        self._autosave = Autosave(desk, self._keep_draft)
        self.editor.textChanged.connect(self._autosave.touch)

    def load(self) -> None:
        view = self._desk.view
        if view and view.problem:
            self._autosave.flush()
            draft = draft_of(self._desk.project, view, "record")
            text = (view.source or "") if draft is None else draft
            if text != self.editor.text:
                with QSignalBlocker(self.editor):  # this is no typing
                    self.editor.setPlainText(text)
            self._explain(view.problem, view.line)

    def mend(self) -> None:
        desk, view = self._desk, self._desk.view
        desk.leaving.emit()
        if view is None:
            return
        with desk.attempt():
            try:
                change = desk.project.mend(view, self.editor.text)
            except FormatError as problem:
                self._explain(problem, view.line)
            else:
                keep_draft(desk.project, view, "record", None)
                desk.take(change, change.description)

    def _keep_draft(self) -> None:
        if view := self._desk.view:
            keep_draft(self._desk.project, view, "record", self.editor.text)

    def _explain(self, problem: FormatError, line: int) -> None:
        text = f"{problem} The text below starts at line {line}."
        self.banner.say(text, choices=[("Read it again", self.mend)])
