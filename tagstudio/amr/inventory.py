"""What AMR itself defines: its roles, entity types, special concepts and reifications."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from tagstudio.model.graph import invert
from tagstudio_resources import FOLDER

_OPEN_ENDED = {
    re.compile(r":ARG\d+"): "a numbered argument of a frame",
    re.compile(r":op[1-9]\d*"): "an item of a list, a word of a name, or an operand",
    re.compile(r":snt[1-9]\d*"): "one of several sentences",
    re.compile(r":prep-.+"): "a preposition that no other role fits",
    re.compile(r":conj-.+"): "a conjunction that no other role fits",
}


@dataclass(frozen=True, slots=True)
class Inventory:
    """Each table gives a name's meaning, the commonest names first."""

    roles: dict[str, str]
    umr_roles: dict[str, str]
    entity_types: dict[str, str]
    concepts: dict[str, str]
    values: dict[str, list[str]]  # what may follow a role
    reifications: dict[str, list[str]]  # the concept, then its roles for the source and the target

    def meaning(self, role: str, umr: bool = False) -> str | None:
        """Describe a role or its inverse. None means that AMR has no such role."""
        for name, prefix in ((role, ""), (invert(role), "inverse: ")):
            patterns = (text for pattern, text in _OPEN_ENDED.items() if pattern.fullmatch(name))
            listed = self.roles.get(name) or (self.umr_roles.get(name) if umr else None)
            if found := listed or next(patterns, None):
                return prefix + found
        return None


@cache
def inventory() -> Inventory:
    text = (FOLDER / "amr" / "inventory.toml").read_text("utf-8")
    return Inventory(**tomllib.loads(text))
