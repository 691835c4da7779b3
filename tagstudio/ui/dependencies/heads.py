"""The selected word's likeliest heads, given the pins."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.dependencies.tab import DependenciesTab
from tagstudio.ui.pages import Follower
from tagstudio.ui.widgets import ElidedLabel, column, label, named, percentage

_ADVICE = "Click one, or press its number."
_STRANGER = "The model disputes most heads here, so it may not know this language."


class RankedHeads(Follower):
    def __init__(self, tab: DependenciesTab) -> None:
        super().__init__(tab.desk, follows_selection=True)
        self._corrector, self._editing = tab.corrector, tab.editing
        self._title, self._hint = ElidedLabel(), label(muted=True, wrap=True)
        font = self._title.font()
        font.setBold(True)
        self._title.setFont(font)
        self.list = named(QTreeWidget(columnCount=4), "Ranked heads")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.list.setStyleSheet("QTreeView::item { padding: 5px 4px; }")
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        heading = column(self._title, self._hint, margin=10, spacing=3)
        self.setLayout(column(heading, self.list, spacing=0))
        self.list.clicked.connect(lambda index: self._choose(index.row() + 1))
        self._corrector.noted.connect(self.catch_up)

    def refresh(self) -> None:
        word, words, ranking = self.desk.token, self.desk.sentence.words, self._corrector.ranking
        self.list.clear()
        if not word or word > len(words):
            self._title.setText("Heads")
            self._hint.setText("Click a word, or press → or U, to see its likeliest heads.")
            return
        self._title.setText(f"Heads for “{words[word - 1]}”")
        waiting = self._corrector.failure or "The parser is starting…"
        heads = self._corrector.current.heads
        pairs = zip(ranking or (), heads, strict=False)
        disputed = sum(bool(best) and head not in (None, best[0][0]) for best, head in pairs)
        advice = _STRANGER if disputed > max(3, len(words) / 2) else _ADVICE
        self._hint.setText(advice if ranking else waiting)
        current = heads[word - 1]
        for rank, (head, relation, share) in enumerate(ranking[word - 1] if ranking else (), 1):
            name = words[head - 1] if head else "the root"
            name += f" (word {head})" * (words.count(name) > 1)
            item = QTreeWidgetItem(self.list, [f" {rank}", name, relation, percentage(share)])
            item.setTextAlignment(3, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for cell, ink in (0, Ink.MUTED), (2, Ink.RELATION), (3, Ink.MUTED):
                item.setForeground(cell, theme.colour(ink))
            if head == current:
                item.setFont(1, self._title.font())

    def _choose(self, rank: int) -> None:
        with self.desk.attempt():
            self._editing.choose_ranked(rank)
