"""The chosen parsers' results for the sentence in hand, beside their agreement on the project."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QMenu, QPushButton

from tagstudio.analysis.contrast import disputed
from tagstudio.drawing import Ink, Target
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import contrasting
from tagstudio.operations.contrasting import VIEWS, Contender, Contrast, Survey
from tagstudio.operations.debugging import GOLD
from tagstudio.operations.gold import gold_of
from tagstudio.operations.output import counted
from tagstudio.operations.rendering import View
from tagstudio.plugin.discovery import parsers
from tagstudio.ui.asking import Asker
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.pages import Follower
from tagstudio.ui.painting import measure
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, column, named, row, side_by_side
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_AT_FIRST = {"syntax": ("joint", "arc-eager", "chunk"), "dependencies": ("dependencies", "induced")}
_BUTTONS = {"adopt": "Adopt", "survey": "Compare on all", "figure": "Figure…"}


class ContrastPage(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window, self._asked = window, object()
        self.contrast: Contrast | None = None
        self.survey: Survey | None = None
        self._chosen = {
            layer: [Contender(name) for name in names if name in parsers()]
            for layer, names in _AT_FIRST.items()
        }
        self.views, self.parsers = named(QComboBox(), "View"), QPushButton("Parsers")
        self.views.addItems(["Trees", "Derivations", "Dependencies"])
        self.menu = QMenu(self)
        self.parsers.setMenu(self.menu)
        self.summary, self.asker, self.surveyor = ElidedLabel(), Asker(), Asker()
        self.canvas, self.overview = named(Canvas(), "Parses"), named(Canvas(), "Agreement")
        self.overview.largest_fit = 1
        halves = side_by_side({self.canvas: 62, self.overview: 38})
        buttons = (
            command_button(window.commands[f"contrast {name}"], text, shows_key=False)
            for name, text in _BUTTONS.items()
        )
        choices = self.views, self.parsers, self.summary, self.asker, self.surveyor
        layout = column(row(*choices, *buttons, margin=5, spacing=8), halves, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.overview.hide()
        self.views.activated.connect(self.choose_view)
        self.menu.aboutToShow.connect(self._list_parsers)
        self.canvas.clicked.connect(self.canvas.select)
        self.canvas.double_clicked.connect(window.commands["contrast adopt"].trigger)
        self.overview.clicked.connect(self._go)
        self.desk.listed.connect(self._outdate)
        window.keys.listen(self.canvas, self.overview)
        self.setFocusProxy(self.canvas)

    @property
    def view(self) -> View:
        return VIEWS[self.views.currentIndex()]

    @property
    def chosen(self) -> list[Contender]:
        return self._chosen[self.view.layer]

    def _list_parsers(self) -> None:
        self.menu.clear()
        for each in contrasting.contenders(self.view):
            action = self.menu.addAction(str(each).replace("&", "&&"), partial(self.toggle, each))
            action.setCheckable(True)
            action.setChecked(each in self.chosen)

    def toggle(self, contender: Contender) -> None:
        (self.chosen.remove if contender in self.chosen else self.chosen.append)(contender)
        self.choose_view(self.views.currentIndex())

    def choose_view(self, number: int) -> None:
        self.views.setCurrentIndex(number % len(VIEWS))
        self._outdate()
        self.catch_up()
        self.canvas.setFocus()

    def _outdate(self) -> None:
        self.surveyor.forget()
        self.survey = None
        self.overview.hide()

    def refresh(self) -> None:
        if self.desk.view is None:
            return self._fail(TagStudioError("Import or type a sentence, and it is parsed here."))
        asked = gold_of(self.desk.view), tuple(self.chosen), self.view, self.desk.rules
        if asked != self._asked:
            self._asked, self.contrast = asked, None
            self.summary.setText("Parsing…")
            self.asker.ask(partial(contrasting.contrast_one, *asked), self._show, self._fail)
        return None

    def _fail(self, error: TagStudioError) -> None:
        self._asked, self.contrast = None, None
        self.summary.clear()
        self.canvas.show_message(str(error))

    def _show(self, contrast: Contrast) -> None:
        self.contrast, count = contrast, len(disputed(contrast.sides))
        key = "✓ as in gold, ✕ not" if GOLD.name in contrast.values else "marked ≠"
        self.summary.setText(f"{counted(count, 'difference')}: {key}" if count else "All agree.")
        self.canvas.show_scene(contrast.scene(measure))

    def step(self, by: int) -> None:
        if self.contrast:
            at = self._place()
            self.canvas.select(
                Target("part", (min(0, by) if at is None else at + by) % len(self.contrast.sides))
            )

    def _place(self) -> int | None:
        target = self.canvas.selection
        return (
            target.key if target and target.kind == "part" and isinstance(target.key, int) else None
        )

    def _picked(self) -> Contender:
        names, at = list(self.contrast.values) if self.contrast else [], self._place()
        for each, name in zip(self.chosen, contrasting.names_of(self.chosen), strict=True):
            if at is not None and names[at : at + 1] == [name]:
                return each
        raise TagStudioError("Choose a parser's result first: click its name, or press →.")

    def adopt(self) -> None:
        place, desk = self.chosen.index(self._picked()), self.desk
        name = contrasting.names_of(self.chosen)[place]
        assert self.contrast and desk.view, "a result was picked"
        layers = {self.view.layer: self.contrast.values[name]}
        if desk.change(partial(contrasting.adopt, desk.project, desk.view, layers, name)):
            self._window.show_tab(self.view)

    def propose(self) -> None:
        picked, notice = self._picked(), self._window.notice

        def done(count: int) -> None:
            self.desk.reload()
            notice.say(
                f"Stored proposals by {picked} for {counted(count, 'sentence')}.", Ink.SELECTION
            )

        work = partial(contrasting.propose_everywhere, self.desk.project.path, picked)
        self._window.transfers.parsing.run(Task(work, done, self.desk.refuse, "Parsing"))

    def run_survey(self) -> None:
        asked = self.desk.project.path, tuple(self.chosen), self.view
        self.surveyor.ask(
            partial(contrasting.survey_project, *asked), self._surveyed, self.desk.refuse
        )

    def _surveyed(self, survey: Survey) -> None:
        self.survey = survey
        self.overview.show()
        self.overview.show_scene(survey.scene(measure))

    def next_disputed(self, by: int) -> None:
        if self.survey is None:
            raise TagStudioError("Compare the parsers on all sentences first: press R.")
        targets, now = (
            [Target("part", each[1]) for each in self.survey.worst],
            self.overview.selection,
        )
        if targets:
            at = targets.index(now) + by if now in targets else min(0, by)
            self._go(targets[at % len(targets)])

    def _go(self, target: Target | None) -> None:
        if target and isinstance(target.key, int):
            self.overview.select(target)
            self.desk.go(target.key)

    def export(self, suffix: str) -> None:
        exhibit = None
        if suffix == ".csv" and self.survey:
            exhibit = Exhibit("Agreement of parsers", self.survey.scene, self.survey.matrix)
        elif self.contrast:
            exhibit = Exhibit("Parsers side by side", self.contrast.scene)
        ask_to_export(self, self.desk, exhibit, suffix, self._window.status.message.setText)
