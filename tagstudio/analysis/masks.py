"""PropBank's skeleton files mask their words. Finding each sentence in a corpus that has them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import PurePosixPath

from tagstudio.formats.comments import CONLLU
from tagstudio.formats.propbank import MASK
from tagstudio.model.dependencies import BLANK
from tagstudio.model.role_places import with_heads
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree, escape

Sentences = Sequence[Sentence | None]
_LEAST_SHARE = 0.6  # of tags that must agree: a treebank's later releases correct some
_MOST_SEARCHED = 5_000  # sentences in one document; searching takes quadratic time


def is_masked(sentence: Sentence | None) -> bool:
    return sentence is not None and sentence.words[:1] == (MASK,) and len({*sentence.words}) == 1


def aligned(masked: Sentences, full: Sentences) -> dict[int, int]:
    """Map the index of each masked sentence to that of its partner, if it surely has one.

    Partners have the same document, place and length, and mostly the same parts of speech.
    """
    ours, theirs = _documents(masked), _documents(full)
    theirs = {name.partition("-")[2]: found for name, found in theirs.items()} | theirs
    groups = [(indices, theirs[name]) for name, indices in ours.items() if name in theirs and name]
    found: dict[int, int] = {}
    for own, other in groups or [(list(range(len(masked))), list(range(len(full))))]:
        tags, other_tags = [_tags(masked[at]) for at in own], [_tags(full[at]) for at in other]
        pairs = [(a, b) for a, b in _in_step(tags, other_tags) if _fit(tags[a], other_tags[b])]
        if 2 * len(pairs) > len(own):  # or the few that fit do so by chance
            found |= {own[a]: other[b] for a, b in pairs}
    return found


def unmasked(masked: Sentence, full: Sentence) -> Sentence:
    """Return a sentence with its partner's words, and the heads that its dependencies give."""
    words = iter(full.words)

    def filled(tree: Tree) -> Tree:
        if tree.word is not None:
            return replace(tree, word=escape(next(words)))
        return replace(tree, children=tuple(map(filled, tree.children)))

    tree = masked.syntax and masked.syntax.tree
    roles = masked.roles and replace(masked.roles, words=full.words)
    if roles and full.dependencies:
        roles = with_heads(roles, full)
    return replace(full, syntax=Syntax(filled(tree)) if tree else None, roles=roles)


def _documents(sentences: Sentences) -> dict[str, list[int]]:
    """Group by `# newdoc id`, or by the file that PropBank's first column names."""
    names, name = [], ""
    for sentence in sentences:
        if sentence and is_masked(sentence):
            name = PurePosixPath((sentence.id or "").rpartition(":")[0]).stem
        elif sentence:
            name = CONLLU.value(sentence.comments, "newdoc id") or name
        names.append(name)
    return {key: list(group) for key, group in groupby(range(len(names)), names.__getitem__)}


def _tags(sentence: Sentence | None) -> tuple[str, ...]:
    if sentence and sentence.dependencies:
        return tuple(row.xpos for row in sentence.dependencies.words)
    if sentence and sentence.syntax and sentence.syntax.tree:
        return tuple(leaf.label for leaf in sentence.syntax.tree.tokens())
    return (BLANK,) * len(sentence.words) if sentence else ()


def _in_step(
    ours: Sequence[tuple[str, ...]], theirs: Sequence[tuple[str, ...]]
) -> Iterator[tuple[int, int]]:
    """Pair by position or, if sentences were added or lost, by the stretches that agree."""
    if len(ours) == len(theirs):
        yield from enumerate(range(len(ours)))
    elif len(ours) <= _MOST_SEARCHED:
        for _, a, a_end, b, b_end in SequenceMatcher(None, ours, theirs).get_opcodes():
            if a_end - a == b_end - b:
                yield from zip(range(a, a_end), range(b, b_end), strict=True)


def _fit(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if not ours or len(ours) != len(theirs):
        return False
    agreeing = sum(a == b or BLANK in (a, b) for a, b in zip(ours, theirs, strict=True))
    return agreeing >= min(_LEAST_SHARE * len(ours), len(ours) - 1)
