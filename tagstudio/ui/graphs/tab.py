"""The Graph tab, which puts the editor's views and panels together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QTabWidget, QToolButton, QWidget

from tagstudio.amr.checks import problems_of
from tagstudio.drawing import Target
from tagstudio.operations.rendering import View
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.graphs.canvases import WordLine
from tagstudio.ui.graphs.choices import Choices
from tagstudio.ui.graphs.command_line import CommandLine
from tagstudio.ui.graphs.comparing import Comparing
from tagstudio.ui.graphs.drawings import Drawings
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.graphs.footers import FOOTERS
from tagstudio.ui.graphs.jobs import Jobs
from tagstudio.ui.graphs.moves import Moves
from tagstudio.ui.graphs.pointing import Pointing
from tagstudio.ui.graphs.problems import Problems
from tagstudio.ui.graphs.similar import Similar
from tagstudio.ui.graphs.steering import Steering
from tagstudio.ui.graphs.text_pane import TextPane
from tagstudio.ui.layer_tabs import NO_SENTENCE, LayerTab
from tagstudio.ui.widgets import column, holding, one_above_another, row, side_by_side

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ADVICE = "No graph yet.\n\nPress D for the parser's draft, or N to begin with the top node."
_BUTTONS = {
    "graph draft": "Draft",
    "graph tidy": "Tidy",
    "graph overlay": "Overlay",
    "graph names": "Fold names",
    "graph side": "Text",
    "graph features": "Features",
}
_DEFAULTS = {
    "graph names": True,
    "graph side": True,
    "graph features": False,
    "graph syntax": False,
}


class GraphTab(LayerTab):
    def __init__(self, window: MainWindow) -> None:
        self.editor = editor = Editor(window.desk, window)
        self.drawings = drawings = Drawings(editor)
        window.annotate.tabs.canvases[View.GRAPH] = drawings.picture
        super().__init__(window, View.GRAPH)
        self._window, self.adviser, self.moves = window, Adviser(editor), Moves(editor)
        self.words, self.comparing = WordLine(editor), Comparing(editor, self.adviser)
        self.text = TextPane(editor, self.adviser, self)
        self.command_line = CommandLine(editor, self.adviser, window.preferences, self)
        self.choices, self.problems = Choices(editor, self.adviser), Problems(editor)
        self.similar, self.panels = Similar(editor), QTabWidget(documentMode=True)
        self.pointing, self.steering = Pointing(window, self), Steering(window, self)
        self.jobs = Jobs(window, self.adviser)
        self._footers = [build(window) for build in FOOTERS]
        self._sentence: str | None = None
        self._lay_out()
        self._connect()
        for name, default in _DEFAULTS.items():
            window.commands[name].setChecked(window.preferences.get(name, default))
        self._arrange()

    def _lay_out(self) -> None:
        self.panels.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for panel in (self.choices, self.problems, self.similar):
            self.panels.addTab(panel, type(panel).__name__)
        self._side = one_above_another({self.text: 55, self.panels: 45})
        picture = holding(column(self.comparing, self.drawings.picture, spacing=0))
        sizes: dict[QWidget, int] = {picture: 64, self.drawings.features: 38, self._side: 36}
        buttons = [self._button(name, text) for name, text in _BUTTONS.items()]
        self.body.addWidget(self.words)
        self.body.addWidget(_rule())
        self.body.addWidget(side_by_side(sizes), 1)
        self.body.addWidget(_rule())
        self.body.addLayout(row(self.command_line, *buttons, margin=3, spacing=2))
        for footer in self._footers:
            self.body.addWidget(footer)

    def _button(self, name: str, text: str) -> QToolButton:
        action, button = self._window.commands[name], QToolButton(autoRaise=True)
        action.setIconText(text)
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _connect(self) -> None:
        adviser, drawings = self.adviser, self.drawings
        self._window.keys.listen(self.words, drawings.picture, drawings.features)
        for field in (self.command_line, self.text.field):
            field.left.connect(self.return_to_drawing)
        for panel in (self.choices, self.problems, self.similar):
            panel.rows.left.connect(self.return_to_drawing)
        self.command_line.paged.connect(self._window.sentences.step)
        self.text.drafted.connect(self._window.annotate.tabs.mark_drafts)
        self.text.drafted.connect(self._check)
        self.problems.error_wanted.connect(self.text.show_error)
        self.problems.frames_wanted.connect(self._window.commands["graph frames"].trigger)
        self.comparing.switched.connect(drawings.forget)
        self.comparing.switched.connect(self.redraw)
        self.comparing.paired.connect(self.redraw)
        adviser.read.connect(self.redraw)
        adviser.ranked.connect(self.choices.refresh)
        adviser.consulted.connect(lambda: self.similar.refresh(adviser.examples))
        adviser.consulted.connect(self.redraw)
        adviser.drafted.connect(self.steering.show_draft)

    def toggle(self, name: str) -> None:
        """Remember and apply one of the checkable commands."""
        self._window.preferences.set(name, self._window.commands[name].isChecked())
        self._arrange()
        if name == "graph syntax":
            self._window.annotate.make_room()
        self.drawings.forget()
        self.redraw()

    def _arrange(self) -> None:
        is_on = {name: self._window.commands[name].isChecked() for name in _DEFAULTS}
        self.drawings.folds_names, self.is_roomy = is_on["graph names"], not is_on["graph syntax"]
        self.drawings.features.setVisible(is_on["graph features"])
        self._side.setVisible(is_on["graph side"])
        self.words.setVisible(self.is_roomy)

    def enter(self, widget: QWidget) -> None:
        """Give the keyboard to the text or a panel, bringing it into view."""
        if self._side.isHidden():
            self._window.commands["graph side"].trigger()
        if self.panels.indexOf(widget) >= 0:
            self.panels.setCurrentWidget(widget)
        widget.setFocus()

    def return_to_drawing(self) -> None:
        self.drawings.picture.setFocus()

    def show_sentence(self, same: bool) -> None:
        view = self.desk.view
        same = same and bool(view and view.id == self._sentence)
        self._sentence = view.id if view else None
        self.adviser.follow(same)
        if not same:
            self.drawings.forget()
            self.drawings.folded.clear()
            self.comparing.hide()
            self.similar.refresh(None if view else [])
        self.words.draw()
        self.editor.follow(self.adviser.reading.guessed, same)
        self.text.load(same)
        self.redraw()
        for footer in self._footers:
            footer.show_graph(self.editor.graph)

    def redraw(self) -> None:
        editor, drawings, view = self.editor, self.drawings, self.desk.view
        if (view.id if view else None) != self._sentence:
            return  # an answer has come while another tab is in front
        editor.follow(self.adviser.reading.guessed, same=True)
        is_drafting = view and view.id in self.adviser.drafting
        drawings.advice = "Drafting a graph…" if is_drafting else _ADVICE if view else NO_SENTENCE
        drawings.overlay = self.comparing.overlay()
        self._check()
        drawings.draw()
        example = f"{editor.graph.top} :ARG0 boy" if editor.graph else "top want-01"
        self.command_line.setPlaceholderText(f"Type a command (:), such as  {example}")
        self.show_selection()

    def _check(self) -> None:
        graph, lexicon = self.editor.graph, self.adviser.lexicon
        found = problems_of(graph, lexicon.frames, lexicon.usual_roles) if graph else []
        self.drawings.marks = {problem.part: "problem" for problem in found}
        self.text.show_problems(found)
        self.problems.refresh(found, self.text.error, bool(lexicon.frames))
        count = len(self.problems.found)
        self.panels.setTabText(1, f"Problems ({count})" if count else "Problems")

    def show_selection(self) -> None:
        part = None if self.editor.tokens else self.editor.part
        self.words.select(self.desk.selection if part is None else self._words_of(part))
        self.drawings.show_selection()
        self.text.show_selection()
        self.adviser.rank()
        self.choices.refresh()

    def _words_of(self, part: str | int) -> Target | None:
        """A node lights the words of its name too."""
        boxes = self.drawings.arrangement.boxes if self.drawings.arrangement else ()
        names = (
            box.name[1] for box in boxes if box.name and part in (box.target.key, box.name[1].key)
        )
        target = self.editor.targets[part]
        return target._replace(tokens=[*target.tokens, *(t for name in names for t in name.tokens)])

    def objection(self) -> str | None:
        graph = self.editor.graph
        if self.text.has_draft:
            return "The graph has a draft. Finish or discard it first."
        if graph and len(graph.roots) > 1:
            return (
                f"{graph.roots[1]} is disconnected. Attach or delete it, or flag the graph with F."
            )
        return None


def _rule() -> QWidget:
    rule = QWidget(autoFillBackground=True)
    rule.setBackgroundRole(QPalette.ColorRole.Mid)
    rule.setFixedHeight(1)
    return rule
