"""The panel in which a sentence's comments are read and written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem

from tagstudio.drawing import Ink
from tagstudio.operations.drafts import draft_of, keep_draft
from tagstudio.store import Comment, SentenceView
from tagstudio.ui import theme
from tagstudio.ui.autosave import Autosave
from tagstudio.ui.pages import Follower
from tagstudio.ui.parts import SUPERTAGS
from tagstudio.ui.widgets import column, label, named

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class CommentsPanel(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._annotate = window.annotate
        self._comments: list[Comment] = []
        self._view: SentenceView | None = None
        self._advice = label(
            "No comments on this sentence. Press C to write one.", muted=True, wrap=True
        )
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._advice.setMargin(10)
        self.list = named(QListWidget(), "Comments")
        self.list.setSpacing(2)
        self._small = self.font()
        self._small.setPointSizeF(self._small.pointSizeF() * 0.85)
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, key, slot in ("Copy", "Ctrl+C", self._copy), ("Delete", "Del", self._delete):
            action = QAction(text, self.list, shortcut=QKeySequence(key))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(slot)
            self.list.addAction(action)
        self.field = named(QLineEdit(placeholderText="Write a comment, then Enter"), "New comment")
        self.field.returnPressed.connect(self._add)
        self._autosave = Autosave(self.desk, self._keep_draft)
        self.field.textEdited.connect(self._autosave.touch)
        leave = QShortcut(Qt.Key.Key_Escape, self, self._annotate.setFocus)
        leave.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        layout = column(self._advice, self.list, column(self.field, margin=6), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.field)

    def refresh(self) -> None:
        desk = self.desk
        self._autosave.flush()
        self._view = view = desk.view
        self._comments = desk.project.comments(view) if view else []
        self.list.clear()
        for comment in self._comments:
            when = comment.when.astimezone().strftime("%Y-%m-%d %H:%M")
            about = " · ".join(filter(None, (comment.author, when, comment.layer)))
            heading = QListWidgetItem(about, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(self._small)
            heading.setForeground(theme.colour(Ink.MUTED))
            self.list.addItem(comment.text)
        self.list.scrollToBottom()
        self.list.setVisible(bool(self._comments))
        self._advice.setVisible(not self._comments)
        self.field.setEnabled(view is not None)
        draft = (view and draft_of(desk.project, view, "comment")) or ""
        if draft != self.field.text():
            self.field.setText(draft)

    def _keep_draft(self) -> None:
        if self._view:
            keep_draft(self.desk.project, self._view, "comment", self.field.text() or None)

    def _add(self) -> None:
        desk, view, text = self.desk, self.desk.view, self.field.text()
        layer = "syntax" if self._annotate.pane == SUPERTAGS else self._annotate.tabs.view.layer
        if view and text.strip() and desk.change(lambda: desk.project.comment(view, layer, text)):
            keep_draft(desk.project, view, "comment", None)
            self.field.clear()
        self._annotate.setFocus()

    def _copy(self) -> None:
        if self.list.currentRow() >= 0:
            QApplication.clipboard().setText(self.list.currentItem().text())

    def _delete(self) -> None:
        desk, view = self.desk, self.desk.view
        row = self.list.currentRow() // 2  # each has a heading
        if view and row >= 0:
            desk.change(lambda: desk.project.delete_comment(view, self._comments[row]))
