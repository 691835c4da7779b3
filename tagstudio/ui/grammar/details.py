"""One elementary tree: its picture, words, examples and properties."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QListWidget,
    QPlainTextEdit,
    QSizePolicy,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.model.catalogue import NamedTree
from tagstudio.operations.browsing import Uses
from tagstudio.operations.output import counted
from tagstudio.tag.properties import features, properties
from tagstudio.ui import theme
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.grammar.gallery import picture
from tagstudio.ui.tag.examples import ExampleList
from tagstudio.ui.widgets import ElidedLabel, column, holding, label, named

_PICTURE = 176  # pixels high


class Details(QWidget):
    word_chosen = Signal(object)  # None for every word
    property_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.tree: NamedTree | None = None
        self._words: list[tuple[str, int]] = []
        self.canvas = named(Canvas(), "Elementary tree")
        self.canvas.setFixedHeight(_PICTURE)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title, self.notation = ElidedLabel(), label(wrap=True)
        self.features, self.summary = label(muted=True, wrap=True), label(muted=True, wrap=True)
        self.notation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setFont(label(scale=1.1).font())
        self.words, self.examples = named(QListWidget(), "Words"), ExampleList()
        self.words.setFlow(QListWidget.Flow.LeftToRight)
        self.words.setWrapping(True)
        self.words.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.words.setSpacing(2)
        self.words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._three_lines = 3 * (self.fontMetrics().height() + 4) + 2
        self.words.setMaximumHeight(self._three_lines)
        self.properties = named(QTreeWidget(columnCount=2), "Properties")
        self.properties.setRootIsDecorated(False)
        self.properties.setHeaderHidden(True)
        self.properties.setToolTip("Activate a property to find the trees that share it")
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Notes")
        self.tabs = named(QTabWidget(documentMode=True), "About the tree")
        self._lay_out()
        self.words.currentRowChanged.connect(self._choose_word)
        self.properties.itemActivated.connect(
            lambda item: self.property_chosen.emit(f"{item.text(0)}:{item.text(1)}")
        )
        self.show_tree(None)

    def _lay_out(self) -> None:
        for widget in (self.words, self.properties, self.notes):
            widget.setFrameShape(QListWidget.Shape.NoFrame)
        self.summary.setContentsMargins(10, 6, 6, 2)
        words = column(self.words)
        words.setContentsMargins(6, 0, 0, 6)
        uses = column(self.summary, words, self.examples, spacing=0)
        self.tabs.addTab(holding(uses), "Words and examples")
        self.tabs.addTab(self.properties, "Properties")
        self.tabs.addTab(self.notes, "Notes")
        heading = column(self.title, self.notation, self.features, spacing=2)
        heading.setContentsMargins(10, 0, 8, 4)
        layout = column(self.canvas, heading, self.tabs, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)

    def show_tree(self, tree: NamedTree | None) -> None:
        before, self.tree = self.tree, tree
        self.tabs.setVisible(tree is not None)
        self.title.setText(" · ".join(filter(None, (tree.name, tree.family))) if tree else "")
        if tree and before and (tree.notation, tree.source) == (before.notation, before.source):
            return
        supertag = tree.supertag if tree else None
        self.notation.setText(tree.notation if tree else "")
        self.features.setText(", ".join(features(supertag)) if supertag else "")
        self.properties.clear()
        for pair in properties(supertag).pairs() if supertag else ():
            QTreeWidgetItem(self.properties, pair.split(":", 1)).setForeground(
                0, theme.colour(Ink.MUTED)
            )
        self.notes.setPlainText(
            "\n\n".join(filter(None, (tree.comment, tree.equations))) if tree else ""
        )
        self.tabs.setTabVisible(2, bool(self.notes.toPlainText()))
        self._list_words([])
        self.examples.fill([])
        if tree:
            self.canvas.show_scene(picture(tree))
            self.canvas.fit_whole()
        else:
            self.canvas.show_message("Choose a tree to see its words and examples.")

    @property
    def word(self) -> str | None:
        row = self.words.currentRow()
        return self._words[row - 1][0] if row > 0 else None

    def show_uses(self, uses: Uses) -> None:
        words = f"{counted(uses.word_types, 'word')} · " * bool(uses.word_types)
        self.summary.setText(f"{words}{counted(uses.tokens, 'use')} in this project")
        if uses.words != self._words:
            self._list_words(uses.words)
        self.examples.fill(uses.examples)
        self.examples.setVisible(uses.tokens > 0)
        self.words.setMaximumHeight(self._three_lines if uses.tokens else self.maximumHeight())

    def _list_words(self, words: list[tuple[str, int]]) -> None:
        chosen, self._words = self.word, words
        self.words.blockSignals(True)
        self.words.clear()
        if words:
            self.words.addItems(["Any word", *(f"{w} ({n:,})" if n > 1 else w for w, n in words)])
            self.words.setCurrentRow(next((i for i, w in enumerate(words, 1) if w[0] == chosen), 0))
        self.words.blockSignals(False)

    def _choose_word(self) -> None:
        self.word_chosen.emit(self.word)
