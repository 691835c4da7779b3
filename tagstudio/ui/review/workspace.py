"""The Review workspace: a tab for each part's `reviews`, built when it is first shown."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from tagstudio.ui.pages import Page
from tagstudio.ui.widgets import column, named

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class ReviewWorkspace(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.tabs = named(QTabWidget(documentMode=True), "Review tabs")
        self._pages = {
            name: Page(partial(build, window)) for name, build in window.parts.reviews.items()
        }
        self.tabs.currentChanged.connect(lambda: self.setFocusProxy(self.tabs.currentWidget()))
        for name, page in self._pages.items():
            self.tabs.addTab(page, name)
        self.tabs.currentChanged.connect(lambda: window.desk.leaving.emit())
        self.tabs.currentChanged.connect(lambda: self.tab(self.scopes[0]).setFocus())
        self.setLayout(column(self.tabs))

    @property
    def scopes(self) -> list[str]:
        """The tab in front, whose keys come before the workspace's."""
        return [self.tabs.tabText(self.tabs.currentIndex())]

    def tab(self, name: str) -> QWidget:
        return self._pages[name].content

    def visit(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._pages[name])
        self.tab(name).setFocus()

    def step(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % max(1, self.tabs.count()))


def review_tab(window: MainWindow, name: str) -> QWidget:
    workspace = window.workspace("Review")
    assert isinstance(workspace, ReviewWorkspace)
    return workspace.tab(name)
