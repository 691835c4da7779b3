"""The right-hand column of the Annotate workspace: alternatives above, panels below."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from tagstudio.ui.pages import Page
from tagstudio.ui.parts import SUPERTAGS, TAG_PANELS

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

# Panels are paper, on which Fusion's dark outline of a field cannot be seen.
_FIELDS = """
QLineEdit { border: 1px solid palette(mid); border-radius: 3px; padding: 2px; }
QLineEdit:focus { border-color: palette(link); }
"""


class Sidebar(QSplitter):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._window, parts = window, window.parts
        self._offers = {
            scope: Page(partial(build, window)) for scope, build in parts.alternatives.items()
        }
        self._panels = {name: Page(partial(build, window)) for name, build in parts.panels.items()}
        self._upper, self._lower = QStackedWidget(), QTabWidget(documentMode=True)
        for page in self._offers.values():
            self._upper.addWidget(page)
        for name, page in self._panels.items():
            self._lower.addTab(page, name)
        self._lower.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._lower.tabBar().setStyleSheet("QTabBar::tab { padding: 6px 5px; min-width: 0; }")
        self.setStyleSheet(_FIELDS)
        self.addWidget(self._upper)
        self.addWidget(self._lower)
        self.setSizes([7200, 2800])

    def alternatives(self, scope: str) -> QWidget:
        return self._offers[scope].content

    def panel(self, name: str) -> QWidget:
        return self._panels[name].content

    def show_panel(self, name: str, share: float = 0) -> QWidget:
        """Bring a panel forward, with at least that share of the column."""
        self.show()
        if self._lower.height() < (wanted := int(share * self.height())):
            self.setSizes([self.height() - wanted, wanted])
        self._lower.setCurrentWidget(self._panels[name])
        return self.panel(name)

    def visit(self, name: str) -> None:
        """Show a panel or, if it is in sight already, give it the keyboard."""
        if self._panels[name].isVisible():
            self.panel(name).setFocus()
        self.show_panel(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._window.annotate.setFocus()

    def hide_tag(self, is_hidden: bool) -> None:
        for index, name in enumerate(self._panels):
            self._lower.setTabVisible(index, not (is_hidden and name in TAG_PANELS))

    def offer(self, scopes: Sequence[str], has_supertags: bool) -> None:
        """Show the alternatives of the first scope that has any."""
        wanted = [*scopes, SUPERTAGS] if has_supertags else [s for s in scopes if s != SUPERTAGS]
        page = next((self._offers[scope] for scope in wanted if scope in self._offers), None)
        if page:
            self._upper.setCurrentWidget(page)
        self._upper.setVisible(page is not None)
