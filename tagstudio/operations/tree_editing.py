"""Correcting syntax by editing its tree. The derivation follows, and the edit becomes pins."""

from collections import Counter
from dataclasses import replace

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.supertag import NodeKind
from tagstudio.model.syntax import Bracket, Pin, Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations import correcting
from tagstudio.operations.correcting import Correction
from tagstudio.store import SentenceView
from tagstudio.tag import HeadRules, derive, edits, extract, pinning, pins, replay
from tagstudio.tag.rederiving import rederive


def edit_tree(view: SentenceView, rules: HeadRules, tree: Tree, description: str) -> Correction:
    """Take an edited copy of the sentence's tree, and pin what the edit decided."""
    syntax, old_tree = _shown(view)
    if tree.words != old_tree.words:
        raise EditRefused("An edit of the tree must keep its words.")
    old = extract(old_tree, rules) if syntax.unfinished else derive(syntax, rules)
    new = rederive(old, tree, rules)
    try:
        replay(new)
    except InvalidDerivation as error:  # as when it is nested too deep
        raise EditRefused(str(error)) from None
    correction = correcting.redraw(view, rules, new, description, bracket_pins(old_tree, tree))
    edited = correction.edited
    latest = [
        bracket
        for index, bracket in enumerate(edited.brackets, 1)
        if not any(pinning.overrules(later, bracket) for later in edited.brackets[index:])
    ]
    # Only a word's supertag can hold its empty elements in place.
    retagged = [
        t for t in edits.differing(old, new) if old.supertags[t - 1] != new.supertags[t - 1]
    ]
    if _is_reshaped(old_tree, tree):
        # The parser's own labels and traces, which such an edit shifts about, are no decisions.
        every = pinning.redrawn(syntax, new).pins
        for token, (was, now) in enumerate(zip(old.entries, new.entries, strict=True), 1):
            every = every if was.pos == now.pos else pins.with_pin(every, Pin(token, tag=now.pos))
        holders = [p.token for p in syntax.pins if p.supertag and p.keeps_marks]
    else:
        every = edited.pins
        holders = [t for t in retagged if any(_has_empty(each, t) for each in (old, new))]
    for token in (token for token in holders if token in retagged):
        every = pins.with_pin(every, Pin(token, new.entry(token).supertag, keeps_marks=True))
    # Later repairs of imported or accepted work stay as near as they can to this tree.
    baseline = new if edited.baseline else None
    edited = replace(edited, pins=every, brackets=tuple(latest), baseline=baseline)
    return replace(correction, edited=edited)


def has_consequences(view: SentenceView, tree: Tree) -> bool:
    """Whether the parser should reconsider the rest of its guess in the light of this edit.

    An edited tree is valid as it stands, so imported and accepted work needs no repair. Nor is
    there one while a pinned phrase stands twice over its words, which no pin can ask for.
    """
    syntax, old = _shown(view)
    before, after = Counter(pins.brackets_of(old)), Counter(pins.brackets_of(tree))
    doubled = [phrase for phrase in after if min(before[phrase], after[phrase]) > 1]
    if any(pins.matches(pin, phrase) for pin in syntax.brackets for phrase in doubled):
        return False
    return _is_reshaped(old, tree) and correcting.is_guess(view)


def bracket_pins(old: Tree, new: Tree) -> list[Bracket]:
    """Return what an edit decided about brackets, leaving out what merely followed from it."""
    before, after = Counter(pins.brackets_of(old)), Counter(pins.brackets_of(new))
    gone, come = list((before - after).elements()), list((after - before).elements())
    written = {phrase for _, phrase in pins.phrases(old)}
    labelled = [phrase for _, phrase in pins.phrases(new) if phrase not in written]
    shrunk = [(a, b) for a in gone for b in come if _is_part_of(b, a)]
    grown = [b for a in gone for b in come if _is_part_of(a, b)]
    if len(list(new.subtrees())) > len(list(old.subtrees())):
        # A new bracket, from which others may have drawn back.
        made = [b for b in come if not any(b == part for _, part in shrunk)] or come
        return [next((p for p in labelled if pins.matches(b, p)), b) for b in made]
    if shrunk or grown:
        # A move: into the smallest phrase that grew, out of the largest that shrank.
        return [*grown[:1], *(each for a, b in shrunk[-1:] for each in (_ruled_out(a), b))]
    relabelled = [replace(phrase, is_exact=True) for phrase in labelled]
    return [_ruled_out(phrase) for phrase in gone if not after[phrase]] + relabelled


def _ruled_out(bracket: Bracket) -> Bracket:
    return replace(bracket, present=False)


def _is_part_of(part: Bracket, whole: Bracket) -> bool:
    """Whether one phrase could be the other, less some words at one end."""
    shares_an_end = part.first == whole.first or part.last == whole.last
    return part.label == whole.label and shares_an_end and len(part.tokens) < len(whole.tokens)


def _is_reshaped(old: Tree, new: Tree) -> bool:
    tags = [[leaf.label for leaf in each.tokens()] for each in (old, new)]
    return tags[0] != tags[1] or {*pins.brackets_of(old)} != {*pins.brackets_of(new)}


def _has_empty(derivation: Derivation, token: int) -> bool:
    return derivation.entry(token).supertag.root.holds(NodeKind.EMPTY)


def _shown(view: SentenceView) -> tuple[Syntax, Tree]:
    syntax = view.sentence.syntax
    if syntax is None or syntax.tree is None or not view.bare.words:
        raise EditRefused("This sentence has no tree to edit. Press P to parse it.")
    return syntax, syntax.tree
