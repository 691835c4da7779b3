"""The panel that says why the parser did not choose a supertag, an arc or the gold analysis."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea

from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations import consulting, suggesting
from tagstudio.tag.odds import Explanation
from tagstudio.tag.wording import describe_pin
from tagstudio.ui.pages import Follower
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import column, holding, label, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ADVICE = "Point at an alternative above, or ask about any supertag, any arc or the gold analysis."
_VERDICTS = {
    "chosen": "It is the parser's choice",
    "missing": "Missing from the grammar",
    "pruned": "Pruned",
    "incompatible": "Incompatible",
    "outscored": "Outscored",
}
_ARC_PROMPT = "Why not attach it to…? Type the head's letter, or click it. Esc cancels."
_NAMED, _LOSSES = 3, 12  # words that an explanation names itself, and that are listed below it


class Why(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self._window, self._corrector = window, window.corrector
        self.explanation: Explanation | None = None
        self.question, self.verdict = label(muted=True, wrap=True), label(wrap=True, scale=1.05)
        self.message, self.losses = label(wrap=True), label(muted=True, wrap=True)
        self.field = named(QLineEdit(placeholderText="Why not this supertag?"), "Why not")
        self.field.setToolTip("Type a supertag, or search for one: passive, NP1 PP.")
        self._lay_out()
        self.field.returnPressed.connect(self._ask_about_typed)
        window.previews.pointed.connect(self._follow_pointer)

    def _lay_out(self) -> None:
        commands = self._window.commands
        buttons = [
            command_button(commands[f"why {name.lower()}"], name, shows_key=False)
            for name in ("Arc", "Gold")
        ]
        texts = (self.question, self.verdict, self.message, self.losses)
        for text in texts:
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            text.setMinimumWidth(1)
        answer = column(*texts, None, spacing=3)
        answer.setContentsMargins(10, 0, 6, 6)
        scrolling = named(QScrollArea(widgetResizable=True), "Explanation")
        scrolling.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolling.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolling.setBackgroundRole(self.palette().ColorRole.Base)
        scrolling.setWidget(holding(answer))
        self.setLayout(column(row(self.field, *buttons, margin=6, spacing=2), scrolling, spacing=0))
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.field)

    def refresh(self) -> None:
        self._say("", "", _ADVICE)

    def hideEvent(self, event: QHideEvent) -> None:
        self._corrector.drop("why")
        self._window.annotate.canvas.concern(())

    def ask(self) -> None:
        """Explain what is being previewed, or else wait for a supertag to be typed."""
        if self._window.previews.pin:
            self._follow_pointer()
        elif self.desk.token:
            self.field.setFocus()
            self.field.selectAll()
        else:
            self.ask_about_gold()

    def ask_about_arc(self) -> None:
        annotate, count = self._window.annotate, len(self._window.editing.derivation().entries)
        token = self.desk.selected_token()

        def ask(head: int) -> None:
            self._ask_about(Pin(token, head=head))

        annotate.picker.begin(annotate.canvas, token, count, ask, _ARC_PROMPT)

    def ask_about_gold(self) -> None:
        gold = consulting.gold_of(self.desk.view) if self.desk.view else None
        if gold is None:
            raise EditRefused("This sentence has no imported or accepted tree to serve as gold.")
        work = partial(consulting.why_not_gold, gold, self.desk.rules)
        self._run("the gold analysis", work, partial(self._explain, "the gold analysis"))

    def _follow_pointer(self) -> None:
        if self.isVisible() and (pin := self._window.previews.pin):
            self._ask_about(pin)

    def _ask_about(self, pin: Pin) -> None:
        named = describe_pin(pin, self.desk.sentence.words)
        work = partial(suggesting.why_not, self._syntax(), [pin])
        self._run(named, work, partial(self._explain, named))

    def _ask_about_typed(self) -> None:
        def explain(token: int, found: tuple[Supertag, Explanation]) -> None:
            self._explain(describe_pin(Pin(token, found[0]), self.desk.sentence.words), found[1])

        with self.desk.attempt():
            if text := self.field.text().strip():
                token, syntax, rules = self.desk.selected_token(), self._syntax(), self.desk.rules
                work = partial(consulting.why_not_supertag, syntax, token, text, rules)
                self._run(text, work, partial(explain, token))

    def _syntax(self) -> Syntax:
        self._window.editing.derivation()
        assert self._corrector.syntax, "there is a derivation"
        return self._corrector.syntax

    def _run(self, named: str, work: Callable[[], Any], done: Callable[[Any], None]) -> None:
        def failed(error: TagStudioError) -> None:
            self._say(named, "", str(error))

        if self.explanation is None:
            self._say(named, "", "Asking the parser…")
        self._corrector.ask("why", work, done, failed)

    def _explain(self, named: str, explanation: Explanation) -> None:
        words = self.desk.sentence.words
        losses = [f"{words[n - 1]} {-loss:+.1f}" for n, loss in explanation.losses[:_LOSSES]]
        shares = f"Log-probability by word: {', '.join(losses)}" if len(losses) > _NAMED else ""
        self._say(named, _VERDICTS[explanation.verdict], explanation.message, shares)
        self.explanation = explanation
        if explanation.verdict != "chosen":
            self._window.annotate.canvas.concern(explanation.tokens)

    def _say(self, named: str, verdict: str, message: str, losses: str = "") -> None:
        self.explanation = None
        self._window.annotate.canvas.concern(())
        texts = (named and f"Why not {named}?", verdict, message, losses)
        labels = (self.question, self.verdict, self.message, self.losses)
        for shown, text in zip(labels, texts, strict=True):
            shown.setText(text)
            shown.setVisible(bool(text))
