"""What the dependency parser learns from a treebank."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tagstudio.plugin import Dependencies, HeadRules, Row, Sentence
from tagstudio.plugin.training import Head, Numbering, Task
from tagstudio_builtins.dependencies.classes import Classes, script_of, tag_of
from tagstudio_builtins.dependencies.network import DependencyHead


class DependencyTask(Task[Dependencies]):
    name = "dependencies"

    def __init__(self, classes: Any) -> None:
        super().__init__(classes)
        self._classes = Classes.from_json(classes)
        self._tags, self._lemmas = Numbering(self._classes.tags), Numbering(self._classes.lemmas)
        self._relations = Numbering(self._classes.relations)

    @staticmethod
    def read(sentence: Sentence, rules: HeadRules) -> Dependencies | None:
        analysis = sentence.dependencies
        heads = analysis.heads if analysis else ()
        is_whole = 0 in heads and all(head is not None and head <= len(heads) for head in heads)
        return analysis if is_whole else None

    @staticmethod
    def variants(sentence: Sentence) -> Iterator[Sentence]:
        """Many tokenisers keep hyphenated words whole."""
        if sentence.dependencies and "-" in sentence.words:
            rows = list(sentence.dependencies.words)
            for at in reversed(range(1, len(rows) - 1)):
                if rows[at].form == "-" and rows[at].xpos == "HYPH" and at + 1 < len(rows):
                    rows = _joined(rows, at - 1)
            if len(rows) < len(sentence.words):
                words = tuple(row.form for row in rows)
                yield Sentence(words, dependencies=Dependencies(tuple(rows)))

    @staticmethod
    def learn(analyses: Sequence[Dependencies], base: Any = None) -> Any:
        classes = Classes.learn(analyses)
        return vars(Classes.from_json(base).extended(classes) if base else classes)

    def targets(self, analysis: Dependencies) -> dict[str, list[int]]:
        rows = analysis.words
        return {
            "heads": [int(row.head) for row in rows],
            "relations": self._relations(row.deprel for row in rows),
            "tags": self._tags(map(tag_of, rows)),
            "lemmas": self._lemmas(map(script_of, rows)),
        }

    def head(self, width: int, size: int, dropout: float) -> Head:
        return DependencyHead(self._classes, width, size, dropout)


def _joined(rows: list[Row], at: int) -> list[Row]:
    """Make one word of three, if only one of them has its head elsewhere."""
    parts = rows[at : at + 3]
    tops = [row for row in parts if not at < int(row.head) <= at + 3]
    if len(tops) != 1:
        return rows
    form, lemma = "".join(row.form for row in parts), f"{parts[0].form}-{parts[2].lemma}"
    whole = replace(tops[0], form=form, lemma=lemma if tops[0].upos == "PROPN" else lemma.lower())

    def moved(head: int) -> int:
        return head if head <= at else max(at + 1, head - 2)

    return [
        replace(row, id=str(number), head=str(moved(int(row.head))))
        for number, row in enumerate([*rows[:at], whole, *rows[at + 3 :]], 1)
    ]
