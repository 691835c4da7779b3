"""Real edits of every kind, with undo, redo and restarts, against a model made of plain lists."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random

import pytest

from tagstudio.formats import FORMATS, ReadOptions, read_document
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.sentence import LAYERS, Sentence
from tagstudio.operations import recutting, tokens
from tagstudio.operations.exporting import export_project
from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tests.store.random_edits import EDITS, RULES, span_of

FILES = [
    *("traces_function_tags.mrg", "bom_crlf_no_final_newline.mrg"),
    *("multiword_and_empty_nodes.conllu", "alignments.amr"),
]
FORMS = [[], ["owl"], ["(", "é"], ["1/2", "%", "#"]]


@dataclass(frozen=True)
class Row:
    document: str
    sentence: Sentence
    statuses: dict
    comments: frozenset = frozenset()


class Session:
    """Each step changes the project, and returns the rows that it should then hold."""

    def __init__(self, random, path):
        self.random, self.path, self.project = random, path, Project.open(path)
        self.rows, self.past, self.future, self.done = self.stored(), [], [], Counter()

    def stored(self, numbers=None):
        views = self.project.views() if numbers is None else map(self.project.view, numbers)
        return [
            Row(
                view.document.name,
                view.sentence,
                {layer: each.status for layer, each in view.shown.items()},
                frozenset(each.text for each in self.project.comments(view)),
            )
            for view in views
        ]

    def step(self):
        random = self.random
        if random.random() < 0.03:
            self.project.close()
            self.project = Project.open(self.path)
            assert self.stored() == self.rows
        if random.random() < 0.12 or not self.rows:
            back = random.random() < 0.6 or not self.rows
            for _ in range(random.randint(1, 4)):
                self.travel(back)
            return
        steps = [self.mark, self.comment, self.drop, self.retoken, self.cut, self.join]
        step = random.choices([self.edit, *steps, self.delete, self.file], [20, *[2] * 6, 1, 1])[0]
        index, rows = random.randrange(len(self.rows)), self.rows
        with suppress(EditRefused):
            rows = step(self.project.view(index + 1), index, self.rows[index])
        if rows != self.rows:
            self.past.append(self.rows)
            self.future.clear()
            self.done[step.__name__] += 1
        self.expect(rows)

    def expect(self, rows):
        """Check the first rows that differ. Reading them all at every step would be slow."""
        pairs = enumerate(zip_longest(rows, self.rows[: len(rows)]), 1)
        changed = {number: new for number, (new, old) in pairs if new is not old}
        numbers, self.rows = list(changed)[:3], rows
        assert self.project.count() == len(rows)
        assert self.stored(numbers) == [changed[number] for number in numbers]
        assert all(fits(changed[number].sentence) for number in numbers)

    def travel(self, back):
        source, target = (self.past, self.future) if back else (self.future, self.past)
        assert bool(self.project.undo() if back else self.project.redo()) == bool(source)
        if source:
            target.append(self.rows)
            self.expect(source.pop())

    def put(self, index, *rows, replaced=1):
        return [*self.rows[:index], *rows, *self.rows[index + replaced :]]

    def edit(self, view, index, row):
        layer, edit = self.random.choice(EDITS)
        value = edit(self.random, view)
        self.project.edit(view, layer, value, "Edit")
        if value == row.sentence.layers.get(layer):
            return self.rows
        sentence, statuses = row.sentence.with_layer(layer, value), {layer: "in progress"}
        return self.put(index, replace(row, sentence=sentence, statuses=row.statuses | statuses))

    def mark(self, view, index, row):
        status = self.random.choice(["accepted", "flagged"] if row.statuses else ["accepted"])
        self.project.set_status(view, LAYERS, status)
        return self.put(index, replace(row, statuses=dict.fromkeys(row.statuses, status)))

    def comment(self, view, index, row):
        if old := self.project.comments(view)[1:]:
            self.project.delete_comment(view, old[0])
            return self.put(index, replace(row, comments=row.comments - {old[0].text}))
        text = f"Why {self.random.random()}?"
        self.project.comment(view, self.random.choice(LAYERS), text)
        return self.put(index, replace(row, comments=row.comments | {text}))

    def drop(self, view, index, row):
        self.project.delete_layer(view, layer := self.random.choice(LAYERS))
        statuses = {each: status for each, status in row.statuses.items() if each != layer}
        sentence = row.sentence.with_layer(layer, None)
        return self.put(index, replace(row, sentence=sentence, statuses=statuses))

    def retoken(self, view, index, row):
        (first, last), forms = span_of(self.random, view), self.random.choice(FORMS)
        edit, *arguments = self.random.choice(
            [
                (tokens.edit_token, first, forms),
                (tokens.insert_tokens, first - 1, forms),
                (tokens.merge_tokens, first, min(last, first + 2)),
            ]
        )
        return self.recut([view], [edit(row.sentence, *arguments)])

    def cut(self, view, index, row):
        token, id = span_of(self.random, view)[1], self.project.unused_id(view)
        return self.recut([view], tokens.split_sentence(row.sentence, token, RULES, id))

    def join(self, view, index, row):
        if view.position + 1 == view.document.size:
            return self.rows
        other = self.project.view(view.number + 1)
        return self.recut([view, other], [tokens.join_sentences(row.sentence, other.sentence)])

    def delete(self, view, index, row):
        if view.document.size > 3:
            recutting.delete_sentence(self.project, view)
            return self.put(index)
        added = recutting.insert_sentence(self.project, view, "Rain falls.", True).view.sentence
        assert added.words[0] == "Rain"
        return self.put(index, Row(row.document, added, {}), row)

    def recut(self, views, sentences):
        if [view.sentence for view in views] == sentences:
            return self.rows
        self.project.recut(views, sentences, "Cut")
        index = views[0].number - 1
        old = self.rows[index : index + len(views)]
        rows = [
            Row(old[0].document, new, {layer: status(old, new, layer) for layer in new.layers})
            for new in sentences
        ]
        rows[0] = replace(rows[0], comments=old[0].comments | old[-1].comments)
        return self.put(index, *rows, replaced=len(views))

    def file(self, view, index, row):
        own = [each for each in self.rows if each.document == row.document]
        others = [each for each in self.rows if each.document != row.document]
        if (chance := self.random.random()) < 0.5:
            self.project.rename_document(view.document, name := f"{chance}")
            renamed = [replace(each, document=name) for each in own]
            return self.put(view.document.first - 1, *renamed, replaced=len(own))
        if chance < 0.9 and own + others != self.rows:
            self.project.move_document(view.document, 0)
            return own + others
        if len(self.project.documents()) < len(FILES):
            return self.rows
        self.project.delete_document(view.document)
        return others

    def check_exports(self, out):
        """Every format can be written and read again, and JSON lines lose nothing."""
        for format in FORMATS:
            try:
                problems = export_project(self.project, out, format).problems
            except TagStudioError as error:
                assert "nothing to write" in str(error)
                continue
            assert not [each for each in problems if "read back" in each.cause]
            records = list(read_document(out, ReadOptions(format=format, lines=True)).records)
            assert not [record.problem for record in records if record.problem]
            if format == "jsonl":
                assert [each.sentence for each in records] == [r.sentence for r in self.rows]


def fits(sentence):
    """Whether every layer is about the sentence's own words."""
    words, syntax, dependencies = sentence.words, sentence.syntax, sentence.dependencies
    return (
        (not syntax or syntax.tree.words == words)
        and (not dependencies or tuple(row.form for row in dependencies.words) == words)
        and (not sentence.roles or sentence.roles.words == words)
    )


def status(old, new, layer):
    """After a cut, an analysis that is unchanged keeps its status, and a flag stays."""
    if len(old) == 1 and old[0].sentence.layers.get(layer) == new.layers[layer]:
        return old[0].statuses[layer]
    return "flagged" if "flagged" in (row.statuses.get(layer) for row in old) else "in progress"


@pytest.mark.parametrize(
    ("seed", "steps"), [(0, 150), pytest.param(1, 3_000, marks=pytest.mark.slow)]
)
def test_a_session_follows_the_model_and_undoes_to_the_original_bytes(
    inputs, tmp_path, seed, steps
):
    import_files(tmp_path / "work.tagstudio", [inputs / name for name in FILES])
    session, out = Session(Random(seed), tmp_path / "work.tagstudio"), tmp_path / "out"

    for step in range(1, steps + 1):
        session.step()
        if step % 500 == 150:
            session.check_exports(out)
    while session.past:
        session.travel(back=True)

    with session.project as project:
        assert len(session.done) >= 8 and project.undo() is None
        for document in project.documents():
            export_project(project, out, documents=[document])
            assert out.read_bytes() == (inputs / document.origin).read_bytes()
