"""Moving the selection about the tree by key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.model.errors import EditRefused
from tagstudio.model.tree_edits import lies_within
from tagstudio.ui.trees import marking

if TYPE_CHECKING:
    from tagstudio.ui.trees.tab import TreeTab


def step(tab: TreeTab, rightwards: int) -> None:
    """Go from a phrase to its sister; otherwise to the next word or empty element."""
    outline, direction = tab.outline, rightwards * tab.canvas.reading_direction
    if outline is None or tab.stretch is None:
        return tab.main.editing.step(rightwards)
    edge = tab.stretch[direction > 0]
    sister = outline.sister(edge, direction) if edge in outline.phrases else None
    return tab.select(sister or outline.leaf_beside(edge, direction) or edge)


def extend(tab: TreeTab, rightwards: int) -> None:
    """Move the selection's free end by a sister, or else by a word."""
    outline, stretch = tab.editable(), tab.selected()
    direction = rightwards * tab.canvas.reading_direction
    end = stretch.last if tab.anchor == stretch.first else stretch.first
    is_level = end[:-1] == tab.anchor[:-1] and tab.anchor in outline.phrases
    sister = outline.sister(end, direction) if is_level else None
    end = sister or outline.leaf_beside(end, direction) or end
    tab.select(tab.anchor, tab.anchor if lies_within(end, tab.anchor) else end)


def widen(tab: TreeTab) -> None:
    outline, stretch = tab.editable(), tab.selected()
    if stretch.parent in outline.spans:
        tab.trail = [at for at in tab.trail if lies_within(at, stretch.first)] + [stretch.first]
        tab.select(stretch.parent)


def narrow(tab: TreeTab) -> None:
    """Go down to the child that the selection came up from, or else to the first."""
    outline, address = tab.editable(), tab.selected().first
    children = [at for at in outline.spans if at and at[:-1] == address]
    tab.select(next((at for at in (*tab.trail, *children) if at in children), address))


def jump(tab: TreeTab) -> None:
    tab.editor.pick("Choose a node to select.", list(tab.editable().spans), tab.select)


def least_certain(tab: TreeTab) -> None:
    """Go to the phrase that the parser doubts most; from there, to the next."""
    doubts = marking.doubts(tab, tab.editable())
    ranked = sorted((at for at in doubts if doubts[at] < 1), key=doubts.__getitem__)
    if tab.odds.found is None:
        raise EditRefused("The parser is still weighing this tree.")
    if not ranked:
        raise EditRefused("The parser doubts none of these phrases, or did not make them.")
    here = tab.stretch.first if tab.stretch else None
    following = ranked.index(here) + 1 if here in ranked[:6] else 0
    tab.select(ranked[following % len(ranked)])
