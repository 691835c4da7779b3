"""The searches that a project keeps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton

from tagstudio.operations.results import SAVED, save_query, saved_query
from tagstudio.operations.searching import Query
from tagstudio.ui.desk import Desk
from tagstudio.ui.dialogs import ask_text


class SavedSearches(QToolButton):
    recalled = Signal(object)  # a Query

    def __init__(self, desk: Desk, query: Callable[[], Query]) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setText("Saved searches ▾")
        self.setStyleSheet("::menu-indicator { image: none; }")
        self.setAccessibleName("Saved searches")
        self._desk, self._query, self._name = desk, query, ""
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        menu, desk = self.menu(), self._desk
        menu.clear()
        with desk.attempt():
            names = desk.project.resource_names(SAVED)
            for name in names:
                menu.addAction(name.replace("&", "&&"), partial(self._recall, name))
            menu.addSeparator()
            menu.addAction("Save this search…", self.save)
            deleting = menu.addMenu("Delete")
            deleting.setEnabled(bool(names))
            for name in names:
                deleting.addAction(name.replace("&", "&&"), partial(self._delete, name))

    def save(self) -> None:
        def store(name: str) -> None:
            with self._desk.attempt():
                save_query(self._desk.project, name, self._query())
                self._name = name

        ask_text(self.window(), "Save the search", "Its name:", self._name, store)

    def _recall(self, name: str) -> None:
        with self._desk.attempt():
            self._name = name
            self.recalled.emit(saved_query(self._desk.project, name))

    def _delete(self, name: str) -> None:
        with self._desk.attempt():
            self._desk.project.delete_resource(SAVED, name)
