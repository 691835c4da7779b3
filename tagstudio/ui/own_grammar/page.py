"""A grammar's text, beside a sentence's derivations or the trees to combine by hand."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPushButton, QTabWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.bench import stored
from tagstudio.operations.own_grammars import GrammarShelf, Trial, imported_text, try_out
from tagstudio.ui.autosave import Autosave
from tagstudio.ui.own_grammar.derivations import Derivations
from tagstudio.ui.own_grammar.part import FILING, NAME
from tagstudio.ui.own_grammar.trees import Trees
from tagstudio.ui.pages import Follower
from tagstudio.ui.transducers.editor import MistakeList, RuleEditor
from tagstudio.ui.transducers.filing import Filing, Stationery
from tagstudio.ui.transducers.panes import bar, caption
from tagstudio.ui.widgets import column, holding, label, named, side_by_side
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_NOTATION = re.compile(
    r'(?P<constant>"[^"]*")|(?P<muted>#.*|\[[^\]]*\])|(?P<pinned>^start\b|^[^\s=#:]+(?=\s*=))'
    r'|(?P<substitution>[^\s()"#]+[!↓])|(?P<adjunction>[^\s()"#]+\*|/[NOS]A\b)'
)
_FIRST_GRAMMAR = """# Try: John sleeps
name = NP(N@)
intransitive = S(NP! VP(V@))

John: name
sleeps: intransitive
"""
_STATIONERY = Stationery(
    "grammar", _FIRST_GRAMMAR, "Grammars (*.grammar *.tag *.txt);;All files (*)", imported_text
)


class OwnGrammarPage(Follower):
    editor: RuleEditor
    filing: Filing
    trees: Trees

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk)
        self.name, self.filing = "", Filing(self, window.notice, _STATIONERY)
        self.worker = Worker(self)
        self._shelf: GrammarShelf | None = None
        self._saved = "", ""
        self._autosave = Autosave(self.desk, self._save)
        self.editor = RuleEditor("The grammar's text", _NOTATION)
        self.mistakes = MistakeList(self.editor, "Grammar")
        self.chooser, self.summary = named(QComboBox(), "Grammar"), caption()
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setMaximumWidth(220)
        menu, files = QMenu(self), QPushButton("Grammar", flat=True)
        menu.addActions([window.commands[name] for name in FILING])
        files.setMenu(menu)
        self.sentence = named(QLineEdit(placeholderText="Type a sentence to parse"), "Sentence")
        self.derivations, self.trees = Derivations(), Trees()
        self.tabs = named(QTabWidget(documentMode=True), "Derivations or trees")
        self.tabs.addTab(self.derivations, "Derivations")
        self.tabs.addTab(self.trees, "Combine trees")
        text = column(bar(self.chooser, files, self.summary), self.editor, self.mistakes, spacing=0)
        results = column(bar(label("Sentence", muted=True), self.sentence), self.tabs, spacing=0)
        self.setLayout(column(side_by_side({holding(text): 41, holding(results): 59})))
        self.setFocusProxy(self.sentence)
        window.keys.listen(self.derivations.canvas, self.trees.canvas, only=NAME)

        self.editor.textChanged.connect(self._edited)
        self.sentence.textEdited.connect(self._edited)
        self.sentence.returnPressed.connect(lambda: self.front.canvas.setFocus())
        self.trees.changed.connect(self._save_bench)
        self.chooser.activated.connect(lambda: self.choose(self.chooser.currentData()))
        leave = QShortcut(Qt.Key.Key_Escape, self.editor, self.type_sentence)
        leave.setContext(Qt.ShortcutContext.WidgetShortcut)

    @property
    def shelf(self) -> GrammarShelf:
        return GrammarShelf(self.desk.project)

    @property
    def front(self) -> Derivations | Trees:
        return self.trees if self.tabs.currentIndex() else self.derivations

    def refresh(self) -> None:
        if self.desk.is_open and not (self._shelf and self._shelf.project is self.desk.project):
            self._shelf = self.shelf
            self._show(self.shelf.chosen)

    def saved_name(self) -> str:
        self._autosave.flush()
        return self.name

    def choose(self, name: str) -> None:
        self._autosave.flush()
        self._show(name)
        with self.desk.attempt():
            self.shelf.choose(name)

    def type_sentence(self) -> None:
        self.sentence.setFocus()
        self.sentence.selectAll()

    def turn(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
        self.front.canvas.setFocus()

    def take(self) -> None:
        if self.front is self.trees:
            self.trees.take()

    def _show(self, name: str) -> None:
        self.name = name
        self._saved = text, sentence = self.shelf.text(name) or "", self.shelf.sentence(name)
        self.sentence.setText(sentence)
        self.editor.setPlainText(text)
        self._saved = self.editor.text, self.sentence.text()
        self.trees.forget()
        self._list()

    def _list(self) -> None:
        self.chooser.clear()
        for name, title in self.shelf.names().items():
            self.chooser.addItem(title, name)
        self.chooser.setCurrentIndex(self.chooser.findData(self.name))

    def _edited(self) -> None:
        self._autosave.touch()
        self._try()

    def _save(self) -> None:
        text, sentence = self.editor.text, self.sentence.text()
        if text != self._saved[0]:
            self.shelf.save(self.name, text)
            self._list()
        if sentence != self._saved[1]:
            self.shelf.save_sentence(self.name, sentence)
        self._saved = text, sentence

    def _save_bench(self) -> None:
        with self.desk.attempt():
            self.shelf.save_bench(self.name, stored(self.trees.bench.built))
        if self.worker.current:  # it was given the bench as it used to be
            self._try()

    def _try(self) -> None:
        work = partial(try_out, self.editor.text, self.sentence.text(), self.shelf.bench(self.name))
        self.worker.run(Task(work, self._tried, self._failed, topic=NAME))

    def _tried(self, trial: Trial) -> None:
        self.summary.setText(trial.summary)
        self.mistakes.show_findings(trial.mistakes)
        self.derivations.show_verdict(trial.verdict, has_mistakes=bool(trial.mistakes))
        self.trees.supply(trial.bench, trial.needed, trial.others)

    def _failed(self, error: TagStudioError) -> None:
        self.derivations.show_verdict(None)
        self.derivations.canvas.show_message(str(error))
