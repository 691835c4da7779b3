"""Mending a record that could not be read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tagstudio.model.errors import FormatError
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import Banner, CodeEdit, column


class MendingPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.banner, self.editor = Banner(), CodeEdit("The record's text")
        self.setLayout(column(self.banner, self.editor, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that ↓ moves on, and Tab edits
        desk.leaving.connect(self._keep_draft)

    def load(self) -> None:
        view = self._desk.view
        if view and view.problem:
            self.editor.setPlainText(self._desk.project.setting(self._draft_key, view.source or ""))
            self._explain(view.problem)

    @property
    def _draft_key(self) -> str:
        return f"record draft/{self._desk.view.id if self._desk.view else ''}"

    def _keep_draft(self) -> None:
        if self.editor.document().isModified():
            self.editor.document().setModified(False)
            with self._desk.attempt():
                self._desk.project.set_setting(self._draft_key, self.editor.text)

    def _explain(self, problem: FormatError) -> None:
        view = self._desk.view
        start = f" The text below starts at line {view.line}." if view else ""
        self.banner.say(f"{problem}{start}", choices=[("Read it again", self.mend)])

    def mend(self) -> None:
        desk = self._desk
        self._keep_draft()
        if desk.view is None:
            return
        with desk.attempt():
            try:
                change = desk.project.mend(desk.view, self.editor.text)
            except FormatError as problem:
                self._explain(problem)
            else:
                desk.project.set_setting(self._draft_key, desk.view.source)
                desk.take(change, change.description)
