"""What to mark on the tree: pins, doubts, repairs, conflicts, and nodes that share an index."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.drawing import Ink, Target
from tagstudio.drawing.tree_notes import TreeNotes
from tagstudio.model import label_edits
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import AnyPin, Bracket, PinConflict
from tagstudio.operations import correcting
from tagstudio.tag import pins
from tagstudio.ui.trees.outline import Outline

if TYPE_CHECKING:
    from tagstudio.ui.trees.tab import TreeTab


def brackets(outline: Outline) -> set[Bracket]:
    return {outline.bracket(at) for at in outline.phrases if outline.spans[at]}


def pinned_node(outline: Outline, pin: AnyPin) -> Address | None:
    """Return the node that a pin holds in place. One against a bracket has none."""
    if not isinstance(pin, Bracket):
        return outline.word(pin.token)
    found = (at for at in outline.phrases if pins.matches(pin, outline.bracket(at)))
    return next(found, None)


def doubts(tab: TreeTab, outline: Outline) -> dict[Address, float]:
    """Return the probability of each phrase that the parser guessed."""
    found, view = tab.odds.found if tab.is_alone else None, tab.desk.view
    if not (found and view and correcting.is_guess(view)):
        return {}
    return {
        at: found[outline.bracket(at)] for at in outline.phrases if outline.bracket(at) in found
    }


def notes(tab: TreeTab, outline: Outline) -> TreeNotes:
    syntax, trouble = tab.desk.sentence.syntax, tab.corrector.trouble
    conflicting = trouble.pins if isinstance(trouble, PinConflict) else ()
    badges: dict[Target, Ink] = {
        outline.target(at): Ink.CHANGED
        for at in outline.phrases
        if outline.bracket(at) in tab.fresh
    }
    ghosts = [(tab.ghost, Ink.SELECTION)] if tab.ghost else []
    for pin in syntax.all_pins if syntax else ():
        address, ink = pinned_node(outline, pin), Ink.PROBLEM if pin in conflicting else Ink.PINNED
        if address is not None and (tab.is_alone or isinstance(pin, Bracket)):
            badges[outline.target(address)] = ink
        if isinstance(pin, Bracket) and pin in conflicting and not tab.ghost:
            ghosts.append((pin, ink))
    selected = outline.pieces(tab.stretch) if tab.stretch else []
    indices = {i for at in selected for i in label_edits.indices_of(outline.tree.at(at))}
    chains = label_edits.chains(outline.tree) if indices else {}
    return TreeNotes(
        {outline.target(at): probability for at, probability in doubts(tab, outline).items()},
        badges,
        {
            outline.target(at)
            for at in selected
            if len(selected) > 1 and outline.tree.at(at).children
        },
        {outline.target(at) for i in indices for at in chains[i] if at not in selected},
        ghosts,
    )
