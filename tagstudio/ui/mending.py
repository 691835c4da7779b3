"""Mending a record that could not be read."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from tagstudio.model.errors import FormatError
from tagstudio.operations.drafts import draft_of, keep_draft
from tagstudio.ui.code_edit import CodeEdit
from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import Banner, column


class MendingPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.banner, self.editor = Banner(), CodeEdit("The record's text")
        self.editor.setTabChangesFocus(False)  # CoNLL columns need tabs
        self.setLayout(column(self.banner, self.editor, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that ↓ moves on, and Tab edits
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._keep_draft)
        self.editor.textChanged.connect(lambda: self._pause.start())
        desk.leaving.connect(self._flush)

    def load(self) -> None:
        view = self._desk.view
        if view and view.problem:
            draft = draft_of(self._desk.project, view, "record")
            text = (view.source or "") if draft is None else draft
            if text != self.editor.text:
                self.editor.setPlainText(text)
            self._pause.stop()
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

    def _flush(self) -> None:
        if self._pause.isActive():
            self._keep_draft()

    def _keep_draft(self) -> None:
        self._pause.stop()
        if view := self._desk.view:
            with self._desk.attempt():
                keep_draft(self._desk.project, view, "record", self.editor.text)

    def _explain(self, problem: FormatError, line: int) -> None:
        text = f"{problem} The text below starts at line {line}."
        self.banner.say(text, choices=[("Read it again", self.mend)])
