"""The Agreement tab: scores for each pair of annotators, and where they differ most."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from tagstudio.drawing import Sketch
from tagstudio.model.errors import EditRefused
from tagstudio.operations.comparing import DISCORD_HEADING, Agreement, Discord, compare_annotators
from tagstudio.ui.annotators.grid import Grid
from tagstudio.ui.annotators.overlays import Overlays
from tagstudio.ui.annotators.survey import Survey
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.pages import Follower
from tagstudio.ui.painting import measure
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, column, one_above_another, row

if TYPE_CHECKING:
    from tagstudio.ui.annotators.adjudication import AdjudicationTab
    from tagstudio.ui.window import MainWindow

_ADVICE = "Give two annotators some of the same sentences: Review ▸ Annotators ▸ Assign sentences."


class AgreementTab(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window = window
        self.agreement: Agreement | None = None
        self._listed: list[Discord] = []
        self.everybody = QCheckBox("With imports, parsers and adjudications")
        self.accepted, self.summary = QCheckBox("Accepted work only"), ElidedLabel()
        self.pairs = Grid("Agreement of each pair", stretched=[0])
        self.sentences = Grid("Least agreed sentences", stretched=[len(DISCORD_HEADING) - 1])
        self.canvas, self.survey = Overlays(self.desk), Survey(self, self.desk, self._question)
        self._lay_out()
        self.survey.answered.connect(self._show)
        self.survey.refused.connect(lambda why: self._show_message(f"{why}\n{_ADVICE}"))
        self.survey.waiting.connect(lambda: self._show_message("Comparing the annotators…"))
        for box in (self.everybody, self.accepted):
            box.toggled.connect(self.survey.restart)
        self.pairs.chosen.connect(lambda: self._list(visit=True))
        self.sentences.chosen.connect(self._visit)
        self.sentences.doubleClicked.connect(window.commands["agreement open"].trigger)
        ticks = QTimer(self, interval=300)
        ticks.timeout.connect(self._show_progress)
        ticks.start()
        window.keys.listen(self.pairs, self.sentences, self.canvas)
        self.setFocusProxy(self.canvas)

    def _lay_out(self) -> None:
        commands = self._window.commands
        self._tools = [
            command_button(commands[f"agreement {name}"], text)
            for name, text in (("open", "Adjudicate"), ("table", "CSV…"))
        ]
        top = row(self.summary, self.everybody, self.accepted, *self._tools, margin=5, spacing=10)
        halves = one_above_another({self.sentences: 38, self.canvas: 62})
        layout = column(top, self.pairs, halves, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _question(self) -> Callable[..., Agreement]:
        return partial(
            compare_annotators,
            everybody=self.everybody.isChecked(),
            accepted_only=self.accepted.isChecked(),
        )

    def _show_progress(self) -> None:
        done, total = self.survey.worker.progress
        if self.agreement is None and self.survey.worker.current and total:
            self.canvas.show_message(f"Comparing the annotators… {done / total:.0%}")

    def _show_message(self, message: str) -> None:
        self.agreement, self._listed = None, []
        for part in (self.pairs, self.sentences, *self._tools):
            part.hide()
        self.summary.clear()
        self.canvas.say(message)

    def _show(self, agreement: Agreement) -> None:
        if agreement == self.agreement:
            return
        is_first, self.agreement = self.agreement is None, agreement
        heading, *rows = agreement.records()
        self.pairs.fill(heading, rows, max(0, self.pairs.current))
        self.pairs.fit_height(6)
        for part in (self.pairs, self.sentences, *self._tools):
            part.show()
        self._list(visit=is_first)

    def _list(self, visit: bool) -> None:
        assert self.agreement, "there are rows only with an agreement"
        rows = self.agreement.rows()
        pair = rows[self.pairs.current][1] if rows else None
        self._listed = [d for d in self.agreement.discords if pair in (None, d.pair) or not d.layer]
        self.sentences.fill(DISCORD_HEADING, [each.cells() for each in self._listed])
        count = len({each.number for each in self._listed})
        self.summary.setText(f" Sentences that differ: {count:,}")
        if visit:
            self._visit()
        self.catch_up()

    @property
    def _discord(self) -> Discord | None:
        return self._listed[self.sentences.current] if self._listed else None

    def _visit(self) -> None:
        if (discord := self._discord) and self.isVisible():
            self.desk.go(discord.number)

    def refresh(self) -> None:
        """Overlay the sentence on the desk, wherever it was chosen."""
        if self.agreement is None or self.desk.view is None:
            return
        number = self.desk.view.number
        rows = [row for row, each in enumerate(self._listed) if each.number == number]
        if not rows:
            where = f"sentence {number:,}" if self._listed else "any sentence"
            self.canvas.say(f"There is no disagreement on {where}.")
        elif self.sentences.current not in rows:
            self.sentences.selectRow(rows[0])
        elif discord := self._discord:
            self.canvas.lay_over(discord.layer, discord.pair)

    def adjudicate(self) -> None:
        if not (discord := self._discord):
            raise EditRefused("There is no disagreement here to adjudicate.")
        self._visit()
        tab = cast("AdjudicationTab", self._window.page("Adjudication"))
        tab.choose(discord.layer, discord.pair)
        self._window.bring_forward("Adjudication")

    def export(self, suffix: str) -> None:
        """Export the scores as CSV, or the sentence's overlay as a figure."""
        scene, agreement = self.canvas.drawing or Sketch(measure).scene(), self.agreement
        exhibit = Exhibit("Agreement", lambda _: scene, agreement.records) if agreement else None
        ask_to_export(self, self.desk, exhibit, suffix, self._window.status.message.setText)
