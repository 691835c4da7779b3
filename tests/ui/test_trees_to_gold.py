"""Parser output is corrected to gold by keyboard alone, in the trees-only layout."""

import re
from collections import defaultdict
from itertools import islice

import pytest

from tagstudio.formats.penn import parse_tree
from tagstudio.model.label_edits import chains, indices_of, text_of
from tagstudio.model.tree import split_label
from tagstudio.operations.rendering import View
from tagstudio.operations.sources import read_sentences
from tagstudio.ui.trees.outline import Outline

OWN = [
    "( (S (NP-SBJ-1 (DT The) (NNS nets)) (VP (VBD were) (VP (VBN mended) (NP (-NONE- *-1))"
    " (PP-LOC (IN on) (NP (NP (DT the) (NN quay)) (PP-LOC (IN by) (NP (DT the) (NN mill)))))))"
    " (. .)))",
    "( (SBARQ (WHNP-1 (WP What)) (SQ (VBD did) (NP-SBJ-2 (DT the) (NN pilot)) (VP (VB hope)"
    " (S (NP-SBJ-2 (-NONE- *PRO*)) (VP (TO to) (VP (VB chart) (NP (-NONE- *T*-1))))))) (. ?)))",
    "( (S (NP-SBJ (NP (DT The) (JJ old)) (SBAR (WHNP-3 (-NONE- 0)) (S (NP-SBJ (PRP we))"
    " (VP (VBP trust) (NP (-NONE- *T*-3)))))) (VP (VBP man) (NP (DT the) (NNS boats))) (. .)))",
]


def bare(text):
    return re.sub(r"(?<=.)([-=]\d+)+$", "", text)


def stacks(outline):
    """Each span's phrases, from the top down."""
    found = defaultdict(list)
    for at in outline.phrases:
        if outline.spans[at]:
            found[outline.spans[at]].append(at)
    return found


def written(node):
    return " ".join(bare(text_of(part)) for part in node.subtrees())


class Annotator:
    """Knows the gold tree, looks at the one on screen, and presses keys."""

    def __init__(self, user):
        self.user, self.tab = user, user.annotate.tabs.tab(View.TREE)

    def correct(self, tree):
        gold, done = Outline(tree), []
        while self.tab.outline.tree != tree:
            steps = (self.tags, self.brackets, self.empty_elements, self.indices)
            step = next(step for find in steps for step in find(self.tab.outline, gold))
            key, address, answer = step
            shown = self.tab.outline
            decision = key, shown.bracket(address), shown.tree.at(address).label, answer
            assert key in "NX" or decision not in done, f"The parser undid {decision}."
            assert len(done) < 200
            done.append(decision)
            self.perform(*step)
            assert not self.user.notice
            self.user.wait(lambda: not self.tab.corrector.is_repairing)
        return len(done)

    def perform(self, key, address, answer):
        self.user.press("S")
        self.pick(address)
        if key == "range":
            last, answer = answer
            while self.tab.stretch.last != self.tab.outline.word(last):
                self.user.press("Shift+Right")
        self.user.press({"range": "B", "after": "Shift+N"}.get(key, key))
        if key == "I":
            self.pick(answer)
        elif answer:
            self.user.type(answer)
            self.user.press("Return")

    def pick(self, address):
        wanted = self.tab.outline.target(address)
        self.user.type(next(name for name, to in self.tab.picker.letters.items() if to == wanted))

    def tags(self, shown, gold):
        pairs = zip(shown.tree.tokens(), gold.tree.tokens(), strict=True)
        for token, (leaf, right) in enumerate(pairs, 1):
            if leaf.label != right.label:
                yield "L", shown.word(token), right.label

    def brackets(self, shown, gold):
        ours, theirs = stacks(shown), stacks(gold)
        for span in [*theirs, *ours]:
            have = [bare(shown.tree.at(at).label) for at in ours[span]]
            want = [bare(gold.tree.at(at).label) for at in theirs[span]]
            if len(have) > len(want):
                spare = next((n for n, label in enumerate(have) if label not in want), 0)
                yield "X", ours[span][spare], None
            elif len(have) < len(want) and have:
                yield "B", ours[span][0], want[-len(have) - 1]
            elif len(have) < len(want):
                yield "range", shown.word(span[0]), (span[-1], want[-1])
            for at, old, new in zip(ours[span], have, want, strict=False):
                added = split_label(new).functions[-1:]
                if added and new == f"{old}-{added[0]}":
                    yield "T", at, added[0]
                elif old != new:
                    yield "L", at, new

    def empty_elements(self, shown, gold):
        for at, right in gold.tree.walk():
            if not gold.spans.get(at) or not right.children:
                continue
            have = shown.tree.at(at).children
            for place in range(max(len(have), len(right.children))):
                ours, theirs = (
                    side[place] if place < len(side) else None for side in (have, right.children)
                )
                missing = theirs and not theirs.tokens()
                if ours and not ours.tokens():
                    if not (missing and written(ours) == written(theirs)):
                        yield "X", (*at, place + 1), None
                elif missing:
                    yield "N" if ours else "after", (*at, place + bool(ours)), written(theirs)

    def indices(self, shown, gold):
        fresh = max(chains(shown.tree), default=0) + 1
        for index, bearers in sorted(chains(gold.tree).items()):
            antecedent, *others = sorted(bearers, key=lambda at: gold.tree.at(at).is_empty_element)
            is_free = index == fresh and not indices_of(shown.tree.at(antecedent))
            if is_free or indices_of(shown.tree.at(antecedent)) == {index: "-"}:
                for at in others:
                    if not indices_of(shown.tree.at(at)) and "=" not in text_of(gold.tree.at(at)):
                        yield "I", at, antecedent
        for at in gold.spans:
            if text_of(shown.tree.at(at)) != text_of(gold.tree.at(at)):
                yield "L", at, text_of(gold.tree.at(at))


def correct_and_export(user, trees):
    user.parse_words_of(trees)
    user.press("Ctrl+L")
    edits = 0
    for tree in trees:
        user.wait(lambda: user.desk.derivation)
        edits += Annotator(user).correct(tree)
        user.press("Return")
    assert user.export_trees() == trees
    return edits


def test_three_sentences_with_traces(user):
    assert correct_and_export(user, list(map(parse_tree, OWN))) > 0


def is_plain(tree):
    """Whether it has no transcription code, and each empty phrase holds one element."""
    nodes = list(tree.subtrees())
    return len(tree.children) == 1 and not any(
        node.is_aside or (len(node.children) > 1 and not node.tokens()) for node in nodes
    )


@pytest.mark.slow
def test_twenty_real_sentences(user, corpora):
    trees = (sentence.syntax.tree for sentence in read_sentences(corpora / "masc/dev.mrg"))
    chosen = list(islice((t for t in trees if 8 <= len(t.words) <= 40 and is_plain(t)), 0, 400, 20))
    assert len(chosen) == 20
    assert sum(bool(chains(tree)) for tree in chosen) >= 5
    assert correct_and_export(user, chosen) >= 20
