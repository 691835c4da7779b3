"""Factored rules. A layout stands for every rule that takes one option from each of its slots.

The chosen options are written in the order of their zones. An option's score is its prior, which
states what is usual in English, plus a learned weight for each of its keys in each of the slot's
contexts.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from tagstudio.generation.english.forms import Form
from tagstudio.generation.english.units import Source, Unit
from tagstudio.generation.english.words import ANY_NUMBER, Words

ANY_VARIANT = -1


class Zone(IntEnum):
    """Positions in a phrase. A noun phrase uses the determiners' and the head's."""

    OPENER = 0
    FRONT = 1
    QUESTION = 2
    INVERTED = 3
    SUBJECT = 4
    EARLY = 5  # I *really* do n't
    OPERATOR = 6
    MEDIAL = 7
    LINK = 8  # will *be* seen
    PREDETERMINER = 9
    DETERMINER = 10
    QUANTITY = 11
    DEGREE = 12
    ATTRIBUTE = 13
    COMPOUND = 14
    HEAD = 15
    CLITIC = 16  # give *it* up, give *him* a book
    PARTICLE = 17
    OBJECT = 18
    NEAR = 19
    OBLIQUE = 20
    ADJUNCT = 21
    COMPLEMENT = 22
    LATE = 23
    CLOSE = 24


class Option(NamedTuple):
    zone: int
    prior: float
    keys: tuple[str, ...] = ()
    words: Words = ()
    child: tuple[Unit, Form] | None = None  # written after the words
    after: Words = ()
    label: str = ""  # of a phrase over the words and the child
    number: int = ANY_NUMBER  # the options of a rule should share a number
    variants: int = ANY_VARIANT  # and must share one of these bits
    agrees: bool = False  # the child's number counts too


class Slot(NamedTuple):
    options: Sequence[Option]
    contexts: tuple[str, ...] = ()
    source: Source | None = None  # the node that the options' own words voice


class Layout(NamedTuple):
    label: str
    slots: Sequence[Slot]
    number: int = ANY_NUMBER  # what its parent sees; 0 for the number that its options share
    has_verb_phrase: bool = False


def fixed(zone: int, *words: str, source: Source | None = None) -> Slot:
    return Slot([Option(zone, 0, words=words)], source=source)


def choice(name: str, prior: float, unit: Unit, form: Form) -> Slot:
    """A slot without words, which weighs the layout itself."""
    roles = "".join(child.role for child in unit.children if child.role.startswith(":ARG"))
    contexts = (form, f"is {unit.concept}", f"is {unit.concept} {roles}", f"{form} {unit.role}")
    return Slot([Option(Zone.OPENER, prior, (name,))], contexts)
