"""The Annotate workspace: supertags and arcs above, the other drawings below."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame, QStackedWidget, QWidget

from tagstudio.drawing import Target
from tagstudio.model.sentence import Layer
from tagstudio.operations.rendering import View
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.derivation_pane import DerivationPane
from tagstudio.ui.head_picker import HeadPicker
from tagstudio.ui.layer_tabs import LayerTabs
from tagstudio.ui.mending import MendingPane
from tagstudio.ui.parts import SUPERTAGS, Layout
from tagstudio.ui.sidebar import Sidebar
from tagstudio.ui.tools import Tools
from tagstudio.ui.widgets import column, holding, one_above_another, side_by_side

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_GRACE = 40  # ms for which a pin is not drawn, in case its repair can be drawn with it


class AnnotateWorkspace(QStackedWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.corrector, self.desk = window.corrector, window.desk
        self.canvas, self.tabs = DerivationPane(self.corrector, window.previews), LayerTabs(window)
        self.banner, self.picker = self.canvas.banner, HeadPicker(self)
        self.sidebar, self.mending = Sidebar(window), MendingPane(self.desk)
        self.tools = Tools(window, self.tabs)
        self.canvases = [self.canvas, *self.tabs.canvases.values()]
        self.arrangement: Layout | None = None  # None shows the TAG panes
        self._has_syntax, self._is_below, self._is_roomy = True, False, False
        self._lay_out()

        for canvas in self.canvases:
            canvas.clicked.connect(partial(self._click, canvas))
        self.tabs.currentChanged.connect(self.make_room)
        self.tabs.currentChanged.connect(lambda: self._halves.setSizes(self._shares))
        self.tabs.tabBarClicked.connect(self._enter_tab)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)
        self._soon = QTimer(self, singleShot=True, interval=0)  # lets the sentence be painted first
        self._soon.timeout.connect(self._rank)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE)
        self._grace.timeout.connect(partial(self._draw, same=True))
        for signal in (self.corrector.troubled, self.desk.selected, self.desk.leaving):
            signal.connect(self.catch_up)
        self.corrector.troubled.connect(self.canvas.renote)
        self.corrector.troubled.connect(self._soon.start)
        for ending in (self.picker.end, self.tools.close):
            self.desk.leaving.connect(ending)
        self.desk.shown.connect(self._show)
        self.desk.selected.connect(self._light)
        self.picker.toggled.connect(self._prompt)

    def _lay_out(self) -> None:
        self._halves = one_above_another({self.canvas: 50, self.tabs: 50})
        self._shares = [5000, 5000]  # as the user left them; the upper one often hides or shrinks
        self._halves.splitterMoved.connect(self._keep_shares)
        self._keyboard_mark = QFrame(self._halves.widget(0))
        self._keyboard_mark.setStyleSheet("background: palette(link)")
        main = holding(column(self._halves, self.banner, spacing=0))
        self._editing = side_by_side({main: 1000, self.sidebar: 290}, grows=main)
        self.addWidget(self._editing)
        self.addWidget(self.mending)
        self.setFocusProxy(self.canvas)

    @property
    def layers(self) -> set[Layer]:
        """The layers on screen."""
        return {"syntax", *self.tabs.layers} if self.canvas.is_wanted else self.tabs.layers

    @property
    def pane(self) -> str:
        """The scope of the drawing that last had the keyboard."""
        is_below = self._is_below or not (self.canvas.is_wanted and self._has_syntax)
        return self.tabs.view.title() if is_below else SUPERTAGS

    @property
    def scopes(self) -> list[str]:
        """The tool, layout and tab in use, the narrowest first."""
        layout = self.arrangement
        in_layout = layout.name if layout and self.tabs.view is layout.view else ""
        return [scope for scope in (self.tools.name, in_layout, self.pane) if scope]

    def enter(self, view: View | None) -> None:
        """Give the keyboard to a tab, or with None to the supertags."""
        if view or self._is_roomy:
            self.tabs.choose(view or View.TREE)
        self._is_below = view is not None
        (self.tabs.front if view else self.canvas).setFocus()
        self._offer()

    def swap_pane(self) -> None:
        self.enter(None if self._is_below and not self.arrangement else self.tabs.view)

    def arrange(self, layout: Layout | None) -> None:
        """Hide the TAG panes, or with None bring them back."""
        self.desk.leaving.emit()
        self.arrangement = layout
        self.tabs.offer(View.DERIVATION, layout is None)
        self.sidebar.hide_tag(layout is not None)
        self.make_room()
        self.enter(layout.view if layout else None)
        self._show(same=False)

    def make_room(self) -> None:
        """Hide the upper drawing for a layout, and the sidebar too for a tab that needs room."""
        if (is_roomy := self.tabs.front.is_roomy) != self._is_roomy:
            self._is_roomy = is_roomy
            self.sidebar.setVisible(not is_roomy)
        is_wanted = not (self.arrangement or is_roomy)
        if is_wanted != self.canvas.is_wanted:
            self.canvas.is_wanted, had_focus = is_wanted, self.canvas.hasFocus()
            if had_focus:
                self.tabs.front.setFocus()
            self.canvas.setVisible(is_wanted)
            self.canvas.show_sentence(same=False)
            self._soon.start()
        self._offer()

    def _keep_shares(self) -> None:
        if self._has_syntax:
            self._shares = [10 * size for size in self._halves.sizes()]

    def _enter_tab(self, index: int) -> None:
        if index >= 0:
            self.tabs.setCurrentIndex(index)
            self.enter(self.tabs.view)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and (new is self.canvas or self.tabs.currentWidget().isAncestorOf(new)):
            # A tab that awaits a parse has the keyboard only for want of the upper drawing.
            if self._has_syntax or self.tabs.view.layer != "syntax":
                self._is_below = new is not self.canvas
            self._offer()

    def _offer(self) -> None:
        has_both = self._has_syntax and self.canvas.is_wanted
        self.sidebar.offer(self.scopes, has_both)
        # The same letters do different things in the two halves, so a bar marks the one in use.
        if self._keyboard_mark.parent() is not (half := self._halves.widget(self._is_below)):
            self._keyboard_mark.setParent(half)
        self._keyboard_mark.setGeometry(0, 0, 3, self.screen().virtualSize().height())
        self._keyboard_mark.setVisible(has_both)
        self._keyboard_mark.raise_()
        if self.currentWidget() is self._editing:
            self.setFocusProxy(self.canvas if self.pane == SUPERTAGS else self.tabs.currentWidget())

    def _show(self, same: bool) -> None:
        self.picker.end()
        self.tools.close()
        if same and self.corrector.is_repairing and self.pane == SUPERTAGS:
            self._grace.start()
        else:
            self._draw(same)

    def catch_up(self) -> None:
        """Draw an edit that is waiting for its repair."""
        if self._grace.isActive():
            self._draw(same=True)

    def _draw(self, same: bool) -> None:
        view = self.desk.view
        self._grace.stop()
        is_broken = bool(view and view.problem)
        page = self.mending if is_broken else self._editing
        if page is not self.currentWidget():
            focused = QApplication.focusWidget()
            self.setCurrentWidget(page)
            self.setFocusProxy(self.mending)
            self._offer()
            if focused and self.isAncestorOf(focused):
                self.setFocus()
        if is_broken:
            self.mending.load()
            return
        had_syntax, self._has_syntax = self._has_syntax, self.desk.sentence.syntax is not None
        self.canvas.show_sentence(same)
        if self._has_syntax and not had_syntax:
            self._halves.setSizes(self._shares)  # without syntax, only a line of words is drawn
            if self.pane == SUPERTAGS and self.tabs.front.canvas.hasFocus():
                self.canvas.setFocus()
        self.tabs.show_sentence(same)
        self.make_room()
        self._soon.start()

    def _rank(self) -> None:
        if not self._is_roomy:
            self.corrector.rank()

    def _prompt(self, is_picking: bool) -> None:
        self.desk.is_held = is_picking
        if is_picking:
            self.tools.prompt.say(self.picker.prompt)
        else:
            self.tools.prompt.hide()
            self.canvas.renote()

    def _click(self, canvas: Canvas, target: Target | None) -> None:
        if self.picker.canvas and target and target.token:
            self.picker.pick(target.token)
        else:
            self.picker.end()
            (self.desk.select if canvas is self.canvas else self.tabs.front.click)(target)

    def _light(self) -> None:
        self.tools.close()
        self.canvas.select(self.desk.selection)
        self.tabs.front.show_selection()
