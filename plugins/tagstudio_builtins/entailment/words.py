"""A derivation as linked words, with what each one's supertag says about it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from tagstudio.plugin import Address, Derivation, Entry, NodeKind, properties, unescape
from tagstudio_builtins.entailment.english import NEGATIONS, RELATIVE_PRONOUNS, lemmas

_CLAUSES = ("S", "SQ", "SINV")
_NOUN_PHRASES = ("NP", "NML", "NX", "WHNP")
_FINITE = ("VBD", "VBZ", "VBP", "MD")


@dataclass(eq=False)
class Word:
    token: int
    entry: Entry
    head: Word | None = field(default=None, repr=False)
    dependents: list[Word] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self.text = unescape(self.entry.word)
        self.form = self.text.casefold().replace("’", "'").removesuffix(".") or "."
        self.lemmas = lemmas(self.form)
        self.address = self.entry.attachment.address
        self.tag, self.label = self.entry.pos, self.entry.attachment.label
        self.supertag = self.entry.supertag
        self.properties = properties(self.supertag)

    def filling(self, *labels: str) -> list[Word]:
        return [word for word in self.dependents if word.label in labels]

    def at(self, address: Address | None) -> list[Word]:
        """List the words that substitute at a node of this one's supertag."""
        return [w for w in self.dependents if address and w.address == address and w.label != "ADJ"]

    @cached_property
    def phrase(self) -> str:
        """The category of the lowest phrase that the word heads, if it heads any."""
        anchor = self.supertag.anchor_address
        return self.supertag.nodes[anchor[:-1]].category if anchor != self.supertag.top else ""

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD")) and self.phrase not in ("PP", *_NOUN_PHRASES)

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN") or self.tag == "PRP" or self.phrase in _NOUN_PHRASES

    @property
    def is_nominal(self) -> bool:
        """Whether it heads a noun phrase, rather than a clause with a noun for its predicate."""
        return self.is_noun and self.subject_node is None and not self.properties.pred

    @property
    def is_preposition(self) -> bool:
        return self.phrase in ("PP", "WHPP") or self.label == "CO"

    @property
    def is_punctuation(self) -> bool:
        return self.tag not in ("$", "SYM") and not any(c.isalnum() or c in "%&" for c in self.text)

    @property
    def is_conjunction(self) -> bool:
        return self.tag == "CC" or self.phrase == "CONJP"

    @property
    def is_auxiliary(self) -> bool:
        bare = not self.phrase and self.properties.modif in ("VP", *_CLAUSES)
        return bare and self.properties.dir == "left" and (self.is_verb or self.tag == "TO")

    @property
    def is_copula(self) -> bool:
        return self.is_verb and "be" in self.lemmas

    @property
    def is_possessor(self) -> bool:
        return self.tag in ("PRP$", "WP$") or any(word.tag == "POS" for word in self.dependents)

    @property
    def is_relative_pronoun(self) -> bool:
        return self.tag.startswith("W") and self.form in RELATIVE_PRONOUNS

    @property
    def modifies_noun(self) -> bool:
        if self.label != "ADJ" or not self.head or not self.head.is_noun:
            return False
        return self.properties.modif in _NOUN_PHRASES or self.is_preposition

    @cached_property
    def auxiliaries(self) -> list[Word]:
        """Its own, or else those that it shares with the first conjunct."""
        own = [word for word in self.dependents if word.is_auxiliary]
        shares = not own and self.first_conjunct and self.tag not in _FINITE
        return self.first_conjunct.auxiliaries if shares and self.first_conjunct else own

    @property
    def is_finite(self) -> bool:
        return any(word.tag in _FINITE for word in (self, *self.auxiliaries))

    @cached_property
    def is_passive(self) -> bool:
        """Participles count when they are tagged as adjectives too: "the door was locked"."""
        if self.tag == "JJ":
            return self.form.endswith("ed") and len(self.lemmas) > 1
        last = self.auxiliaries[-1] if self.auxiliaries else None
        if self.tag == "VBN" and not (last and "have" in last.lemmas):
            return True
        return self.properties.voice in ("pas", "pas_by") and self.subject_node is not None

    @property
    def is_negation(self) -> bool:
        sisters = self.head.dependents if self.head and self.form in NEGATIONS else []
        following = (word.form for word in sisters if word.token == self.token + 1)
        return bool(sisters) and next(following, "") not in ("only", "just")

    @cached_property
    def subject_node(self) -> Address | None:
        nodes = self.supertag.nodes
        found = [
            at
            for at, node in nodes.items()
            if node.role is not None
            and at
            and nodes[at[:-1]].category in _CLAUSES
            and node.kind is not NodeKind.FOOT
            and not node.category.startswith("WH")
        ]
        return found[-1] if found else None

    @property
    def subject_role(self) -> str:
        """The deep role of its surface subject."""
        role = self.supertag.nodes[self.subject_node].role if self.subject_node else 0
        return str(role or (2 if self.objects else 1) * self.is_passive)

    @cached_property
    def complements(self) -> list[Word]:
        """Its arguments, other than its subject, fronted phrases and a co-anchor's object."""
        return [
            word
            for word in self.dependents
            if word.label.isdigit()
            and word.address != self.subject_node
            and not word.properties.root.startswith("WH")
            and not self.coanchor_over(word.address)
        ]

    @property
    def objects(self) -> list[Word]:
        return [word for word in self.complements if word.is_nominal]

    @cached_property
    def empty_nodes(self) -> list[Address]:
        """Where an argument other than its subject is missing."""
        return [
            at
            for at, node in self.supertag.nodes.items()
            if node.role is not None
            and at != self.subject_node
            and node.holds(NodeKind.EMPTY)
            and not node.category.startswith("WH")
        ]

    @cached_property
    def fronted_node(self) -> Address | None:
        """Where its clause has a wh-phrase, spoken or not."""
        anchor = self.supertag.anchor_address
        fronted = (
            at
            for at, node in self.supertag.nodes.items()
            if node.category.startswith("WH")
            and node.kind is not NodeKind.FOOT
            and at < anchor
            and at != anchor[: len(at)]
        )
        return next(fronted, None)

    def coanchor_over(self, address: Address | None) -> Word | None:
        """Return the selected preposition whose object stands at an address."""
        if not address or self.supertag.anchor_address[: len(address) - 1] == address[:-1]:
            return None
        sisters = (w for w in self.filling("CO") if w.address and w.address[:-1] == address[:-1])
        return next(sisters, None)

    @property
    def governed(self) -> list[Word]:
        """A preposition's object, even if that substitutes into the verb."""
        if self.label != "CO" or not self.head:
            return self.complements
        arguments = (word for word in self.head.dependents if word.label.isdigit())
        return [word for word in arguments if self.head.coanchor_over(word.address) is self]

    @property
    def stranded(self) -> Word | None:
        """A preposition after it that has no object."""
        later = (w for w in self.dependents if w.token > self.token and w.tag in ("IN", "TO"))
        return next((w for w in later if w.label in ("ADJ", "CO") and not w.governed), None)

    @cached_property
    def first_conjunct(self) -> Word | None:
        """The word that heads the coordination in which this is another conjunct."""
        head = self.head
        if not head:
            return None
        if head.is_conjunction:
            return head.head if self.label.isdigit() else None
        if self.label != "ADJ" or self.is_preposition or self.is_auxiliary:
            return None
        if self.properties.modif == "VP" and self.properties.root in ("VP", "V"):
            return head
        is_clause = self.properties.root == self.properties.modif == "S" and self.filling("0")
        alike = is_clause or (self.is_nominal and self.modifies_noun)
        # Lists have commas between their conjuncts, and a conjunction before the last.
        later = [word for word in head.dependents if word.token > self.token]
        is_listed = self.token > head.token or bool(later and later[0].form == ",")
        return head if alike and is_listed and any(w.is_conjunction for w in later) else None

    @cached_property
    def conjuncts(self) -> list[Word]:
        """The other conjuncts of a coordination that this word heads."""
        below = (w for d in self.dependents for w in (d.dependents if d.is_conjunction else [d]))
        return [word for word in below if word.first_conjunct is self]


def link_words(derivation: Derivation) -> list[Word]:
    """Return the words, heads before their dependents."""
    words = [Word(token, entry) for token, entry in enumerate(derivation.entries, 1)]
    for word in words:
        if head := word.entry.attachment.head:
            word.head = words[head - 1]
            word.head.dependents.append(word)
    ordered = [word for word in words if not word.head]
    for word in ordered:
        ordered += word.dependents
    return ordered
