"""How well a unit suits each form: "decide" may be a noun, but hardly with a modal."""

import math

from tagstudio.generation.english.forms import ADJECTIVE, ADVERB, FINITE, NOMINAL, NOUN, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import (
    DEMONSTRATIVES,
    DETERMINERS,
    INDEFINITES,
    QUANTIFIERS,
    is_frame,
)

UNFIT = -6.0

_AMOUNTS = ("than", "about", "least", "most", "over", "almost", "near", "up-to", "approximate")


def subject_of(unit: Unit) -> Unit | None:
    """The likeliest subject: in "want _ to go" and "hard _ to see" alike, the lowest argument."""
    return unit.child(":domain", ":ARG0", ":ARG1")


def is_controlled(unit: Unit, subject: Unit) -> bool:
    """Whether a subject is understood from the clause above, so that it may stay silent."""
    if subject.is_overt:
        return False
    above = unit.parent
    while above and above.kind in (Kind.CONJUNCTION, Kind.PREPOSITION):
        above = above.parent
    return subject.kind is Kind.GAP or bool(
        above and any(subject.variables & other.variables for other in (above, *above.children))
    )


def members(conjunction: Unit) -> list[Unit]:
    return [
        child
        for child in conjunction.children
        if child.role.startswith((":op", ":snt")) and child.role != ":opener"
    ]


def fitness(lexicon: Lexicon, unit: Unit, form: Form) -> float:
    """A prior of at most 0. At UNFIT or below, the form is not tried if any other will do."""
    while unit.kind is Kind.CONJUNCTION:
        unit = max(members(unit), key=lambda member: is_frame(member.concept))
    if unit.kind is Kind.PREPOSITION:
        amount = unit.concept.removesuffix("ly").endswith(_AMOUNTS)
        return 0 if form in ((*NOMINAL, Form.ATTRIBUTE) if amount else (Form.ADVERB,)) else UNFIT
    if unit.kind is Kind.LITERAL:
        return 0 if form in (*NOMINAL, Form.ATTRIBUTE, Form.ADVERB) else UNFIT
    if unit.kind not in (Kind.CONCEPT, Kind.COPULA):
        modifies = form is Form.ATTRIBUTE and unit.kind in (Kind.NAME, Kind.UNKNOWN)
        return 0 if modifies or form in (*NOMINAL, Form.POSSESSIVE) else UNFIT
    shares = _shares(lexicon, unit)
    share = shares[_class_of(form)]
    if form is Form.ATTRIBUTE:
        light = all(
            c.role in (":degree", ":mod", ":quant", ":manner") or not c.is_overt
            for c in unit.children
        )
        participle = shares[VERB] / 4 if unit.gap and not unit.modal else 0
        light = light and unit.kind is not Kind.COPULA
        share = (shares[ADJECTIVE] + shares[NOUN] / 2 + participle + shares[ADVERB] / 9) * light
    elif form is Form.PARTICIPLE:
        share = shares[VERB] + shares[ADJECTIVE]
    if share <= 0:
        return UNFIT
    return math.log(min(share / max(shares.values()), 1)) + _subject_prior(unit, form)


def _class_of(form: Form) -> str:
    if form in NOMINAL or form is Form.POSSESSIVE:
        return NOUN
    return form.value if form in (Form.ADJECTIVE, Form.ADVERB) else VERB


def _shares(lexicon: Lexicon, unit: Unit) -> dict[str, float]:
    """The chances of being a clause, which counts as VERB, or a phrase of another class."""
    if unit.kind is Kind.COPULA or unit.modal:
        plain = not (unit.modal or unit.mood or any(child.asks for child in unit.children))
        return {VERB: 1, NOUN: 0, ADJECTIVE: 0.04 * plain, ADVERB: 0}
    shares = {kind: lexicon.leaning(unit.concept, kind) for kind in (VERB, NOUN, ADJECTIVE, ADVERB)}
    if unit.concept in DEMONSTRATIVES:
        shares[NOUN] = 1
    elif unit.concept in INDEFINITES | DETERMINERS | QUANTIFIERS:
        shares[NOUN] = max(shares[NOUN], 0.1)
    if lexicon.readings(unit.concept, ADVERB):
        shares[ADVERB] += shares[ADJECTIVE] / 2
    if subject := subject_of(unit):
        shares[VERB] += shares[ADJECTIVE] * (1 if subject.is_overt else 0.5)
        if subject.is_overt:
            shares[ADJECTIVE], shares[ADVERB] = shares[ADJECTIVE] / 8, 0
        elif subject.role == ":ARG1":
            shares[ADJECTIVE] += shares[VERB] / 3  # get *hurt*
    arguments = sum(child.role.startswith(":ARG") for child in unit.children)
    shares[NOUN] *= (
        0.5 ** (arguments + unit.negated + 2 * bool(unit.gap or unit.mood)) if shares[VERB] else 1
    )
    if unit.mood == "interrogative" and unit.parent and shares[VERB]:
        shares[NOUN] = 0
    if not any(shares.values()):
        shares[VERB] = 1
    return shares


def _subject_prior(unit: Unit, form: Form) -> float:
    subject = unit.child(":domain", ":ARG0")
    if form in FINITE:
        if form is Form.RELATIVE:
            return 0
        return (
            (-1 if is_controlled(unit, subject) else 0)
            if subject
            else -1 - 2 * (not subject_of(unit))
        )
    if form in (Form.INFINITIVE, Form.BARE, Form.GERUND):
        asked = unit.mood == "interrogative" or any(child.asks for child in unit.children)
        return (
            -2.5 * bool(subject and not is_controlled(unit, subject))
            - 2 * bool(unit.modal)
            - 2 * asked
        )
    return 0
