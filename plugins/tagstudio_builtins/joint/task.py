"""What the joint parser learns from a treebank."""

from collections.abc import Iterator, Sequence
from typing import Any

from tagstudio.plugin import (
    Derivation,
    HeadRules,
    Sentence,
    Syntax,
    Tree,
    derive,
    placements,
)
from tagstudio.plugin.decoding import label_number
from tagstudio.plugin.training import Head, Numbering, Task
from tagstudio_builtins.joint.classes import Classes
from tagstudio_builtins.joint.marks import functions_of, interior_of, name_interior
from tagstudio_builtins.joint.network import JointHead

_WORDLIKE = {"ADJP": "JJ", "NML": "JJ", "ADVP": "RB"}  # the tag of such a phrase, written whole


class JointTask(Task[Derivation]):
    name = "joint"

    def __init__(self, classes: Any) -> None:
        super().__init__(classes)
        self._classes = Classes.from_json(classes)
        self._numberings = {
            name: Numbering(getattr(self._classes, name))
            for name in ("supertags", "tags", "functions", "interiors", "placements")
        }

    @staticmethod
    def read(sentence: Sentence, rules: HeadRules) -> Derivation | None:
        if not (sentence.words and sentence.syntax) or sentence.syntax.unfinished:
            return None
        derivation = derive(sentence.syntax, rules)
        # Several roots under the outer bracket are a slip that the parser should not learn.
        is_whole = all(tag.root.category != "TOP" for tag in derivation.supertags)
        return derivation if is_whole else None

    @staticmethod
    def variants(sentence: Sentence) -> Iterator[Sentence]:
        """The Wall Street Journal, and many tokenisers, keep hyphenated words whole."""
        tree = sentence.syntax.tree if sentence.syntax and "-" in sentence.words else None
        if tree and (joined := _hyphenated(tree)) != tree:
            yield Sentence(joined.words, syntax=Syntax(joined))

    @staticmethod
    def learn(analyses: Sequence[Derivation], base: Any = None) -> Any:
        classes = Classes.learn(analyses)
        return (Classes.from_json(base).extended(classes) if base else classes).to_json()

    def targets(self, analysis: Derivation) -> dict[str, list[int]]:
        entries, wishes = analysis.entries, placements(analysis)
        values: dict[str, Sequence[object]] = {
            "supertags": analysis.supertags,
            "tags": [entry.pos for entry in entries],
            "functions": [functions_of(entry) for entry in entries],
            "interiors": [name_interior(interior_of(entry)) for entry in entries],
            "placements": [wishes.get(token) for token in range(1, len(entries) + 1)],
        }
        return {name: self._numberings[name](column) for name, column in values.items()} | {
            "heads": list(analysis.heads),
            "labels": [label_number(label) for label in analysis.labels],
        }

    def head(self, width: int, size: int, dropout: float) -> Head:
        return JointHead(self._classes, width, size, dropout)


def _hyphenated(tree: Tree, parent: str = "") -> Tree:
    if tree.word is not None:
        return tree
    children: list[Tree] = []
    for child in (_hyphenated(child, tree.label) for child in tree.children):
        before = children[-2:]
        if (
            len(before) == 2
            and before[1] == Tree("HYPH", (), "-")
            and before[0].word
            and child.word
        ):
            children[-2:] = [Tree(child.label, (), f"{before[0].word}-{child.word}")]
        else:
            children.append(child)
    category = tree.label.partition("-")[0]
    if len(children) == 1 < len(tree.children) and category in _WORDLIKE:
        tag = "NNP" if children[0].label == "NNP" else _WORDLIKE[category]
        children = [Tree(tag, (), children[0].word)]
        if parent.startswith(("NP", "NML")) and tree.label == category:
            return children[0]
    return Tree(tree.label, tuple(children))
