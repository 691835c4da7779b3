"""The Annotate workspace: supertags and arcs above, the other drawings below."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget, QWidget

from tagstudio.drawing import Ink, Notes, Target, supertags_scene, words_scene
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.sentence import Layer
from tagstudio.model.syntax import PinConflict
from tagstudio.operations import correcting
from tagstudio.operations.rendering import View
from tagstudio.tag.edits import fault
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.head_picker import HeadPicker
from tagstudio.ui.layer_tabs import LayerTabs
from tagstudio.ui.mending import MendingPane
from tagstudio.ui.painting import measure
from tagstudio.ui.parts import SUPERTAGS, Layout
from tagstudio.ui.sidebar import Sidebar
from tagstudio.ui.widgets import Banner, Choice, column, holding

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_WORDS_AT_MOST, _UNLIMITED = 170, 16_777_215  # heights of the upper drawing
_SCROLL_BARS = 16


class AnnotateWorkspace(QStackedWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.corrector = corrector = window.corrector
        self.desk = window.desk
        self.canvas, self.tabs = Canvas(), LayerTabs(window)
        self.canvas.setAccessibleName("Supertags and arcs")
        self.banner, self.picker = Banner(), HeadPicker(self)
        self.sidebar, self.mending = Sidebar(window), MendingPane(self.desk)
        self.canvases = [self.canvas, *self.tabs.canvases.values()]
        self.arrangement: Layout | None = None  # None shows the TAG panes
        self._notes, self._has_syntax, self._is_below = Notes(), True, False
        self._lay_out()

        for canvas in self.canvases:
            canvas.clicked.connect(partial(self._click, canvas))
        self.tabs.currentChanged.connect(self._offer)
        self.tabs.tabBarClicked.connect(self._enter_tab)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)
        self._soon = QTimer(self, singleShot=True, interval=0)  # lets the sentence be painted first
        self._soon.timeout.connect(corrector.rank)
        self.desk.leaving.connect(self.picker.end)
        self.desk.shown.connect(self._show)
        self.desk.selected.connect(self._light)
        corrector.ranked.connect(self._annotate)
        corrector.troubled.connect(self._annotate)
        self.picker.toggled.connect(self._prompt)

    def _lay_out(self) -> None:
        self._halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._halves.addWidget(self.canvas)
        self._halves.addWidget(self.tabs)
        self._halves.setSizes([5000, 5000])
        self._editing = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._editing.addWidget(holding(column(self._halves, self.banner, spacing=0)))
        self._editing.addWidget(self.sidebar)
        self._editing.setStretchFactor(0, 1)
        self._editing.setSizes([1000, 290])
        self._split = self._halves.saveState()
        self.addWidget(self._editing)
        self.addWidget(self.mending)
        self.setFocusProxy(self.canvas)

    @property
    def layers(self) -> set[Layer]:
        """The layers on screen."""
        return {"syntax", *self.tabs.layers}

    @property
    def is_on_dependencies(self) -> bool:
        """Whether keys that could mean the derivation or the dependencies mean the latter."""
        return self.pane == View.DEPENDENCIES.title() or not self.desk.derivation

    @property
    def pane(self) -> str:
        """The scope of the drawing that last had the keyboard."""
        is_below = self._is_below or self.arrangement or not self._has_syntax
        return self.tabs.view.title() if is_below else SUPERTAGS

    @property
    def scopes(self) -> list[str]:
        """The tab and layout in use. A layout's scope is within its tab's."""
        if self.arrangement and self.tabs.view is self.arrangement.view:
            return [self.arrangement.name, self.pane]
        return [self.pane]

    def enter(self, view: View | None) -> None:
        """Give the keyboard to a tab, or with None to the supertags."""
        if view:
            self.tabs.choose(view)
        self._is_below = view is not None
        (self.tabs.front if view else self.canvas).setFocus()
        self._offer()

    def swap_pane(self) -> None:
        self.enter(None if self._is_below and not self.arrangement else self.tabs.view)

    def arrange(self, layout: Layout | None) -> None:
        """Hide the TAG panes, or with None bring them back."""
        self.picker.end()
        self.arrangement = layout
        self.canvas.setVisible(layout is None)
        self.tabs.offer(View.DERIVATION, layout is None)
        self.enter(layout.view if layout else None)
        self._show(same=False)

    def _enter_tab(self, index: int) -> None:
        if index >= 0:
            self.tabs.setCurrentIndex(index)
            self.enter(self.tabs.view)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and (new is self.canvas or self.tabs.isAncestorOf(new)):
            self._is_below = new is not self.canvas
            self._offer()

    def _offer(self) -> None:
        self.sidebar.offer(self.scopes, self._has_syntax and not self.arrangement)
        if self.currentWidget() is self._editing:
            self.setFocusProxy(self.canvas if self.pane == SUPERTAGS else self.tabs.currentWidget())

    def _show(self, same: bool) -> None:
        view = self.desk.view
        self.picker.end()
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
        self._make_room(self.desk.sentence.syntax is not None)
        self.canvas.select(self.desk.selection, reveal=False)
        self.canvas.can_attach = self.desk.derivation is not None
        self._draw(self._mark_up(), same)
        self.tabs.show_sentence(same)
        self._offer()
        self._soon.start()

    def _make_room(self, has_syntax: bool) -> None:
        """Without syntax, the upper drawing is only words, and has no alternatives."""
        if has_syntax == self._has_syntax:
            return
        if not has_syntax and self.isVisible():
            self._split = self._halves.saveState()
        self._has_syntax = has_syntax
        if has_syntax:
            self.canvas.setMinimumHeight(0)
            self.canvas.setMaximumHeight(_UNLIMITED)
            self._halves.restoreState(self._split)

    def _annotate(self) -> None:
        notes = self._mark_up()
        if notes != self._notes and not self.picker.canvas:
            self._draw(notes, same=True)

    def _draw(self, notes: Notes, same: bool) -> None:
        desk, self._notes = self.desk, notes
        if self.arrangement:
            return
        if desk.derivation:
            self.canvas.show_scene(supertags_scene(desk.derivation, measure, notes), same)
        elif desk.sentence.words:
            scene = words_scene(desk.sentence.words, measure, self.width() - _SCROLL_BARS)
            self.canvas.setFixedHeight(min(_WORDS_AT_MOST, int(scene.bounds.height) + _SCROLL_BARS))
            self.canvas.show_scene(scene, same)
        elif desk.view:
            self.canvas.show_message("This record has no words. Press ↓ for the next sentence.")
        else:
            self.canvas.show_message("This project is empty. Import a file, or drop one here.")

    def _mark_up(self) -> Notes:
        """Say what is wrong in the banner, and return what to mark on the words."""
        desk, corrector, syntax = self.desk, self.corrector, self.desk.sentence.syntax
        if not (desk.view and desk.derivation and syntax):
            self.banner.hide()
            return Notes()
        is_stuck = syntax.unfinished and not corrector.is_repairing
        problems = self._explain(fault(desk.derivation) if is_stuck else None)
        pinned = [pin.token for pin in syntax.pins]
        doubts: list[float | None] = []
        if corrector.ranking and correcting.is_guess(desk.view):
            doubts += correcting.probabilities(desk.derivation, corrector.ranking)
            for token in pinned:
                doubts[token - 1] = None
        return Notes(doubts, pinned, corrector.changed, problems)

    def _explain(self, invalid: InvalidDerivation | None) -> list[int]:
        corrector, trouble, words = self.corrector, self.corrector.trouble, self.desk.sentence.words
        if self.picker.canvas:
            return []
        if self.arrangement:  # it explains problems in its own terms
            self.banner.hide()
            return []
        if isinstance(trouble, PinConflict):
            tokens = [pin.token for pin in trouble.pins]
            releases: list[Choice] = [
                (f"Release “{words[token - 1][:20]}”", partial(self.release, token))
                for token in tokens[:3]
            ]
            self.banner.say(f"{trouble} The last valid tree is kept.", choices=releases)
            return tokens
        if invalid is None:
            self.banner.hide()
            return []
        repair = ("Repair", partial(corrector.correct, correcting.ask_for_repair))
        self.banner.say(
            f"Unfinished. {invalid} {trouble or ''}", choices=[] if trouble else [repair]
        )
        return [invalid.token]

    def release(self, token: int) -> None:
        self.corrector.correct(lambda view, rules: correcting.release_pin(view, token, rules))

    def _prompt(self, is_picking: bool) -> None:
        self.desk.is_held = is_picking
        if is_picking:
            prompt = "Type the new head's letter, or click it. 0 is the root; Esc cancels."
            self.banner.say(prompt, Ink.SELECTION)
        else:
            self._mark_up()

    def _click(self, canvas: Canvas, target: Target | None) -> None:
        if self.picker.canvas and target and target.token:
            self.picker.pick(target.token)
        else:
            self.picker.end()
            (self.desk.select if canvas is self.canvas else self.tabs.front.click)(target)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.desk.sentence.words and not self.desk.derivation:
            self._draw(self._notes, same=False)  # the words wrap anew

    def _light(self) -> None:
        self.canvas.select(self.desk.selection)
        self.tabs.front.show_selection()
