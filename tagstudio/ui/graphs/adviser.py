"""What the editor knows beyond its graph. All that is slow comes from background processes."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tagstudio.amr.lexicon import Lexicon
from tagstudio.amr.sembank import Usage
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.graph import Graph
from tagstudio.operations import graph_choices
from tagstudio.operations.frames import frames_for
from tagstudio.operations.graph_choices import Question, Ranking
from tagstudio.operations.sembanks import Example, Reading, consult, read_words
from tagstudio.store import SentenceView
from tagstudio.ui.asking import Latest
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.worker import Task, Worker


class Adviser(QObject):
    consulted = Signal()  # the lexicon or the examples have changed
    read = Signal()
    ranked = Signal()
    drafted = Signal(object)  # the Graph, or None if drafting failed or its sentence has been left

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor, self._desk = editor, editor.desk
        self.lexicon, self.reading, self.ranking = Lexicon(), Reading([], {}), Ranking()
        self.examples: list[Example] | None = None  # None until they have been looked for
        self.trouble = ""  # why there is no ranking
        self.drafting: set[str] = set()  # the ids of the sentences
        self.reader, self.parser = Worker(self), Worker(self)
        self._consulting = Latest(self.reader, self._take_examples)
        self._listing = Latest(self.reader, self._take_concepts)
        self._reading = Latest(self.reader, self._take_reading)
        self._ranking = Latest(self.parser, self._take_ranking)
        self._project: Path | None = None
        self._question: Question | None = None

    def follow(self, same: bool) -> None:
        """Take up the desk's sentence."""
        desk, view = self._desk, self._desk.view
        if not same:
            self.reading, self.examples = Reading([], {}), None
        if view is None:
            for kind in (self._consulting, self._reading, self._ranking):
                kind.ask(None)
            return
        if desk.project.path != self._project:
            self._project, self.lexicon = desk.project.path, Lexicon(common=self.lexicon.common)
            self.reload_frames()
            if not self.lexicon.common:
                self._listing.ask(graph_choices.known_concepts)
        self._reading.ask(partial(read_words, view.bare.words, desk.sentence.graph))
        if not same:
            self._consulting.ask(partial(consult, desk.project.path, view.id, view.bare.words))

    def reload_frames(self) -> None:
        with self._desk.attempt():
            project = self._desk.project if self._desk.is_open else None
            self.lexicon = replace(self.lexicon, frames=frames_for(project))

    def rank(self) -> None:
        """Ask for the alternatives to what is selected."""
        editor, words, variable = self._editor, self._desk.sentence.words, self._editor.variable
        tokens = editor.tokens or (editor.targets[variable].tokens if variable else ())
        question = Question(words, editor.graph, variable, next(iter(tokens), None), editor.edge)
        if question != self._question:
            self._question, self.ranking = question, Ranking()
            self._ranking.ask(None)
            if self._project and words and (editor.part is not None or tokens):
                self._ranking.ask(partial(graph_choices.rank, self._project, question))

    def likely_concepts(self) -> list[str]:
        """Offer what the selected words may become."""
        tokens, words = self._editor.tokens, self._desk.sentence.words
        if not tokens:
            return []
        chosen, read = [words[token - 1] for token in tokens], self.reading.stems
        stems = [{word.lower()} for word in chosen]
        if len(read) == len(words):
            stems = [set(read[token - 1]) for token in tokens]
        return self.lexicon.for_words(chosen, stems, [each for each, _ in self.ranking.concepts])

    def draft(self) -> None:
        view = self._desk.view
        if view is None or not view.bare.words:
            raise EditRefused("There are no words here to draft a graph from.")
        if view.id not in self.drafting:
            self.drafting.add(view.id)
            work = partial(graph_choices.draft, self._desk.project.path, view.bare.words)
            done = partial(self._take_draft, self._desk.project.path, view)
            self.parser.run(Task(work, done, done))

    def _take_draft(
        self, path: Path, view: SentenceView, answer: tuple[str, Graph] | TagStudioError
    ) -> None:
        desk = self._desk
        self.drafting.discard(view.id)
        graph = None
        if isinstance(answer, TagStudioError):
            desk.refuse(answer)
        elif desk.is_open and desk.project.path == path:
            with desk.attempt():
                desk.project.propose(answer[0], [(view, "graph", answer[1])])
                desk.reload()
                graph = answer[1] if desk.view and desk.view.id == view.id else None
        self.drafted.emit(graph)

    def _take_examples(self, answer: tuple[list[Example], Usage] | TagStudioError) -> None:
        self.examples = []
        if not isinstance(answer, TagStudioError):
            self.examples, self.lexicon = answer[0], replace(self.lexicon, usage=answer[1])
        self.consulted.emit()

    def _take_concepts(self, answer: list[str] | TagStudioError) -> None:
        if isinstance(answer, list):
            self.lexicon = replace(self.lexicon, common=answer)

    def _take_reading(self, answer: Reading | TagStudioError) -> None:
        if isinstance(answer, Reading) and answer != self.reading:
            self.reading = answer
            self.read.emit()

    def _take_ranking(self, answer: Ranking | TagStudioError) -> None:
        if isinstance(answer, Ranking):
            self.ranking, self.trouble = answer, ""
        else:
            self.trouble = f"The parser cannot rank alternatives: {answer}"
        self.ranked.emit()
