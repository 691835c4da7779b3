"""Saying why elementary trees do not combine."""

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.supertag import Address
from tagstudio.model.tree import unescape


def quoted(derivation: Derivation, token: int) -> str:
    return f"“{unescape(derivation.entry(token).word)}”"


def unfilled(derivation: Derivation, token: int, address: Address) -> InvalidDerivation:
    slot = derivation.entry(token).supertag.nodes[address].label
    return InvalidDerivation(token, f"Nothing fills {slot} of {quoted(derivation, token)}.")


def cannot_attach(derivation: Derivation, token: int) -> InvalidDerivation:
    entry, word = derivation.entry(token), quoted(derivation, token)
    supertag, head = entry.supertag, entry.attachment.head
    category = supertag.root.category
    if supertag.kind == "name":
        cause = f"The supertag {supertag} of {word} is only a name; its tree is not known."
    elif not head:
        cause = f"{word} is the root, so it needs an initial tree."
    elif supertag.kind == "coanchor":
        cause = f"{quoted(derivation, head)} has no free co-anchor ◆ for {word}."
    elif supertag.adjoins:
        cause = (
            f"{word} modifies {category} from the {supertag.side}, "
            f"but {quoted(derivation, head)} has no such place there."
        )
    else:
        cause = f"{quoted(derivation, head)} has no free {category}↓ slot for {word} there."
    return InvalidDerivation(token, cause)
