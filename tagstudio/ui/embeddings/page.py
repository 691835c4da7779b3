"""The Embeddings page: the plot or the analogy test, beside neighbours and the analogy box."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit, QTabWidget

from tagstudio.analysis.embeddings import COMMONEST
from tagstudio.drawing.embeddings import plot_scene
from tagstudio.model.catalogue import NamedTree
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.operations.browsing import Source, in_space
from tagstudio.operations.embedding import EVERY, Answer, Space, Tests, scores_scene, tables
from tagstudio.tag.transformations import TRANSFORMATIONS
from tagstudio.ui.embeddings.analogy import CARD, AnalogyBox, show_found
from tagstudio.ui.embeddings.part import EMBEDDINGS
from tagstudio.ui.embeddings.plot import PlotView
from tagstudio.ui.embeddings.sheet import Sheet
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.grammar.gallery import Gallery
from tagstudio.ui.grammar.page import GrammarPage, menu_of
from tagstudio.ui.painting import measure
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.widgets import (
    button,
    column,
    holding,
    named,
    row,
    side_by_side,
)

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_SHOWN = {  # how many of the commonest, and whether only those that are joined
    f"{COMMONEST} commonest": (COMMONEST, False),
    "1,000 commonest": (1000, False),
    "All supertags": (None, False),
    f"Pairs among {COMMONEST}": (COMMONEST, True),
    "Pairs among all": (None, True),
}
_JOINS = {"No pairs": None, **{n.capitalize(): n for n in TRANSFORMATIONS}, "All pairs": EVERY}
_NEAREST = 12
_ADVICE = "Click a point, or find a supertag above, to see those nearest to it."


class EmbeddingsPage(GrammarPage):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, EMBEDDINGS)
        self.shown = menu_of("Supertags to plot", ((text, text) for text in _SHOWN), 13)
        self.join = menu_of("Pairs to join", _JOINS.items(), 12)
        self.join.setCurrentIndex(self.join.findData("transitive"))
        self.plot, self.scores = PlotView(), named(Sheet(), "Analogy test")
        self.search = named(QLineEdit(placeholderText="Find: NP1 PP, passive, t27"), "Find")
        self.neighbours, self.analogy = Gallery("Neighbours", CARD), AnalogyBox()
        self.views = named(QTabWidget(documentMode=True), "Views")
        self.tools = named(QTabWidget(documentMode=True), "Questions")
        self.selected: NamedTree | None = None
        self._tests: Exhibit | None = None
        self._examples = 0
        self._lay_out()
        self._connect()
        galleries = self.neighbours, self.analogy.results
        window.keys.listen(self.plot, self.scores, *galleries, only=EMBEDDINGS)
        self.setFocusProxy(self.plot)
        self.clear()

    def _lay_out(self) -> None:
        self.picker.setMinimumContentsLength(22)
        export = button("Export…", self.main.commands["embeddings figure"].trigger)
        bar = row(self.picker, self.shown, self.join, self.stream, export, margin=6)
        bar.setStretch(3, 1)
        self.views.addTab(self.plot, "Plot")
        self.views.addTab(self.scores, "Analogy test")
        finding = column(row(self.search, margin=8), self.neighbours, spacing=0)
        self.tools.addTab(holding(finding), "Neighbours")
        self.tools.addTab(self.analogy, "Analogy")
        self.tools.setMinimumWidth(3 * CARD.width() + 26)
        panes = side_by_side({self.views: 660, self.tools: 360}, grows=self.views)
        layout = column(bar, panes, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        for box in (self.shown, self.join):
            box.currentIndexChanged.connect(lambda: self.views.setCurrentIndex(0))
            box.currentIndexChanged.connect(self._ask_for_plot)
        self.views.currentChanged.connect(self._ask_for_tests)
        self.plot.chosen.connect(self._select)
        self.search.textChanged.connect(self._ask_for_neighbours)
        self.analogy.changed.connect(self._ask_for_analogy)
        self.analogy.example_wanted.connect(self.try_example)
        for gallery in (self.neighbours, self.analogy.terms, self.analogy.results):
            gallery.chosen.connect(self._mark)
            gallery.opened.connect(self._select)
            gallery.opened.connect(lambda: self.tools.setCurrentIndex(0))
        for field in (self.search, *self.analogy.fields):
            for key in ("Return", "Enter", "Escape"):
                leave = QShortcut(key, field, lambda: self.views.currentWidget().setFocus())
                leave.setContext(Qt.ShortcutContext.WidgetShortcut)

    def title_of(self, source: Source) -> str:
        return f"{'Learnt' if source.kind == 'learnt' else 'Properties'} · {source.title}"

    def needs_count(self) -> bool:
        return self.source is not None and self.source.kind == "project"

    def clear(self) -> None:
        self.plot.show_message("Reading the embeddings…")
        self.neighbours.fill([], _ADVICE)
        self.analogy.say()
        self._mark(None)

    def refresh(self) -> None:
        self._tests = None
        if self.needs_count() and self.stream.is_running:
            for canvas in (self.plot, self.scores):
                canvas.show_message("Counting the project's supertags…")
            return
        self._ask_for_plot()
        self._ask_for_neighbours()
        self._ask_for_analogy()
        self._ask_for_tests()

    def _ask(self, topic: str, work: Callable[[Space], Any], *slots: Callable[[Any], Any]) -> None:
        if self.source:
            self.ask(topic, partial(in_space, self.source, work), *slots)

    def _ask_for_plot(self) -> None:
        commonest, only = _SHOWN[self.shown.currentData()]
        work = partial(
            Space.plot, commonest=commonest, join=self.join.currentData(), only_pairs=only
        )
        self._ask("plot", work, self.plot.show_plot, lambda e: self.plot.show_message(str(e)))

    def _ask_for_tests(self) -> None:
        if self.views.currentWidget() is self.scores and not self._tests:
            self.scores.show_message("Solving the analogies…")
            self._ask(
                "tests", Space.tests, self._show_tests, lambda e: self.scores.show_message(str(e))
            )

    def _show_tests(self, tests: Tests) -> None:
        rows = [[(title,), *its, ()] for title, its in tables(tests)]
        self._tests = Exhibit("Analogy test", partial(scores_scene, tests), lambda: chain(*rows))
        self.scores.show_scene(self._tests.draw(measure))

    def _select(self, tree: NamedTree) -> None:
        self._mark(tree)
        self.search.setText(tree.notation)
        self.search.setCursorPosition(0)

    def _mark(self, tree: NamedTree | None) -> None:
        self.selected = tree
        self.plot.mark(tree and tree.supertag, self.plot.near if tree else [])

    def _ask_for_neighbours(self) -> None:
        def fail(error: TagStudioError) -> None:
            self._mark(None)
            self.neighbours.fill([], str(error) if self.search.text().strip() else _ADVICE)

        work = partial(Space.around, texts=[self.search.text()], count=_NEAREST - 1)
        self._ask("neighbours", work, self._show_neighbours, fail)

    def _show_neighbours(self, answer: Answer) -> None:
        (tree,), found = answer
        show_found(self.neighbours, [(tree, 1), *found])
        self.plot.mark(tree.supertag, [each.supertag for each, _ in found])
        self.neighbours.choose(0)

    def _ask_for_analogy(self) -> None:
        def fail(error: TagStudioError) -> None:
            self.analogy.say(*[str(error)] * all(map(str.strip, self.analogy.texts)))

        work = partial(Space.around, texts=self.analogy.texts, count=_NEAREST)
        self._ask("analogy", work, self.analogy.show_answer, fail)

    def start_search(self) -> None:
        self.tools.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def step_join(self, by: int) -> None:
        self.join.setCurrentIndex((self.join.currentIndex() + by) % self.join.count())

    def step_point(self, by: int) -> None:
        if self.plot.plot:
            row = -(by > 0) if self.plot.row is None else self.plot.row
            self.plot.choose((row + by) % len(self.plot.plot.trees))

    def switch_view(self) -> None:
        self.views.setCurrentIndex(1 - self.views.currentIndex())
        self.views.currentWidget().setFocus()

    def use_as(self, place: int) -> None:
        if self.selected is None:
            raise EditRefused("Select a supertag first: click its point, or press N.")
        self.analogy.put(place, self.selected.notation)
        self.tools.setCurrentWidget(self.analogy)

    def try_example(self) -> None:
        def put(terms: list[str]) -> None:
            for place, text in enumerate(terms):
                self.analogy.put(place, text)
            self.tools.setCurrentWidget(self.analogy)

        self._ask(
            "example",
            partial(Space.equation, join=self.join.currentData(), number=self._examples),
            put,
        )
        self._examples += 1

    def export(self, suffix: str) -> None:
        plot, exhibit = self.plot.plot, self._tests
        if self.views.currentWidget() is self.plot:
            draw = partial(plot_scene, plot, frame=self.plot.frame) if plot else None
            exhibit = Exhibit("Embeddings", draw, plot.records) if plot and draw else None
        ask_to_export(self, self.desk, exhibit, suffix, self.main.status.message.setText)
