"""The trees-only layout's side panel: rival brackets with their probabilities, and the pins."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tagstudio.drawing import Ink
from tagstudio.model.syntax import AnyPin, Bracket
from tagstudio.operations.correcting import RANKED
from tagstudio.tag.wording import describe_pin
from tagstudio.ui import theme
from tagstudio.ui.pages import Follower
from tagstudio.ui.trees import marking
from tagstudio.ui.trees.tab import TreeTab
from tagstudio.ui.widgets import column, label, named, percentage

_FAINTEST = 0.001


class BracketAlternatives(Follower):
    def __init__(self, tab: TreeTab) -> None:
        super().__init__(tab.desk, follows_selection=True)
        self._tab = tab
        self.offers: list[Bracket] = []
        self._pins: Sequence[AnyPin] = ()
        self._hint = label(muted=True, wrap=True)
        self.list, self.pins = self._list("Other brackets", 1), self._list("Pins", 0)
        self._pinned = label("Pinned", scale=1.01)
        self._pinned.setContentsMargins(10, 8, 10, 4)
        heading = column(label("Other brackets", scale=1.01), self._hint, margin=10, spacing=3)
        layout = column(heading, self.list, self._pinned, self.pins, spacing=0)
        layout.setStretch(1, 3)
        layout.setStretch(3, 2)
        self.setLayout(layout)
        self.list.clicked.connect(lambda index: self.choose(index.row() + 1))
        self.list.entered.connect(lambda index: tab.point_at(self.offers[index.row()]))
        self.pins.entered.connect(lambda index: self._point_at_pin(self._pins[index.row()]))
        self.pins.clicked.connect(
            lambda index: self._release(index.row()) if index.column() else None
        )
        self.pins.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pins.activated.connect(lambda index: self._release(index.row()))
        tab.odds.arrived.connect(self.catch_up)

    def _list(self, name: str, widest: int) -> QTreeWidget:
        made = named(QTreeWidget(columnCount=widest + 2), name)
        made.setHeaderHidden(True)
        made.setRootIsDecorated(False)
        made.setMouseTracking(True)
        made.setFrameShape(QTreeWidget.Shape.NoFrame)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        made.setStyleSheet("QTreeView::item { padding: 4px 3px; }")
        made.header().setStretchLastSection(False)
        made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        made.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)
        made.viewport().installEventFilter(self)
        return made

    def choose(self, rank: int) -> None:
        if rank <= len(self.offers):
            with self.desk.attempt():
                self._tab.editor.choose(self.offers[rank - 1])

    def refresh(self) -> None:
        syntax, words = self.desk.sentence.syntax, self.desk.sentence.words
        rivals = self._rivals()
        self.offers, self._pins = [b for b, _ in rivals], syntax.all_pins if syntax else ()
        self.list.clear()
        for rank, (bracket, probability) in enumerate(rivals, 1):
            share = percentage(probability)
            item = QTreeWidgetItem(self.list, [f" {rank}", _written(bracket, words), share])
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for index in (0, 2):
                item.setForeground(index, theme.colour(Ink.MUTED))
        self.pins.clear()
        for pin in self._pins:
            text = (
                _written(pin, words) if isinstance(pin, Bracket) else describe_pin(pin, words, True)
            )
            item = QTreeWidgetItem(self.pins, [f" {text}", "Release"])
            item.setForeground(1, theme.colour(Ink.SELECTION))
        for widget in (self._pinned, self.pins):
            widget.setVisible(bool(self._pins))
        self._hint.setText(self._advice())

    def _rivals(self) -> list[tuple[Bracket, float]]:
        """List the brackets to add or to remove that bear on the selection, the likeliest first."""
        found, outline, selection = self._tab.odds.found, self._tab.outline, self.desk.selection
        if not (found and outline):
            return []
        present, tokens = marking.brackets(outline), selection.tokens if selection else ()
        rivals = [
            (replace(bracket, present=False), 1 - odds) if bracket in present else (bracket, odds)
            for bracket, odds in found.items()
            if not tokens or (bracket.first <= tokens[-1] and tokens[0] <= bracket.last)
        ]
        return sorted((r for r in rivals if r[1] >= _FAINTEST), key=lambda r: -r[1])[:RANKED]

    def _advice(self) -> str:
        tab = self._tab
        if tab.outline is None:
            return "A parsed sentence's rival brackets are listed here."
        if tab.odds.found is None:
            return "The parser is weighing this tree…"
        if self.offers:
            return "Click one, or press its number. The parser mends the rest."
        return "The parser sees no other way to bracket this."

    def _point_at_pin(self, pin: AnyPin) -> None:
        self._tab.point_at(pin if isinstance(pin, Bracket) else None)

    def _release(self, row: int) -> None:
        if row < len(self._pins):
            self._tab.editor.release(self._pins[row])
            self._tab.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and self._tab.ghost:
            self._tab.point_at(None)
        return False


def _written(bracket: Bracket, words: Sequence[str]) -> str:
    inside = " ".join(words[bracket.first - 1 : bracket.last])
    return f"{'' if bracket.present else 'no '}[{bracket.label or ''} {inside}]"
