"""The nodes of other words' trees at which a word could attach."""

from typing import NamedTuple

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Address
from tagstudio.tag.frontier import frontier, side_of, signature


class Site(NamedTuple):
    head: int
    address: Address


def sites_for(derivation: Derivation, token: int) -> list[Site]:
    """List its head's sites, innermost first, and then those of the nearest words.

    A modifier can go to a node of any category, since its foot can change to suit.
    """
    entry = derivation.entry(token)
    wanted, is_modifier = signature(entry.supertag), entry.supertag.kind == "modifier"
    heads = [head for head in range(1, len(derivation.entries) + 1) if head != token]
    heads.sort(key=lambda head: (head != entry.attachment.head, abs(head - token)))
    found = (
        Site(head, stop.address)
        for head in heads
        for stop in frontier(derivation.entry(head).supertag)[side_of(token, head)]
        if (stop.is_site if is_modifier else stop.signature == wanted)
    )
    return list(dict.fromkeys(found))
