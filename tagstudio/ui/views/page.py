"""A page that shows one of some views: the parsers' for the sentence in hand, or an experiment."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox

from tagstudio.model.errors import TagStudioError
from tagstudio.operations import contrasting, tracing
from tagstudio.operations.gold import gold_of
from tagstudio.operations.parsing import model_for
from tagstudio.plugin import Action, Trace, ViewSpec
from tagstudio.ui.asking import Asker
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.pages import Follower
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.tools import command_button
from tagstudio.ui.views.form import Form
from tagstudio.ui.views.part import SCOPE
from tagstudio.ui.views.player import Player
from tagstudio.ui.widgets import ElidedLabel, column, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_BUTTONS = {"run": "Run", "adopt": "Adopt", "figure": "Figure…", "table": "CSV…"}


class ViewPage(Follower):
    scopes = (SCOPE,)
    player: Player
    chooser: QComboBox

    def __init__(self, specs: Sequence[ViewSpec], window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window, self._specs = window, specs
        self._traced: object = None  # what the trace shown, or awaited, is of
        self._project: object = None
        self.chooser, self.summary = named(QComboBox(), "View"), ElidedLabel()
        self.chooser.addItems([spec.title for spec in specs])
        self.forms = [Form(spec.fields) for spec in specs]
        self.asker, self.player = Asker(), Player(window)
        self._buttons = {
            name: command_button(window.commands[f"views {name}"], text, shows_key=False)
            for name, text in _BUTTONS.items()
        }
        run, *others = self._buttons.values()
        run.setAutoRaise(False)
        tools = row(self.chooser, run, self.summary, self.asker, *others, margin=5, spacing=8)
        tools.setStretchFactor(self.summary, 1)
        layout = column(*self.forms, self.player, spacing=0)
        layout.insertLayout(0 if specs[0].parser else len(specs), tools)
        layout.setStretchFactor(self.player, 1)
        self.setLayout(layout)
        self.chooser.setVisible(bool(specs[0].parser))
        run.setVisible(not specs[0].parser)
        for form in self.forms:
            form.edited.connect(self._remember)
            form.submitted.connect(window.commands["views run"].trigger)
            form.chosen.connect(self.catch_up)
        self.chooser.activated.connect(self.choose_number)
        self.player.acted.connect(self.run)
        self.setFocusProxy(self.player)

    @property
    def spec(self) -> ViewSpec:
        return self._specs[self.chooser.currentIndex()]

    @property
    def form(self) -> Form:
        return self.forms[self.chooser.currentIndex()]

    def choose(self, name: str) -> None:
        self.choose_number([spec.name for spec in self._specs].index(name))

    def choose_number(self, number: int) -> None:
        self.chooser.setCurrentIndex(number % len(self._specs))
        self._traced = None
        self.player.say("")
        self.player.setFocus()
        self.catch_up()

    def refresh(self) -> None:
        if not self.desk.is_open:
            return
        for spec, form in zip(self._specs, self.forms, strict=True):
            form.setVisible(spec is self.spec and bool(spec.fields))
            if self._project is not self.desk.project:
                form.fill(self.desk.project.setting(self._key(spec), {}))
        if self._project is not self.desk.project:
            self._project, self._traced = self.desk.project, None
            self.asker.forget()
            self._say(f"{self.spec.summary}\n\nFill in the form, and press Run (Ctrl+Enter).")
        if (self.spec.parser or self.spec.is_quick) and self._traced != self._subject():
            self.run()

    def _subject(self) -> object:
        view = self.desk.view if self.spec.parser else None
        return self.spec, self.form.texts, view and gold_of(view), self._model()

    def _model(self) -> str | None:
        own = self._window.corrector.model
        return model_for(self.spec.parser, own) if self.spec.parser else own

    def _key(self, spec: ViewSpec) -> str:
        return self.desk.project.draft_prefix("view") + spec.name

    def _remember(self) -> None:
        if self.desk.is_open and self._project is self.desk.project:
            with self.desk.attempt():
                self.desk.project.set_setting(self._key(self.spec), self.form.texts)

    def run(self, action: Action | None = None) -> None:
        view, self._traced = self.desk.view, self._subject()
        sentence = gold_of(view) if view else None
        asked = self.spec.name, sentence, self._model(), self.form.values
        work = partial(tracing.trace, *asked, action and action.state, self.desk.project.path)
        if self.player.trace is None:
            self._say(self.spec.summary)
        else:
            self.player.trace = None  # it stays in sight, but is no longer this sentence's
        self.summary.setText("Working…")
        self._buttons["adopt"].hide()
        self.asker.ask(work, partial(self._show, action is not None), lambda e: self._say(str(e)))

    def _say(self, message: str) -> None:
        self.summary.clear()
        self.player.say(message)
        for name in ("adopt", "figure", "table"):
            self._buttons[name].hide()

    def _show(self, keep_place: bool, trace: Trace) -> None:
        self.summary.setText(trace.summary)
        self._buttons["figure"].show()
        self._buttons["adopt"].setVisible(bool(self.spec.parser and trace.parse))
        self._buttons["table"].setVisible(bool(trace.table()))
        self.player.play(trace, keep_place)

    def stop(self) -> None:
        self.asker.worker.cancel()
        self.player.choose(None)

    def adopt(self) -> None:
        trace, view = self.player.trace, self.desk.view
        if not (trace and trace.parse and view and self.spec.parser):
            raise TagStudioError("There is no parse here to adopt.")
        layers, desk = trace.parse.layers, self.desk
        if desk.change(partial(contrasting.adopt, desk.project, view, layers, self.spec.parser)):
            self._window.bring_forward("Annotate")

    def export(self, suffix: str) -> None:
        player, exhibit = self.player, None
        if trace := player.trace:
            draw = partial(tracing.whole_scene, trace, player.step, player.chosen)
            exhibit = Exhibit(self.spec.title, draw, trace.table if trace.table() else None)
        ask_to_export(self, self.desk, exhibit, suffix, self._window.status.message.setText)
