"""The Checks tab: the suspects, the likeliest first, and each one's place and reasons."""

from __future__ import annotations

from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QWidget

from tagstudio.analysis.checks.findings import CERTAIN
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.operations import checking, reviewing
from tagstudio.operations.checking import Suspect
from tagstudio.operations.output import counted
from tagstudio.operations.slicing import Pages, Slice
from tagstudio.ui.review.listing import Line, Listing
from tagstudio.ui.review.picture import Picture
from tagstudio.ui.review.stream import Stream
from tagstudio.ui.saving import TABLE, ask_where
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import (
    button,
    column,
    holding,
    label,
    one_above_another,
    row,
)
from tagstudio.ui.worker import Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_CHECKS = {
    "derivations": ("Derivations", "Supertags that do not combine"),
    "traces": ("Traces", "Traces without an antecedent, and indices that nothing shares"),
    "ud": ("UD rules", "The format and tree rules of Universal Dependencies"),
    "roles": ("Roles", "Overlaps, repeats, and senses or roles that the frames lack"),
    "amr": ("AMR", "Unknown roles and frames, repeats, gaps, cycles and loose pieces"),
    "variation": ("Inconsistencies", "The same words analysed in different ways"),
    "parser": (
        "Parser's doubts",
        "Imported and accepted work that the parser confidently disputes",
    ),
}
_ADVICE = "Press Check to list what is wrong, or may be, with the likeliest first."
_FOLLOWED = 1_000  # rows in which the current suspect is looked for, when the ranking changes


class ChecksTab(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.desk, self.worker = window, window.desk, Worker(self)
        self._path: Path | None = None
        self._dismissed: set[tuple[int, tuple[str, ...]]] = set()
        self.boxes = {name: QCheckBox(text) for name, (text, _) in _CHECKS.items()}
        for name, box in self.boxes.items():
            box.setChecked(True)
            box.setToolTip(_CHECKS[name][1])
        self.stream, self.reasons = Stream(self.desk, self.worker), label(wrap=True)
        self.listing = Listing("Suspects", self._line, "Suspicion")
        self.picture = Picture(window, "Sentence")
        self._lay_out()
        self.stream.arrived.connect(self._take)
        self.stream.ended.connect(self._describe)
        self.listing.chosen.connect(self._show_suspect)
        self.listing.doubleClicked.connect(lambda: self.picture.open())
        self.desk.listed.connect(self._follow_project)
        window.keys.listen(self.listing, self.picture, only="Checks")
        self.setFocusProxy(self.listing)
        self._follow_project()

    def _lay_out(self) -> None:
        def tool(name: str, text: str) -> QWidget:
            return command_button(self._window.commands[f"checks {name}"], text)

        top = row(*self.boxes.values(), None, button("Check", self.run), spacing=12)
        status = row(self.stream, tool("export", "Export…"))
        status.setStretch(0, 1)
        self.reasons.setMinimumHeight(self.fontMetrics().lineSpacing() * 2 + 4)
        caption = row(self.reasons, tool("dismiss", "It is right"), tool("open", "Correct"))
        caption.setContentsMargins(8, 2, 6, 2)
        caption.setStretch(0, 1)
        below = column(caption, self.picture, spacing=0)
        below.setStretch(1, 1)
        halves = one_above_another({self.listing: 40, holding(below): 60})
        self.listing.setColumnWidth(1, self.fontMetrics().horizontalAdvance("0") * 60)
        layout = column(column(top, status, margin=6, spacing=2), halves, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _line(self, suspect: Suspect) -> Line:
        sign = "✕" if suspect.score >= CERTAIN else "?"
        is_live = _key(suspect) not in self._dismissed
        return Line(suspect.match, f"{sign if is_live else '✓'}  {suspect.messages[0]}", is_live)

    def _follow_project(self) -> None:
        if (path := self.desk.project.path if self.desk.is_open else None) != self._path:
            self._path = path
            self._clear()
            self.stream.say(_ADVICE)

    def _clear(self) -> None:
        self.stream.abandon()
        self.listing.lines.fill(Pages())
        self._dismissed.clear()
        self._show_suspect()

    def run(self) -> None:
        self._clear()
        checks = [name for name, box in self.boxes.items() if box.isChecked()]
        self.stream.say("Checking…")
        self.stream.start(partial(reviewing.check, self.desk.project.path, checks))
        self.listing.setFocus()

    def _take(self, piece: Slice) -> None:
        if (ranking := piece.news.get("ranking")) is None:
            return
        current = self.listing.current if self.listing.row > 0 or not self.isVisible() else None
        keys = [_key(each) for each in islice(ranking, _FOLLOWED)] if current else []
        self.listing.lines.fill(ranking)
        if current and _key(current) in keys:
            self.listing.selectRow(keys.index(_key(current)))
        elif self.isVisible():
            self.listing.selectRow(0)
        self._describe()

    def _describe(self, error: TagStudioError | None = None) -> None:
        stream = self.stream
        rest = "" if stream.is_whole else " so far" if stream.is_running else " until you stopped"
        found = f"{counted(len(self.listing.lines.items), 'suspect')}{rest}."
        stream.say(str(error or f"{found} {stream.news.get('note', '')}"), bool(error))

    def _show_suspect(self) -> None:
        suspect: Suspect | None = self.listing.current
        self.reasons.setText(" ".join(suspect.messages[:3]) if suspect else "")
        if self.isVisible():
            self.picture.show_match(suspect.match if suspect else None)

    def dismiss(self) -> None:
        """Keep the suspect out of later checks, or let it in again."""
        if (suspect := self.listing.current) is None:
            raise EditRefused("Choose a suspect first.")
        is_dismissed = _key(suspect) not in self._dismissed
        checking.dismiss(self.desk.project, suspect, is_dismissed)
        self._dismissed ^= {_key(suspect)}
        self.listing.viewport().update()
        self.listing.step(is_dismissed)

    def forget_dismissals(self) -> None:
        checking.forget_dismissals(self.desk.project)
        self.run()

    def export(self) -> None:
        if not len(suspects := self.listing.lines.items):
            raise EditRefused("There are no suspects to export. Run the checks first.")

        def write(out: Path) -> None:
            checking.write_suspects(out, suspects)
            self._window.status.message.setText(f"Wrote {out}.")

        ask_where(self, self.desk, "suspects", [TABLE], write)


def _key(suspect: Suspect) -> tuple[int, tuple[str, ...]]:
    return suspect.match.number, suspect.messages
