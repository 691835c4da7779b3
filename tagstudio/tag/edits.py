"""Pure edits of a derivation. The result may be unfinished; the last valid tree then stays."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from tagstudio.model.derivation import ADJOIN, COANCHOR, ROOT, UNNUMBERED, Attachment, Derivation
from tagstudio.model.errors import EditRefused, InvalidDerivation
from tagstudio.model.supertag import CO_ANCHOR, Address, Node, NodeKind, Supertag
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import split_label
from tagstudio.tag.frontier import frontier, side_of, signature
from tagstudio.tag.placement import place
from tagstudio.tag.replay import replay
from tagstudio.tag.rules import HeadRules
from tagstudio.tag.wording import quoted


def retag(
    derivation: Derivation,
    token: int,
    supertag: Supertag,
    rules: HeadRules,
    likely_tags: Iterable[str] = (),
) -> Derivation:
    """Give a word another supertag. Marks and modifiers follow the nodes that both trees have.

    If the anchor changes, the part of speech becomes the first of `likely_tags` to suit it.
    """
    _check_token(derivation, token)
    old = derivation.entry(token)
    if supertag == old.supertag:
        return derivation
    moved = _corresponding(old.supertag, supertag)
    marks = [replace(m, address=moved[m.address]) for m in old.marks if m.address in moved]
    top = supertag.nodes[supertag.top]
    if top.children and moved.get(old.supertag.top) != supertag.top:
        # Function tags and indices belong to the whole phrase, whatever its category now is.
        marks = [mark for mark in marks if mark.address != supertag.top]
        for mark in old.marks:
            if mark.address == old.supertag.top and not mark.copy:
                suffix = mark.label.removeprefix(split_label(mark.label).category)
                marks = [m for m in marks if (m.address, m.copy) != (moved.get(mark.address), 0)]
                marks.append(replace(mark, address=supertag.top, label=top.category + suffix))
    pos, link = old.pos, old.attachment
    if supertag.anchor.kind is NodeKind.ANCHOR:
        pos = rules.tag_for(supertag.anchor.category, (old.pos, *likely_tags))
    if signature(supertag) != signature(old.supertag):
        link = _unplaced(supertag, link.head, link.label)
    entries = [
        replace(entry, attachment=_following(entry.attachment, moved))
        if entry.attachment.head == token
        else entry
        for entry in derivation.entries
    ]
    entries[token - 1] = replace(old, pos=pos, supertag=supertag, attachment=link, marks=(*marks,))
    return replace(derivation, entries=tuple(entries))


def link(derivation: Derivation, token: int, head: int) -> Derivation:
    """Change one word's head and nothing else."""
    entry = derivation.entry(token)
    if head == entry.attachment.head:
        return derivation
    attachment = _unplaced(entry.supertag, head, entry.attachment.label)
    return derivation.with_entry(token, replace(entry, attachment=attachment))


def attach(derivation: Derivation, token: int, head: int, rules: HeadRules) -> Derivation:
    """Attach a word, with all that depends on it, to another word or to the root (0).

    A new head from below the word rises to take its place. A modifier's foot changes to a
    category that its new head offers.
    """
    _check_token(derivation, token)
    if head:
        _check_token(derivation, head)
    if head == token:
        raise EditRefused(f"{quoted(derivation, token)} cannot be its own head.")
    if token in derivation.ancestry(head):
        derivation = link(derivation, head, derivation.entry(token).attachment.head)
    derivation = link(derivation, token, head)
    supertag = derivation.entry(token).supertag
    if not head or supertag.kind != "modifier":
        return derivation
    host = derivation.entry(head).supertag
    stops = frontier(host)[side_of(token, head)]
    above = derivation.entry(head).attachment.head
    is_beyond = token < above < head or head < above < token
    if host.kind == "auxiliary" and is_beyond and stops and stops[-1].label == COANCHOR:
        return retag(derivation, token, CO_ANCHOR, rules)  # it closes a wrapping tree
    offered = [stop.signature for stop in stops if stop.is_site]
    tried = [
        retag(derivation, token, with_host(supertag, site), rules)
        for site in dict.fromkeys(sorted(offered, key=lambda site: site != signature(supertag)))
        if site
    ]
    return next((one for one in tried if not settle(Syntax(None), one).unfinished), derivation)


def settle(syntax: Syntax, derivation: Derivation) -> Syntax:
    """Return the syntax layer with this derivation, and with its tree if it has one."""
    with suppress(InvalidDerivation):
        derivation = place(derivation)
        return replace(syntax, tree=replay(derivation), derivation=derivation, unfinished=False)
    return replace(syntax, derivation=derivation, unfinished=True)


def differing(one: Derivation, other: Derivation) -> list[int]:
    """Return the tokens whose supertag or head differs."""
    pairs = zip(one.entries, other.entries, strict=True)
    return [
        token
        for token, (old, new) in enumerate(pairs, 1)
        if (old.supertag, old.attachment.head) != (new.supertag, new.attachment.head)
    ]


def restore(syntax: Syntax, tokens: set[int]) -> Syntax:
    """Give those of the tokens that agree with the baseline again its marks and brackets too."""
    derivation, baseline = syntax.derivation, syntax.baseline
    if derivation is None or baseline is None:
        return syntax
    changed, entries = differing(derivation, baseline), []
    for token, (entry, old) in enumerate(zip(derivation.entries, baseline.entries, strict=True), 1):
        head = entry.attachment.head
        if token not in changed:
            if token in tokens:
                entry = replace(old, attachment=entry.attachment)
            has_its_host = (
                not head or derivation.entry(head).supertag == baseline.entry(head).supertag
            )
            if has_its_host and tokens & {token, head}:
                entry = replace(entry, attachment=old.attachment)
        entries.append(entry)
    restored = settle(syntax, replace(derivation, entries=tuple(entries)))
    return syntax if restored.unfinished else restored


def fault(derivation: Derivation) -> InvalidDerivation | None:
    """Return what keeps a derivation from being valid."""
    try:
        replay(place(derivation))
    except InvalidDerivation as error:
        return error
    return None


def _check_token(derivation: Derivation, token: int) -> None:
    if not 1 <= token <= len(derivation.entries):
        raise EditRefused(f"This sentence has no token {token}.")


def _unplaced(supertag: Supertag, head: int, label: str) -> Attachment:
    """An argument's label is provisional until `place` finds its slot."""
    if not head:
        return Attachment(0, ROOT)
    if supertag.kind == "name":
        return Attachment(head, UNNUMBERED if label == ROOT else label)
    if supertag.kind == "initial":
        return Attachment(head, label if label.isdecimal() else UNNUMBERED)
    return Attachment(head, ADJOIN if supertag.adjoins else COANCHOR)


def _following(attachment: Attachment, moved: dict[Address, Address]) -> Attachment:
    if attachment.address in moved:
        return replace(attachment, address=moved[attachment.address])
    return Attachment(attachment.head, attachment.label)


def _corresponding(old: Supertag, new: Supertag) -> dict[Address, Address]:
    """Pair the nodes that play the same part in two supertags."""
    places = {key: address for address, key in _node_keys(new).items()}
    return {address: places[key] for address, key in _node_keys(old).items() if key in places}


def _node_keys(supertag: Supertag) -> dict[Address, tuple[object, ...]]:
    """Name each node by what it is and where it stands, counting twins from the anchor."""
    anchor, keys = supertag.anchor_address, {}
    seen: Counter[object] = Counter()
    for address in sorted(supertag.nodes, key=len, reverse=True):
        node, parent = supertag.nodes[address], supertag.nodes[address[:-1]]
        if not address and supertag.kind == "modifier":
            key: tuple[object, ...] = ("host",)
        elif anchor[: len(address)] == address:
            key = (node.category, node.kind)
        else:
            key = (node.category, node.kind, parent.category, address < anchor)
        keys[address] = (*key, seen[key])
        seen[key] += 1
    return keys


def with_host(modifier: Supertag, site: tuple[str, str | None]) -> Supertag:
    category, side = site
    material = [child for child in modifier.root.children if child.kind is not NodeKind.FOOT]
    foot = Node(category, NodeKind.FOOT)
    children = (*material, foot) if side == "left" else (foot, *material)
    return Supertag(Node(category, children=children))
