"""Widgets that cost nothing until they are seen."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tagstudio.ui.desk import Desk
from tagstudio.ui.widgets import column

_Widget = TypeVar("_Widget", bound=QWidget)


class Page(QWidget, Generic[_Widget]):
    """Holds a place for a widget, and builds it when it is first shown or asked for."""

    def __init__(self, build: Callable[[], _Widget]) -> None:
        super().__init__()
        self._build, self._layout = build, column()
        self.setLayout(self._layout)

    @cached_property
    def content(self) -> _Widget:
        content = self._build()
        self._layout.addWidget(content)
        self.setFocusProxy(content)
        return content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def hideEvent(self, event: QHideEvent) -> None:
        # Or its stack would claim this page's room while showing another.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


class Follower(QWidget):
    """A panel or workspace that keeps up with the desk, but only while it can be seen."""

    def __init__(self, desk: Desk, follows_selection: bool = False) -> None:
        super().__init__()
        self.desk = desk
        desk.shown.connect(self.catch_up)
        desk.noticed.connect(self._notice)
        if follows_selection:
            desk.selected.connect(self.catch_up)

    def refresh(self) -> None:
        """Show what is on the desk, which may be nothing."""
        raise NotImplementedError

    def _notice(self, is_touched: bool) -> None:
        if is_touched:
            self.catch_up()

    def catch_up(self) -> None:
        if self.isVisible():
            with self.desk.attempt():
                self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
