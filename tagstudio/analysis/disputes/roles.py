"""Semantic roles in parts: each predicate with its sense, and each of its arguments."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations

from tagstudio.analysis.disputes.parts import Key, Part, Parts
from tagstudio.analysis.role_scores import has_heads, has_spans
from tagstudio.model.roles import Predicate, Roles, overlap


class Propositions:
    """Heads count if both analyses have them, and so do spans."""

    def __init__(self, left: Roles, right: Roles) -> None:
        self._heads = has_heads(left) and has_heads(right)
        self._spans = not self._heads or (has_spans(left) and has_spans(right))

    def split(self, roles: Roles) -> Parts:
        parts: Parts = {("words",): Part(None, "", "", 0, written=roles.words)}
        for predicate in roles.predicates:
            token, name = predicate.token, f"“{roles.text(predicate.extent)}”"
            parts["predicate", token] = Part(
                (predicate.roleset, predicate.span),
                f"Predicate {name}",
                roles.sense(predicate),
                token,
                (("part", (token,)),),
                predicate,
            )
            for index, each in enumerate(predicate.arguments):
                span, head = each.extent * self._spans, (each.head or 0,) * self._heads
                shown = list(roles.words[each.extent[0] - 1 : each.extent[1]])
                if self._heads and each.head and len(shown) > 1:
                    shown[each.head - each.extent[0]] = f"[{roles.words[each.head - 1]}]"
                parts["argument", token, *span, *head, each.label] = Part(
                    None,
                    f"Argument of {name}",
                    f"{each.label} {' '.join(shown)}",
                    token,
                    (("part", (token, index)),),
                    each,
                )
        return parts

    def ties(self, keys: Collection[Key], left: Parts, right: Parts) -> Iterator[list[Key]]:
        both = left | right
        for key in (key for key in keys if key[0] == "predicate" and key in left):
            both[key] = max(left[key], both[key], key=lambda part: bool(part.written.span))
        for token in {key[1] for key in keys}:
            own = [key for key in keys if key[1] == token]
            if ("predicate", token) not in left.keys() & right.keys():
                yield own
            for one, other in combinations(own, 2):
                ours, theirs = both[one].written, both[other].written
                is_rival = one[0] == other[0] and one[-1] == other[-1]
                if is_rival or overlap(ours.extent, theirs.extent):
                    yield [one, other]

    def join(self, parts: Parts) -> Roles | None:
        predicates: dict[int, Predicate] = {
            key[1]: replace(part.written, arguments=())
            for key, part in parts.items()
            if key[0] == "predicate"
        }
        for key, part in parts.items():
            if key[0] == "argument":
                if (predicate := predicates.get(key[1])) is None:
                    return None
                predicates[key[1]] = predicate.with_arguments([*predicate.arguments, part.written])
        return Roles(parts["words",].written).with_predicates(predicates.values())
