"""Correcting syntax by editing its tree. The derivation follows, and the edit becomes pins."""

from dataclasses import replace

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.supertag import NodeKind
from tagstudio.model.syntax import Bracket, Pin, Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations import correcting
from tagstudio.operations.correcting import Correction
from tagstudio.store import SentenceView
from tagstudio.tag import HeadRules, derive, extract, pinning, pins, replay
from tagstudio.tag.rederiving import rederive
from tagstudio.tag.rules import category_of


def edit_tree(view: SentenceView, rules: HeadRules, tree: Tree, description: str) -> Correction:
    """Take an edited copy of the sentence's tree, and pin whatever differs in it."""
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
    every = edited.pins
    for token in _holding_empty_elements(syntax, old, new, old_tree, tree):
        every = pins.with_pin(every, Pin(token, new.entry(token).supertag, keeps_marks=True))
    # Later repairs of imported or accepted work stay as near as they can to this tree.
    baseline = new if edited.baseline else None
    edited = replace(edited, pins=every, brackets=tuple(latest), baseline=baseline)
    return replace(correction, edited=edited)


def has_consequences(view: SentenceView, tree: Tree) -> bool:
    """Whether the parser should reconsider the rest of its guess in the light of this edit.

    An edited tree is valid as it stands, so imported and accepted work needs no repair.
    """
    _, old = _shown(view)
    tags = [[leaf.label for leaf in each.tokens()] for each in (old, tree)]
    is_reshaped = tags[0] != tags[1] or {*pins.brackets_of(old)} != {*pins.brackets_of(tree)}
    return is_reshaped and correcting.is_guess(view)


def bracket_pins(old: Tree, new: Tree) -> list[Bracket]:
    """Return the brackets that an edit removed, then those that it made or relabelled.

    A phrase that only grew is not ruled out: its old words may well be a phrase within the new.
    """
    before, after = ([phrase for _, phrase in pins.phrases(tree)] for tree in (old, new))
    made = [phrase for phrase in after if phrase not in before]
    remaining = set(pins.brackets_of(new))
    removed = [
        replace(gone, present=False)
        for gone in dict.fromkeys(pins.brackets_of(old))
        if gone not in remaining and not any(_has_grown_into(gone, phrase) for phrase in made)
    ]
    return removed + made


def _has_grown_into(old: Bracket, new: Bracket) -> bool:
    return (
        category_of(new.label or "") == old.label and new.first <= old.first <= old.last <= new.last
    )


def _holding_empty_elements(
    syntax: Syntax, old: Derivation, new: Derivation, old_tree: Tree, tree: Tree
) -> list[int]:
    """List the words whose supertags must be pinned, since only those hold empty elements."""
    decided = {pin.token for pin in syntax.pins if pin.supertag and pin.keeps_marks}
    is_about_them = pins.brackets_of(old_tree) == pins.brackets_of(tree)
    return [
        token
        for token, pair in enumerate(zip(old.supertags, new.supertags, strict=True), 1)
        if pair[0] != pair[1]
        and (
            token in decided or (is_about_them and any(s.root.holds(NodeKind.EMPTY) for s in pair))
        )
    ]


def _shown(view: SentenceView) -> tuple[Syntax, Tree]:
    syntax = view.sentence.syntax
    if syntax is None or syntax.tree is None or not view.bare.words:
        raise EditRefused("This sentence has no tree to edit. Press P to parse it.")
    return syntax, syntax.tree
