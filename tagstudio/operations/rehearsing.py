"""More trees to learn from, for a project whose trees are plainer than its parser's.

Without function tags and traces, many words have other supertags and heads. Relearning those from
a few corrections costs the parser more brackets than it gains. So it also gets its own parses of
the project's other sentences, made as plain as the corrections.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree, split_label
from tagstudio.operations.parsing import load_parser, parse_sentences
from tagstudio.operations.progress import Progress, tracked
from tagstudio.plugin.discovery import DEFAULT_PARSER

_TIMES, _MOST = 5, 1_500  # sentences parsed for each correction, and in all
_EXPECTED = 5  # a category is not the project's if this many were to be expected, and it has none


def rehearsal(
    path: Path, model: str, corrected: Sequence[Sentence], progress: Progress
) -> list[Sentence]:
    """Return plain parses of the project's uncorrected sentences, or none if it needs none."""
    from tagstudio.store import Project  # training on files should not load SQLAlchemy

    gold = _trees(corrected)
    if not gold or any(map(_is_marked, gold)):
        return []
    with Project.open(path) as project:
        texts = {view.bare.words for view in project.views()}
    others = sorted(texts - {(), *(sentence.words for sentence in corrected)})
    chosen = random.Random(0).sample(others, min(len(others), _TIMES * len(gold), _MOST))
    sentences = tracked(map(Sentence, chosen), progress, len(chosen), every=10)
    parses = parse_sentences(load_parser(DEFAULT_PARSER, model), sentences)
    parsed = _trees(sentence for sentence, fallback in parses if not fallback)
    if not any(map(_is_marked, parsed)):
        return []
    used, written = _categories(gold), _categories(parsed)
    scale = used.total() / written.total()
    unused = {name for name in written.keys() - used.keys() if written[name] * scale >= _EXPECTED}
    plain = (Tree(tree.label, _plain(tree.children, unused)) for tree in parsed)
    return [Sentence(tree.words, syntax=Syntax(tree)) for tree in plain]


def _trees(sentences: Iterable[Sentence]) -> list[Tree]:
    return [one.syntax.tree for one in sentences if one.syntax and one.syntax.tree]


def _is_marked(tree: Tree) -> bool:
    return any(
        node.is_empty_element or (node.children and split_label(node.label).functions)
        for node in tree.subtrees()
    )


def _categories(trees: Iterable[Tree]) -> Counter[str]:
    phrases = (node for tree in trees for node in tree.subtrees() if node.children)
    return Counter(split_label(phrase.label).category for phrase in phrases)


def _plain(siblings: Sequence[Tree], unused: Collection[str]) -> tuple[Tree, ...]:
    """Take away function tags, indices, empty elements, and the brackets of unused categories."""
    kept: list[Tree] = []
    for node in siblings:
        if not node.children:
            kept += [] if node.is_empty_element else [node]
        elif children := _plain(node.children, unused):
            category = split_label(node.label).category
            kept += children if category in unused else [Tree(category, children)]
    return tuple(kept)
