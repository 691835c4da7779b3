"""Random edits, undos and restarts, against a model that keeps whole copies of its state."""

import copy
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tagstudio.formats import ReadOptions
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.graph import Graph, Instance
from tagstudio.model.roles import Predicate, Roles
from tagstudio.model.sentence import LAYERS, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.importing import import_files
from tagstudio.store import Project

picks = st.integers(0, 3)
layers = st.sampled_from(LAYERS)
labels = st.sampled_from("ABC")


def value_of(layer, label):
    return {
        "syntax": Syntax(Tree(label, (), "word")),
        "dependencies": Dependencies((Row("1", "word", upos=label),)),
        "roles": Roles(("word",), (Predicate(1, f"{label}.01"),)),
        "graph": Graph((Instance("x", label),)),
    }[layer]


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "work.tagstudio"
        file = self.path.with_name("words.txt")
        file.write_text("one\ntwo\n")
        import_files(self.path, [file], ReadOptions(lines=True))
        self.project = Project.open(self.path)
        self.words = {"one": {}, "two": {}}  # word: {layer: (value, status)}
        self.proposed = {}
        self.past, self.future, self.typed = [], [], 0

    def teardown(self):
        self.project.close()
        self.folder.cleanup()

    def pick(self, index):
        index %= len(self.words)
        return list(self.words)[index], self.project.view(index + 1)

    def shown(self, word):
        proposed = {layer: (v, "new") for (w, layer), v in self.proposed.items() if w == word}
        return proposed | self.words[word]

    def remember(self, word):
        self.past.append((word, copy.deepcopy(self.words)))
        self.future.clear()

    @rule(index=picks, layer=layers, label=labels, join=st.booleans())
    def edit(self, index, layer, label, join):
        (word, view), value = self.pick(index), value_of(layer, label)
        join = join and bool(self.past) and self.past[-1][0] == word
        self.project.edit(view, layer, value, "Edit", join=join)
        if self.shown(word).get(layer, [None])[0] != value:
            self.future.clear() if join else self.remember(word)
            self.words[word][layer] = value, "in progress"

    @rule(index=picks, status=st.sampled_from(["accepted", "flagged"]))
    def set_status(self, index, status):
        word, view = self.pick(index)
        if shown := self.shown(word):
            self.project.set_status(view, LAYERS, status)
            if any(old != status for _, old in shown.values()):
                self.remember(word)
                self.words[word] = {layer: (value, status) for layer, (value, _) in shown.items()}

    @rule(index=picks, layer=layers, label=labels)
    def propose(self, index, layer, label):
        word, view = self.pick(index)
        self.project.propose("model", [(view, layer, value_of(layer, label))])
        self.proposed[word, layer] = value_of(layer, label)

    @precondition(lambda self: len(self.words) < 4)
    @rule()
    def add_sentence(self):
        self.typed += 1
        word = f"typed{self.typed}"
        self.project.add_sentence(Sentence((word,)))
        self.remember(word)
        self.words[word] = {}

    @rule(times=st.integers(1, 3))
    def undo(self, times):
        for _ in range(times):
            self.travel(self.project.undo(), self.past, self.future)

    @rule()
    def redo(self):
        self.travel(self.project.redo(), self.future, self.past)

    def travel(self, change, source, target):
        assert (change is None) == (not source)
        if source:
            word, state = source.pop()
            target.append((word, self.words))
            self.words = state
            assert (change.view and str(change.view.sentence)) == (word if word in state else None)

    @rule()
    def restart(self):
        self.project.close()
        self.project = Project.open(self.path)

    @invariant()
    def agrees(self):
        found = [
            (str(view.sentence), {layer: (a.value, a.status) for layer, a in view.shown.items()})
            for view in self.project.views()
        ]
        assert found == [(word, self.shown(word)) for word in self.words]
        assert self.project.unexported() == len(self.past)
        assert bool(self.project.next_redo()) == bool(self.future)


TestStore = Store.TestCase
TestStore.settings = settings(max_examples=15, stateful_step_count=30)
