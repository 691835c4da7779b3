"""What the joint network predicts, and the classes that it chooses among."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from tagstudio.plugin import Derivation, Mark, Placement, placements
from tagstudio.plugin.decoding import extended, frequent
from tagstudio_builtins.joint.marks import functions_of, interior_of, name_interior, position_of

Array = TypeVar("Array")
_LARGE = 200_000  # tokens; in a treebank this large, what occurs once is mostly error


class Outputs(NamedTuple, Generic[Array]):
    """Scores with a row a word. Heads count from 1, and 0 is the root."""

    supertags: Array  # (word, supertag)
    tags: Array  # (word, part of speech)
    functions: Array  # (word, function tags of its topmost phrase)
    interiors: Array  # (word, function tags and traces further down its tree)
    heads: Array  # (word, head)
    labels: Array  # (word, head, label)
    placements: Array  # (word, head, placement)


@dataclass(frozen=True)
class Classes:
    supertags: list[str]
    tags: list[str]
    functions: list[str]
    interiors: list[str]
    placements: list[Placement]
    # What the treebank allows: function tags in each position, and interiors of each supertag.
    functions_at: dict[str, list[str]]
    interiors_of: dict[str, list[tuple[Mark, ...]]]

    @classmethod
    def learn(cls, derivations: Sequence[Derivation]) -> Classes:
        entries = [entry for derivation in derivations for entry in derivation.entries]
        often = 2 if len(entries) > _LARGE else 1
        supertags: list[str] = frequent((entry.supertag for entry in entries), often)
        functions: dict[str, list[str]] = defaultdict(list)
        interiors: dict[str, Counter[tuple[Mark, ...]]] = defaultdict(Counter)
        wishes: Counter[Placement] = Counter([Placement()])
        for derivation in derivations:
            wishes.update(placements(derivation).values())
            for token, entry in enumerate(derivation.entries, 1):
                functions[position_of(derivation, token)].append(functions_of(entry))
                interiors[entry.supertag][interior_of(entry)] += 1
        functions_at = {
            position: frequent(seen, max(1, len(seen) // 500))
            for position, seen in functions.items()
        }
        interiors_of = {
            supertag: [marks for marks, _ in interiors[supertag].most_common(8)]
            for supertag in supertags
        }
        return cls(
            supertags,
            frequent((entry.pos for entry in entries), 10 * often - 9),
            frequent(tags for seen in functions_at.values() for tags in seen),
            frequent((name_interior(m) for seen in interiors_of.values() for m in seen), often),
            [wish for wish, _ in wishes.most_common(12)],
            functions_at,
            interiors_of,
        )

    def extended(self, more: Classes) -> Classes:
        """Add the classes of further training data. Placements are few, and stay as they are."""
        return Classes(
            extended(self.supertags, more.supertags),
            extended(self.tags, more.tags),
            extended(self.functions, more.functions),
            extended(self.interiors, more.interiors),
            self.placements,
            _united(self.functions_at, more.functions_at),
            _united(self.interiors_of, more.interiors_of),
        )

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "interiors_of": {
                supertag: [[(m.address, m.label, m.word) for m in marks] for marks in seen]
                for supertag, seen in self.interiors_of.items()
            },
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Classes:
        interiors_of = {
            supertag: [tuple(Mark(tuple(a), 0, *rest) for a, *rest in marks) for marks in seen]
            for supertag, seen in data["interiors_of"].items()
        }
        decoded: dict[str, Any] = {
            "placements": [Placement(*wish) for wish in data["placements"]],
            "interiors_of": interiors_of,
        }
        return cls(**data | decoded)


def _united(first: dict[str, list[Any]], second: dict[str, list[Any]]) -> dict[str, list[Any]]:
    return first | {key: extended(first.get(key, []), values) for key, values in second.items()}
