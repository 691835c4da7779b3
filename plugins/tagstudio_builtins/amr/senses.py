"""What PropBank's annotation teaches: which sense a word has, and which role fills each slot.

A slot is a syntactic position: `subj`, `agent` (the subject of a transitive), `obj`, `iobj`,
`ccomp`, `xcomp`, `poss`, or a preposition.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import log

from tagstudio_builtins.amr.words import Word

_CLASSES = {"VERB": "v", "AUX": "v", "NOUN": "n", "ADJ": "j", "ADV": "j"}
# The functions of the arguments that a slot may fill, where no annotated example says.
_FUNCTIONS = {
    "iobj": ("GOL",),
    "xcomp": ("PRD", "PPT", "PRP", "GOL"),
    "to": ("GOL", "DIR", "PRD", "PPT"),
    "into": ("GOL", "PRD", "DIR", "LOC"),
    "from": ("SRC", "DIR", "VSP"),
    "with": ("COM", "PPT", "MNR"),
    "about": ("PPT",),
    "of": ("PPT", "PAG", "CAU"),
    "for": ("PPT", "PRP", "CAU"),
    "at": ("PPT", "GOL"),
    "on": ("LOC", "GOL"),
    "in": ("LOC",),
    "as": ("PRD",),
}


@dataclass(frozen=True, slots=True)
class Senses:
    senses: dict[str, dict[str, int]]  # `give up/v` -> each sense's count; "" for no predicate
    arguments: dict[str, dict[str, str]]  # sense -> each argument's number and function
    roles: dict[str, dict[str, str]]  # sense -> each slot's usual role
    cues: dict[str, dict[str, int]]  # sense of an ambiguous word -> counts of its cues

    def of(self, lemma: str, kind: str) -> list[str]:
        """Return the senses of a verb (`v`), noun (`n`) or adjective (`j`), commonest first."""
        return [sense for sense in self.senses.get(f"{lemma}/{kind}", ()) if sense]

    def ranked(self, word: Word, lemma: str, kind: str) -> list[str]:
        """Order a word's senses by naive Bayes over its dependents."""
        counts, cues = self.senses.get(f"{lemma}/{kind}", {}), set(cues_of(word))

        def score(sense: str) -> float:
            seen, total = self.cues.get(sense, {}), counts[sense]
            known = (cue for cue in cues if any(cue in self.cues.get(s, ()) for s in counts))
            size = seen.get("", 0)
            return log(total + 0.2) + sum(log((seen.get(c, 0) + 0.1) / (size + 2)) for c in known)

        return sorted(self.of(lemma, kind), key=score, reverse=True)

    def eventive(self, lemma: str, kind: str) -> float | None:
        """Return how often the word was annotated as a predicate, if it was ever seen."""
        counts = self.senses.get(f"{lemma}/{kind}", {})
        return 1 - counts.get("", 0) / total if (total := sum(counts.values())) else None

    def role(self, sense: str, slot: str, taken: Collection[str] = ()) -> str | None:
        """Return the numbered role of a slot, unless it is more likely a modifier."""
        usual = self.roles.get(sense, {}).get(slot)
        if usual is not None and usual not in taken:
            return usual or None
        arguments = self.arguments.get(sense) or {"0": "PAG", "1": "PPT"}
        free = {f":ARG{n}": use for n, use in arguments.items() if f":ARG{n}" not in taken}
        if slot in ("subj", "agent", "poss"):
            return next(iter(free), None)
        free.pop(":ARG0", None)
        if slot in ("obj", "ccomp"):
            return next(iter(free), None)
        fitting = (role for use in _FUNCTIONS.get(slot, ()) for role in free if free[role] == use)
        return next(fitting, next(iter(free), None) if slot in ("iobj", "xcomp") else None)


def class_of(word: Word) -> str:
    return _CLASSES.get(word.upos, "")


def slot_of(word: Word) -> str:
    """Return the slot that a word fills in its head's frame, or its relation if none."""
    head, relation = word.head, word.relation
    if word.subtyped in ("nmod:poss", "obl:agent"):
        return word.subtyped.partition(":")[2]
    if head and relation in ("nsubj", "csubj"):
        return subject_slot(head)
    if relation in ("obl", "nmod", "advcl", "acl") and word.marker:
        is_clause = relation in ("advcl", "acl") and word.tag != "VBG"
        return word.marker + "+" * is_clause
    return relation


def subject_slot(predicate: Word) -> str:
    if predicate.is_passive:
        return "iobj" if predicate.first("obj", "ccomp") else "obj"
    if predicate.upos in ("ADJ", "ADV"):
        return "is " + predicate.lemma
    return "agent" if predicate.first("obj", "iobj", "ccomp") else "subj"


def cues_of(word: Word) -> Iterator[str]:
    """Yield what tells senses apart: the slots that are filled, and some of their words."""
    slots = {slot_of(child): child for child in word.children}
    yield "transitive" if "obj" in slots or word.is_passive else "intransitive"
    for slot, child in slots.items():
        if child.relation in ("obj", "xcomp", "ccomp", "iobj", "obl", "expl"):
            yield slot
        if child.relation in ("obj", "xcomp"):
            yield from (f"{slot} {child.lemma}", f"{slot} {child.upos}")
