"""The Search tab: a pattern, its matches as they are found, their counts and a drawing."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tagstudio.analysis.search.notation import PatternError
from tagstudio.analysis.search.patterns import read_pattern
from tagstudio.drawing import Target
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations import results, reviewing
from tagstudio.operations.picking import pattern_for
from tagstudio.operations.rendering import View
from tagstudio.operations.reviewing import Chosen
from tagstudio.operations.searching import Match, Query
from tagstudio.operations.slicing import Pages, Slice
from tagstudio.store import Change
from tagstudio.ui.review.changes import Changes
from tagstudio.ui.review.counts import Counts
from tagstudio.ui.review.form import Form
from tagstudio.ui.review.listing import Line, Listing
from tagstudio.ui.review.picture import Picture
from tagstudio.ui.review.saved import SavedSearches
from tagstudio.ui.review.stream import Stream
from tagstudio.ui.saving import TABLE, ask_where
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import column, holding, label, one_above_another, row, side_by_side
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ADVICE = "Type a pattern and press Enter, or click nodes in the drawing and press B to build one."
_SENTENCES = {
    "syntax": "Sentences as Penn brackets (*.mrg)",
    "dependencies": "Sentences as CoNLL-U (*.conllu)",
    "roles": "Sentences in PropBank's columns (*.gold_conll)",
    "graph": "Sentences as PENMAN (*.amr)",
    "": "Sentences with every layer (*.jsonl)",
}


def _line(match: Match) -> Line:
    named = (
        part for name, part in match.ways[0].items() if name[0] != " " and part.kind != "words"
    )
    values = [part.value("", match.words) or "" for part in named]
    confidence = [] if match.confidence is None else [f"{match.confidence:.0f}%"]
    return Line(match, " · ".join([*confidence, *values]))


class SearchTab(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self.desk, self.worker = window, window.desk, Worker(self)
        self._path: Path | None = None
        self._query: Query | None = None  # the one whose matches are listed
        self.saved = SavedSearches(self.desk, lambda: self.form.query)
        self.form: Form = Form(self.saved)
        self.stream, self.counts = Stream(self.desk, self.worker), Counts()
        self.listing = Listing("Matches", _line, "Nodes")
        self.picture = Picture(window, "Sentence", can_pick=True)
        self.changes = Changes(window, self.worker)
        self._lay_out()
        self._connect()
        window.keys.listen(self.listing, self.picture, self.counts.table, only="Search")
        self.setFocusProxy(self.form)

    def _lay_out(self) -> None:
        commands = self._window.commands
        names = {"change": "Change…", "export": "Export…"}
        tools = [command_button(commands[f"search {name}"], text) for name, text in names.items()]
        lists = side_by_side({self.listing: 74, self.counts: 26})
        self.counts.hide()
        hint = label("Click nodes to pick them", muted=True)
        build = command_button(commands["search build"], "Build a pattern")
        caption = row(hint, build, None, command_button(commands["search open"], "Correct"))
        caption.setContentsMargins(6, 0, 6, 0)
        halves = one_above_another(
            {lists: 40, holding(column(caption, self.picture, spacing=0)): 60}
        )
        status = row(self.stream, self.counts.key, *tools)
        status.setContentsMargins(8, 0, 6, 4)
        status.setStretch(0, 1)
        finding = column(self.form, status, halves, spacing=0)
        finding.setStretch(2, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(holding(finding))
        self._stack.addWidget(self.changes)
        self.setLayout(column(self._stack))

    def _connect(self) -> None:
        self.form.submitted.connect(lambda: self.search(self.form.query))
        self.form.domain.currentIndexChanged.connect(self._follow_domain)
        self.saved.recalled.connect(self.ask)
        self.stream.arrived.connect(self._take)
        self.stream.ended.connect(self._end)
        self.listing.chosen.connect(lambda: self.picture.show_match(self.listing.current))
        self.listing.doubleClicked.connect(lambda: self.picture.open())
        self.counts.key.activated.connect(self.count)
        self.counts.narrowed.connect(self._narrow)
        self.changes.closed.connect(self.go_back)
        self.desk.listed.connect(self._follow_project)
        self.desk.stored.connect(self._follow_change)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_project()

    @property
    def is_changing(self) -> bool:
        return self._stack.currentWidget() is self.changes

    @property
    def front(self) -> tuple[Listing, Picture]:
        changes = self.changes
        return (
            (changes.listing, changes.before) if self.is_changing else (self.listing, self.picture)
        )

    def _follow_project(self) -> None:
        path = self.desk.project.path if self.desk.is_open else None
        if path != self._path:
            self._path, self._query = path, None
            self._clear()
            self.stream.say(_ADVICE)
        if path and self.isVisible():
            work = partial(reviewing.authors, path)
            self.worker.run(Task(work, self.form.offer_authors, self.desk.refuse, topic="authors"))

    def _follow_change(self, change: Change) -> None:
        if change.structural and self._query and self.isVisible():
            self.search(self._query)

    def _follow_domain(self) -> None:
        self.picture.domain = self.form.query.domain
        self.picture.refresh()

    def _clear(self) -> None:
        self.stream.abandon()
        self.changes.clear()
        self._stack.setCurrentIndex(0)
        self.listing.lines.fill(Pages())
        self.counts.show_groups({})
        self.picture.match = None

    def type_pattern(self) -> None:
        self.go_back()
        self.form.pattern.selectAll()
        self.form.pattern.setFocus()

    def ask(self, query: Query) -> None:
        self.form.show_query(query)
        self.search(query)

    def search(self, query: Query) -> None:
        self._clear()
        self._query = query
        self.stream.say("Searching…")
        self.stream.start(partial(reviewing.search, self.desk.project.path, query))

    def _take(self, piece: Slice) -> None:
        self.listing.lines.extend(piece.items)
        if self.listing.row < 0 and len(piece.items) and self.isVisible():
            self.listing.setColumnHidden(1, not self.listing.lines.line(0).note)
            self.listing.selectRow(0)
            if self.form.pattern.hasFocus() and self.form.query == self._query:
                self.listing.setFocus()
        self.stream.say(f"{self._tally} so far…")

    @property
    def _tally(self) -> str:
        return results.tally(len(self.listing.lines.items), self.stream.news.get("sentences", 0))

    def _end(self, error: TagStudioError | None) -> None:
        news = self.stream.news
        self.counts.offer(news.get("keys", []))
        if isinstance(error, PatternError):
            self.form.pattern.setCursorPosition(error.position)
            self.form.pattern.setFocus()
        if error:
            return self.stream.say(str(error), is_problem=True)
        stopped = "" if self.stream.is_whole else " until you stopped"
        within = f", in {news['domain']}" if "domain" in news else ""
        tally = f"{self._tally}{stopped}{within}. {news.get('note', '')}"
        self.stream.say(news.get("lack") or tally)
        return self.count()

    def count(self) -> None:
        matches, key = self.listing.lines.items, self.counts.key.currentData()

        def show(groups: results.Groups) -> None:
            if matches is self.listing.lines.items and key == self.counts.key.currentData():
                self.counts.show_groups(groups)

        self.counts.show_groups({})
        self._narrow(None)
        if key:
            work = partial(reviewing.count, matches, key)
            self.worker.run(Task(work, show, self.desk.refuse, "Counting", "count"))

    def _narrow(self, indices: list[int] | None) -> None:
        if indices != self.listing.lines.only:
            self.listing.lines.fill(self.listing.lines.items, indices)
            self.listing.selectRow(0)

    def _chosen(self) -> Chosen:
        lines = self.listing.lines
        if self.stream.is_running:
            raise EditRefused("The search is still running. Wait for it, or stop it.")
        if not lines.rowCount():
            raise EditRefused("Search for something first.")
        return Chosen(lines.items, lines.only)

    def build(self, sentence: Sentence, view: View | None, picked: list[Target]) -> None:
        pattern, domain = pattern_for(sentence, self.desk.rules, view or View.TREE, picked)
        self.ask(Query(pattern, None if read_pattern(pattern).domain == domain else domain))

    def build_from_picks(self) -> None:
        self.build(self.picture.sentence, self.picture.view, self.picture.picked)

    def change(self) -> None:
        chosen, news = self._chosen(), self.stream.news
        self._stack.setCurrentWidget(self.changes)
        self.changes.begin(chosen, news["domain"], news["names"])

    def go_back(self) -> None:
        """Stop what is running, or else leave the changes, or else drop the picks."""
        if self.is_changing and not self.changes.stream.is_running:
            self.changes.clear()
            self._stack.setCurrentIndex(0)
            self.listing.setFocus()
        for stream in (self.stream, self.changes.stream):
            stream.stop()
        self.picture.pick(None)

    def toggle(self) -> None:
        if self.is_changing:
            self.changes.listing.lines.toggle(self.changes.listing.row)
        else:
            self.picture.pick_another()

    def export(self) -> None:
        chosen = self._chosen()
        assert self._query, "there are matches"
        job = partial(reviewing.export, self.desk.project.path, self._query, chosen)
        kinds = [
            text for layer, text in _SENTENCES.items() if layer in ("", *self.desk.sentence.layers)
        ]

        def write(out: Path) -> None:
            said = self._window.status.message.setText
            self._window.transfers.worker.run(
                Task(partial(job, out), said, self.desk.refuse, "Exporting")
            )

        ask_where(self, self.desk, "matches", [TABLE, *kinds], write)

    def export_counts(self) -> None:
        if not (groups := self.counts.groups):
            raise EditRefused("Choose what to count the matches by first.")
        key = self.counts.key.currentData()

        def write(out: Path) -> None:
            results.write_counts(out, key, groups)
            self._window.status.message.setText(f"Wrote {out}.")

        ask_where(self, self.desk, "counts", [TABLE], write)
