"""Parser output is corrected to gold by keyboard alone, through supertags, heads and sites."""

from itertools import islice

import pytest

from tagstudio.formats.penn import parse_tree
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import extract
from tagstudio.tag.edits import differing
from tagstudio.tag.pins import brackets_of
from tagstudio.tag.sites import Site
from tests.ui.test_trees_to_gold import OWN, Annotator, is_plain

TYPED = str.maketrans("↓◇◆ε", "!@+~")


class TagAnnotator:
    """Knows the gold derivation, looks at the one on screen, and presses keys."""

    def __init__(self, user, tree):
        self.user, self.desk, self.tree, self.gold = user, user.desk, tree, extract(tree)
        self.corrections = 0

    def correct(self):
        self.user.wait(lambda: self.desk.derivation)
        self.user.rest()
        self.user.press("Space")
        while self.desk.token:
            if not self.correct_word(self.desk.token):
                self.user.press("Space")
        assert not differing(self.desk.derivation, self.gold)
        while brackets_of(self.desk.sentence.syntax.tree) != brackets_of(self.tree):
            self.correct_placement()
        # Parts of speech, function tags and indices are set in the Tree tab.
        self.user.press("Ctrl+1")
        Annotator(self.user).correct(self.tree)
        self.user.press("F6", "Return")
        return self.corrections

    def correct_word(self, token):
        shown, gold = self.desk.derivation.entry(token), self.gold.entry(token)
        if shown.supertag != gold.supertag:
            keys = {offer.choice: offer.key for offer in self.user.alternatives.supertags.offers}
            self.user.type(keys.get(gold.supertag) or f"s{gold.supertag.translate(TYPED)}\r")
        elif shown.attachment.head != gold.attachment.head:
            self.user.press("H")
            letters = {head: name for name, head in self.user.annotate.picker.letters.items()}
            self.user.type(letters.get(gold.attachment.head, "0"))
        else:
            return False
        return self.wait_for_repair()

    def correct_placement(self):
        links = [
            (token, shown.attachment, gold.attachment)
            for token, (shown, gold) in enumerate(
                zip(self.desk.derivation.entries, self.gold.entries, strict=True), 1
            )
        ]
        wrong = [link for link in links if link[1].address != link[2].address]
        wrong = wrong or [link for link in links if link[1].level != link[2].level]
        # Modifiers make room for each other: the outermost rises first, and the innermost sinks.
        token, shown, gold = max(
            wrong, key=lambda x: abs(x[0] - x[2].head) * (x[2].level - x[1].level)
        )
        while self.desk.token != token:
            self.user.press("Right" if (self.desk.token or 0) < token else "Left")
        if shown.address != gold.address:
            self.user.press("A")
            letters = {site: name for name, site in self.user.annotate.picker.site_letters.items()}
            self.user.type(letters[Site(gold.head, gold.address)])
        else:
            self.user.press("]" if shown.level < gold.level else "[")
        self.wait_for_repair()

    def wait_for_repair(self):
        self.user.rest()
        self.corrections += 1
        assert not self.user.notice
        assert self.corrections < 100
        return True


def correct_and_export(user, trees):
    user.parse_words_of(trees)
    user.press("Ctrl+1", "F6")
    corrections = sum(TagAnnotator(user, tree).correct() for tree in trees)
    assert user.export_trees() == trees
    return corrections


def test_sentences_with_traces_and_a_supertag_that_no_model_knows(user):
    odd = "( (S (NP-SBJ (NNS Gulls)) (VP (VBP wheel) (ODD (IN above) (NP (PRP us)))) (. .)))"
    assert correct_and_export(user, list(map(parse_tree, [*OWN, odd]))) > 0


@pytest.mark.slow
def test_twenty_real_sentences(user, corpora):
    trees = (sentence.syntax.tree for sentence in read_sentences(corpora / "masc/dev.mrg"))
    chosen = list(islice((t for t in trees if 8 <= len(t.words) <= 40 and is_plain(t)), 0, 400, 20))
    assert len(chosen) == 20
    assert correct_and_export(user, chosen) >= 10
