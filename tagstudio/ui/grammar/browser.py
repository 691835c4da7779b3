"""The Browse page: a grammar's trees as pictures, by frequency, category or property."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QPushButton,
)

from tagstudio.model.catalogue import NamedTree
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.operations import browsing
from tagstudio.operations.browsing import Listing, Source
from tagstudio.operations.grammar_files import is_grammar
from tagstudio.operations.output import counted
from tagstudio.tag.facets import FACETS, ORDERS
from tagstudio.ui.grammar.details import Details
from tagstudio.ui.grammar.filing import Filing
from tagstudio.ui.grammar.gallery import Gallery
from tagstudio.ui.grammar.groups import Groups
from tagstudio.ui.grammar.page import GrammarPage, menu_of
from tagstudio.ui.grammar.part import BROWSE
from tagstudio.ui.tag.examples import visit
from tagstudio.ui.widgets import column, holding, label, named, row, side_by_side

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_SPELT = {"rel": "relative", "modif": "modified category", "dir": "side", "esubj": "empty subject"}
_ORDERS = "Commonest first", "Rarest first", "By category", "Smallest first"
_HINT = 'Find: NP1 PP, passive, rel:0, t27, "give"'


class Browser(GrammarPage):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, BROWSE)
        self.filing = Filing(self)
        self.search = named(QLineEdit(placeholderText=_HINT, clearButtonEnabled=True), "Find")
        self.facet = menu_of("Group by", ((_SPELT.get(f, f), f) for f in FACETS))
        self.order = menu_of("Order", zip(_ORDERS, ORDERS, strict=True), 12)
        self.groups = Groups()
        self.gallery, self.details = Gallery("Trees", QSize(146, 150)), Details()
        self._value: str | None = None
        self._is_new_question = True
        self._lay_out()
        self._connect()
        window.keys.listen(self.gallery, self.groups, only=BROWSE)
        self.setFocusProxy(self.gallery)
        self.setAcceptDrops(True)

    def _lay_out(self) -> None:
        importing = self._menu("Import grammar", "import", "import folder", "remove")
        exporting = self._menu("Export trees", "mica", "figure", "table")
        bar = row(self.picker, self.search, self.order, importing, exporting, margin=6)
        bar.setStretch(1, 1)
        by = row(label("By"), self.facet, margin=6)
        by.setStretch(1, 1)
        panes = side_by_side(
            {
                holding(column(by, self.groups, spacing=0)): 175,
                self.gallery: 500,
                self.details: 340,
            },
            grows=self.gallery,
        )
        self.stream.setContentsMargins(10, 0, 6, 0)
        layout = column(bar, panes, self.stream, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _menu(self, text: str, *commands: str) -> QPushButton:
        button = QPushButton(text)
        menu = QMenu(button)
        menu.addActions([self.main.commands[f"browse {name}"] for name in commands])
        button.setMenu(menu)
        return button

    def _connect(self) -> None:
        self.search.textChanged.connect(self._ask_anew)
        self.order.currentIndexChanged.connect(self._ask_anew)
        self.facet.currentIndexChanged.connect(lambda: self._choose_group(None))
        self.groups.chosen.connect(self._choose_group)
        self.gallery.chosen.connect(self._show_tree)
        self.gallery.opened.connect(lambda: self.main.commands["browse example"].trigger())
        self.details.word_chosen.connect(self._ask_for_uses)
        self.details.property_chosen.connect(self.search.setText)
        for signal in (self.details.examples.clicked, self.details.examples.activated):
            signal.connect(lambda index: self.open_example(index.row()))
        for key in ("Return", "Enter", "Down", "Escape"):
            leave = QShortcut(key, self.search, self.gallery.setFocus)
            leave.setContext(Qt.ShortcutContext.WidgetShortcut)

    def title_of(self, source: Source) -> str | None:
        return None if source.kind == "learnt" else source.title

    def clear(self) -> None:
        self._value, self._is_new_question = None, True
        self.gallery.fill([], "Reading the grammar…")
        self.details.show_tree(None)
        self.stream.say("")
        self.groups.fill(Listing([], [], None, 0, 0))

    def _choose_group(self, value: str | None) -> None:
        self._value = value
        self._ask_anew()

    def _ask_anew(self) -> None:
        self._is_new_question = True
        self.refresh()

    def refresh(self) -> None:
        if self.source:
            asked = self.search.text(), self.facet.currentData(), self._value
            work = partial(browsing.browse, self.source, *asked, self.order.currentData())
            self.ask("listing", work, self._show, self._fail)

    def _fail(self, error: TagStudioError) -> None:
        self.clear()
        self.gallery.fill([], str(error))

    def _show(self, listing: Listing) -> None:
        before, self._value = self.details.tree, listing.value
        self.groups.fill(listing)
        self.gallery.fill(listing.trees, self._advice(listing))
        is_counted = self.source is not None and self.source.kind == "project"
        shown = f"{len(listing.trees):,} of " * (len(listing.trees) < listing.total)
        tokens = sum(tree.frequency for tree in listing.trees)
        words = f", for {counted(tokens, 'word')}" * bool(tokens)
        partly = " so far" * (is_counted and not self.stream.is_whole)
        self.stream.say(f"{shown}{counted(listing.total, 'tree')}{words}{partly}")
        if not listing.trees:
            self.details.show_tree(None)
        elif self._is_new_question or before is None:
            self.gallery.scrollToTop()
            self.gallery.choose(0)
        else:  # a recount may have renumbered the trees
            same = (
                place
                for place, tree in enumerate(listing.trees)
                if (tree.supertag == before.supertag if is_counted else tree.name == before.name)
            )
            self.gallery.choose(next(same, 0), reveal=False)
        self._is_new_question = False

    def _advice(self, listing: Listing) -> str:
        if listing.total:
            return (
                "No tree matches. Search for nodes (NP1 PP), features (passive), properties "
                '(rel:0), names (t27) or words in quotes ("give"). A minus excludes: -relative.'
            )
        if self.stream.is_running:
            return "Counting the project's supertags…"
        return (
            "This project has no trees yet. Parse its sentences or import a treebank, choose a "
            "model's supertags above, or import a MICA/Chen, XTAG or Alto grammar."
        )

    def _show_tree(self, tree: NamedTree) -> None:
        self.details.show_tree(tree)
        self._ask_for_uses(self.details.word)

    def _ask_for_uses(self, word: str | None) -> None:
        if self.source and (tree := self.details.tree):
            self.ask(
                "uses", partial(browsing.uses, self.source, tree, word), self.details.show_uses
            )

    @property
    def tree(self) -> NamedTree:
        if self.details.tree is None:
            raise EditRefused("Choose a tree first.")
        return self.details.tree

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def copy(self) -> None:
        QApplication.clipboard().setText(self.tree.notation)
        self.main.status.message.setText(f"Copied {self.tree.notation}")

    def open_example(self, place: int = 0) -> None:
        examples = self.details.examples.examples
        if not examples:
            raise EditRefused(f"No sentence of this project is known to use {self.tree.name}.")
        self.main.bring_forward("Annotate")
        with self.desk.attempt():
            visit(self.desk, examples[place].sentence_id, examples[place].token)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.main.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        files = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
        with suppress(TagStudioError, OSError):  # the window's own import will say what is wrong
            if any(map(is_grammar, files)):
                return self.filing.receive(files)
        return self.main.dropEvent(event)
