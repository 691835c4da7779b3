"""The panel that lists what has been done to the sentence."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from tagstudio.ui.desk import Desk
from tagstudio.ui.pages import Follower
from tagstudio.ui.widgets import column, named


class History(Follower):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = named(QListWidget(), "History")
        self.list.setSpacing(3)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.setLayout(column(self.list))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        self.list.clear()
        entries = self.desk.project.history(self.desk.view) if self.desk.view else []
        for entry in reversed(entries):
            verb = f"{entry.action.title()}: " if entry.action in ("undo", "redo") else ""
            when = entry.when.astimezone().strftime("%Y-%m-%d %H:%M")
            author = f"  ·  {entry.author}" if entry.author else ""
            self.list.addItem(f"{verb}{entry.description}\n{when}{author}")
        if not entries:
            self.list.addItem("Nothing has been done to this sentence yet.")
