"""The concepts and roles to offer: AMR's own, the frames', the project's and a model's."""

import heapq
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from tagstudio.amr.edits import numbered
from tagstudio.amr.entities import as_string, is_date
from tagstudio.amr.frames import SENSE, Frames
from tagstudio.amr.inventory import inventory
from tagstudio.amr.nesting import sentence_prefix
from tagstudio.amr.sembank import Usage
from tagstudio.formats.graphs import SYMBOL
from tagstudio.model.graph import Graph, invert, is_inverse

_MOST = 40
_SENSES = ("", *(f"-{number:02}" for number in range(120)))
_NAMED = ("person", "organization", "city", "country", "thing")
_USUAL = 3  # graphs; a role that so many use is the project's own, and no slip


class Suggestion(NamedTuple):
    text: str
    meaning: str = ""


@dataclass(frozen=True)
class Lexicon:
    frames: Frames = field(default_factory=Frames)
    usage: Usage = field(default_factory=Usage)
    common: Sequence[str] = ()  # a model's concepts, the commonest first

    @cached_property
    def usual_roles(self) -> set[str]:
        return {role for role, graphs in self.usage.roles.items() if graphs >= _USUAL}

    @cached_property
    def _ranks(self) -> dict[str, int]:
        known = inventory()
        listed = [*self.common, *known.concepts, *known.entity_types, *self.frames.by_concept]
        used = (concept for concept, count in self.usage.concepts.most_common() if count > 0)
        return {concept: rank for rank, concept in enumerate(dict.fromkeys([*used, *listed]))}

    def concepts(self, typed: str) -> list[Suggestion]:
        """Offer the senses of the word as typed, then the concepts that begin with it."""
        typed = typed.lower()
        starting = (concept for concept in self._ranks if concept.startswith(typed))
        return self.described(dict.fromkeys([*self.senses([typed]), *islice(starting, _MOST)]))

    def senses(self, stems: Iterable[str]) -> list[str]:
        """Return the known concepts for any of a word's stems, the most used first."""
        stems = set(stems)
        found = {stem + sense for stem in stems for sense in _SENSES} & self._ranks.keys()
        evoked = {frame.concept for stem in stems for frame in self.frames.evoked_by(stem)}
        return heapq.nsmallest(_MOST, found | evoked, lambda c: (c not in found, self._ranks[c]))

    def for_words(
        self, words: Sequence[str], stems: Sequence[Collection[str]], ranked: Sequence[str] = ()
    ) -> list[str]:
        """Offer what some words may become, as the command line would take it.

        `stems` holds each word's lemmas, and `ranked` a model's concepts for the first word.
        """
        joined = ["-".join(parts) for parts in islice(product(*map(sorted, stems)), 50)]
        senses, phrase = self.senses(joined), " ".join(words)
        dates = [f"date-entity {phrase}"] if is_date(words) else []
        name = " ".join(word if word.isalnum() else as_string(word) for word in words)
        names = [f"{kind} {name}" for kind in _NAMED] if phrase != phrase.lower() else []
        numbers = [stem for stem in joined if stem.isdecimal()]
        plain = [stem for stem in sorted(joined, key=len)[:1] if re.fullmatch(SYMBOL, stem)]
        if len(words) == 1:
            return list(dict.fromkeys([*numbers, *ranked, *senses, *plain, *dates, *names]))
        first = self.senses(stems[0])[:5]
        return list(dict.fromkeys([*senses, *dates, *names, *ranked, *first, *plain]))

    def described(self, concepts: Iterable[str]) -> list[Suggestion]:
        return [Suggestion(concept, self.meaning(concept)) for concept in concepts]

    def meaning(self, concept: str) -> str:
        known, frame = inventory(), self.frames.get(concept)
        own = known.concepts.get(concept) or known.entity_types.get(concept, "")
        meaning, count = own or (frame.meaning if frame else ""), self.usage.concepts[concept]
        return " · ".join(filter(None, [meaning, f"{count:,} here" if count > 0 else ""]))

    def role_meaning(self, role: str, source: str, target: str = "") -> str:
        """Describe a role between two concepts, by the frame of the one that it belongs to."""
        frame = self.frames.get(target if is_inverse(role) else source)
        own = frame.roles.get(invert(role) if is_inverse(role) else role) if frame else None
        return own or inventory().meaning(role, umr=True) or ""

    def roles(self, typed: str, graph: Graph | None, variable: str) -> list[Suggestion]:
        """Offer a node's free arguments, the roles that its concept has had, then the rest."""
        concept, known = graph.concepts.get(variable, "") if graph else "", inventory()
        triples = graph.triples() if graph else []
        filled = {role for source, role, _ in triples if source == variable and numbered(role)[0]}
        frame, arguments = self.frames.get(concept), [f":ARG{number}" for number in range(6)]
        own = list(frame.roles) if frame else arguments[:3] if SENSE.fullmatch(concept) else []
        op, snt = (_next_free(family, filled) for family in (":op", ":snt"))
        own += {"and": [op], "or": [op], "name": [op], "multi-sentence": [snt]}.get(concept, [])
        under = self.usage.roles_under.get(concept, {})
        used = sorted((role for role in under if under[role] > 0), key=lambda role: -under[role])
        umr = known.umr_roles if graph and sentence_prefix(graph) else ()
        plain = [*umr, *known.roles, op, snt, *(() if frame else arguments)]
        inverses = map(invert, [*arguments, *umr, *known.roles])
        every = dict.fromkeys([*own, *used, *plain, *sorted(self.usual_roles), *inverses])
        fitting = [role for role in every if role.lower().startswith(typed.lower())]
        fitting.sort(key=lambda role: (role.lower() != typed.lower(), role in filled))
        return [Suggestion(role, self.role_meaning(role, concept)) for role in fitting[:_MOST]]


def _next_free(family: str, filled: set[str]) -> str:
    roles = (f"{family}{number}" for number in range(1, len(filled) + 2))
    return next(role for role in roles if role not in filled)
