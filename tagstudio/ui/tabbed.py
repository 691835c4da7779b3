"""A workspace with a tab for each of its pages, which is built when it is first shown."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from tagstudio.ui.pages import Page
from tagstudio.ui.parts import Builder
from tagstudio.ui.widgets import column, named

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Tabbed(QWidget):
    def __init__(self, name: str, pages: Mapping[str, Builder], window: MainWindow) -> None:
        super().__init__()
        self.tabs = named(QTabWidget(documentMode=True), f"{name} tabs")
        self._pages = {name: Page(partial(build, window)) for name, build in pages.items()}
        self.tabs.currentChanged.connect(lambda: self.setFocusProxy(self.tabs.currentWidget()))
        for title, page in self._pages.items():
            self.tabs.addTab(page, title.replace("&", "&&"))
        self.tabs.currentChanged.connect(lambda: window.desk.leaving.emit())
        self.tabs.currentChanged.connect(lambda: self.front.setFocus())
        self.setLayout(column(self.tabs))

    @property
    def name(self) -> str:
        return list(self._pages)[self.tabs.currentIndex()]

    @property
    def front(self) -> QWidget:
        return self.page(self.name)

    @property
    def scopes(self) -> list[str]:
        """The keys of the page in front come before the workspace's."""
        return [*getattr(self.front, "scopes", ()), self.name]

    def page(self, name: str) -> QWidget:
        return self._pages[name].content

    def choose(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._pages[name])

    def step(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
