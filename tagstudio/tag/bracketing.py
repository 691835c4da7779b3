"""Pure edits of what supertags and heads leave open: a word's tag and a modifier's height."""

from dataclasses import replace
from itertools import groupby

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.tree import Tree
from tagstudio.model.tree_edits import check_label
from tagstudio.tag.frontier import frontier, signature
from tagstudio.tag.placement import place
from tagstudio.tag.replay import replay
from tagstudio.tag.rules import HeadRules
from tagstudio.tag.wording import quoted


def set_tag(derivation: Derivation, token: int, tag: str, rules: HeadRules) -> Derivation:
    """Change a word's part of speech to another that its supertag allows."""
    check_label(tag)
    entry = derivation.entry(token)
    anchor = entry.supertag.anchor.category
    if Tree(tag, (), entry.word).is_empty_element:
        raise EditRefused(f"With the tag {tag}, {quoted(derivation, token)} would not be a word.")
    if entry.supertag.kind not in ("coanchor", "name") and rules.anchor_class(tag) != anchor:
        raise EditRefused(
            f"{tag} needs a supertag anchored by {rules.anchor_class(tag)}◇, not {anchor}◇. "
            "Choose that supertag first."
        )
    return derivation.with_entry(token, replace(entry, pos=tag))


def shift(derivation: Derivation, token: int, upwards: bool) -> Derivation:
    """Move a modifier to the next place in its head's tree that gives other brackets."""
    derivation = place(derivation)
    entry, tree = derivation.entry(token), replay(derivation)
    link, word = entry.attachment, quoted(derivation, token)
    if not entry.supertag.adjoins:
        raise EditRefused(f"{word} is not a modifier, so its supertag and head fix its place.")
    stops = frontier(derivation.entry(link.head).supertag)["left" if token < link.head else "right"]
    sisters = (other.attachment for other in derivation.entries)
    highest = max(other.level for other in sisters if other.head == link.head)
    sites = [stop for stop in stops if stop.signature == signature(entry.supertag)]
    places, edge = [], int(entry.supertag.side == "right")
    for address, gaps in groupby(sites, lambda site: site.address):
        for site in gaps:
            places.append(replace(link, address=address, level=0, gap=site.gap))
        levels = range(1, highest + 2) if site.at_edge else ()
        places += [replace(link, address=address, level=level, gap=edge) for level in levels]
    here = places.index(link)
    for other in places[here + 1 :] if upwards else reversed(places[:here]):
        try:
            moved = place(derivation.with_entry(token, replace(entry, attachment=other)))
            if moved.entry(token).attachment != link and replay(moved) != tree:
                return moved
        except InvalidDerivation:
            continue
    raise EditRefused(f"{word} cannot go {'higher' if upwards else 'lower'} under this head.")
