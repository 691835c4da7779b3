"""The History panel: who changed what in this sentence, and going back to any version."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from tagstudio.operations.versions import Event, events
from tagstudio.ui.desk import Desk
from tagstudio.ui.pages import Follower
from tagstudio.ui.widgets import button, column, named

_EXPLAINED, _MOST_CHANGES, _LONGEST = 5, 4, 120  # entries, lines each, and characters a line


class History(Follower):
    """Working out what changed takes a moment, so older entries say so only once chosen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._events: list[Event] = []
        self.list = named(QListWidget(), "History")
        self.list.setSpacing(3)
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.button = button("Restore this version", self.restore)
        self.setLayout(column(self.list, self.button, spacing=2))
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemActivated.connect(self.restore)

    def refresh(self) -> None:
        self._events = []
        self.list.clear()
        self._events = events(self.desk.project, self.desk.view)[::-1] if self.desk.view else []
        self.list.addItems([self._text(e, row < _EXPLAINED) for row, e in enumerate(self._events)])
        self.button.hide()
        if not self._events:
            self.list.addItem("Nothing has been done to this sentence yet.")

    def _text(self, event: Event, is_explained: bool) -> str:
        changes = event.changes(self.desk.rules) if is_explained else []
        lines = [f"  {change[:_LONGEST]}" for change in changes[:_MOST_CHANGES]]
        if more := len(changes[_MOST_CHANGES:]):
            lines.append(f"  and {more} more")
        signature = "  ·  ".join(filter(None, (event.time, event.author)))
        return "\n".join((event.description, *lines, signature))

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self._events):
            self.list.item(row).setText(self._text(self._events[row], is_explained=True))
            self.button.setVisible(self._events[row].version is not None)

    def restore(self) -> None:
        row, view = self.list.currentRow(), self.desk.view
        if view and 0 <= row < len(self._events) and (version := self._events[row].version):
            self.list.setFocus()
            self.desk.change(lambda: self.desk.project.restore(view, version))
