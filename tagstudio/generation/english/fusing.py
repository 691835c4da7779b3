"""Fusing nodes that English voices together, so that one rule reads them all.

    possible-01 :ARG1 go-02                       go-02, with a modal
    person :name (name :op1 "Ann")                Ann
    person :ARG0-of (have-rel-role-91 :ARG1 i :ARG2 brother)      brother :poss i

Fusing never loses a negation, nor any node that is not a mere frame for the others.
"""

from collections.abc import Callable
from dataclasses import replace

from tagstudio.generation.english.entities import (
    fuse_agent,
    fuse_entity,
    fuse_name,
    fuse_relation,
    fuse_result,
)
from tagstudio.generation.english.fitness import members
from tagstudio.generation.english.forms import ADJECTIVE, NOUN
from tagstudio.generation.english.frames import fuse_degree, fuse_modal, fuse_reified
from tagstudio.generation.english.lexicon import Lexicon, is_plural
from tagstudio.generation.english.merging import become, is_bare, literal
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import (
    MEN,
    PLURALISING,
    QUESTION_WORDS,
    WOMEN,
    WONDERING,
    is_frame,
)

_TIMES = {"1": ("once",), "2": ("twice",)}
_CLAUSAL_ROLES = frozenset(
    {":time", ":condition", ":concession", ":cause", ":opener", ":frequency", ":duration"}
    | {":cause-of", ":concession-of", ":contrast", ":contrast-of", ":polite"}
)


def fuse(top: Unit, lexicon: Lexicon) -> Unit:
    for unit in reversed(list(top.walk())):
        if unit.is_overt and unit.kind is not Kind.LITERAL:
            for step in _STEPS:
                step(unit)
            fuse_agent(unit, lexicon)
            fuse_result(unit, lexicon)
            _fuse_copula(unit, lexicon)
    _settle_mentions(top)
    for unit in reversed(list(top.walk())):
        _never(unit)
        _front_question(unit)
        for child in unit.children:
            child.parent = unit
        unit.size = unit.is_overt + sum(child.size for child in unit.children)
        parts = (c for c in unit.children if c.role in (":mod", ":quant", ":poss", ":degree"))
        unit.asks = unit.kind is Kind.UNKNOWN or (
            unit.kind is not Kind.COPULA and any(child.asks for child in parts)
        )
    return top


def _particles(unit: Unit) -> None:
    for child in list(unit.children):
        if child.role == ":polarity" and child.kind is Kind.UNKNOWN and is_bare(child):
            unit.children.remove(child)
            unit.mood = "interrogative"
        elif child.concept == "request-confirmation-91" and child.children == [child.gap]:
            child.role, child.kind, child.words = ":tag", Kind.LITERAL, ("right",)
            child.children = []
        elif child.role == ":frequency" and child.concept.isdecimal():
            child.words = _TIMES.get(child.concept) or (*child.words, "times")
            child.concept = " ".join(child.words)
        elif child.role == ":polite" and child.concept == "+":
            child.words = ("please",)
    if unit.concept == "truth-value" and (clause := unit.child(":polarity-of")):
        clause.children = [child for child in clause.children if child is not clause.gap]
        if become(unit, clause):
            unit.mood = "interrogative"
    if unit.concept == "amr-choice":
        unit.mood = "interrogative"


def _fuse_copula(unit: Unit, lexicon: Lexicon) -> None:
    """Put "be" above a predicate, with the subject and whatever belongs to the clause."""
    subject = unit.child(":domain")
    amount = unit.child(":degree", ":quant")
    graded = (
        amount and amount.kind is Kind.UNKNOWN and lexicon.leaning(unit.concept, ADJECTIVE) > 0.3
    )
    if amount and graded:  # "How deep is it?"
        amount.role, subject = ":degree", subject or unit.child(":ARG1")
    if unit.kind is Kind.COPULA or not subject or (subject.kind is Kind.GAP and not unit.modal):
        return
    if is_frame(unit.concept) and not graded and lexicon.leaning(unit.concept, NOUN) < 0.15:
        return
    subject.role = ":domain"
    above = [c for c in unit.children if c is subject or c.role in _CLAUSAL_ROLES or c is unit.gap]
    below = [child for child in unit.children if child not in above]
    predicate = replace(unit, role=":predicate", children=below, shape="", variables=set())
    predicate.negated, predicate.mood, predicate.modal = False, "", ""
    unit.kind, unit.concept, unit.source, unit.words = Kind.COPULA, "be", None, ()
    unit.children, unit.degree = [*above, predicate], ""


def _preposition(unit: Unit) -> None:
    operand = unit.child(":op1")
    if unit.concept in ("date-interval", "value-interval") and operand:
        unit.concept = "between" if unit.child(":op2") else "from"
    elif unit.concept in PLURALISING and operand and operand.kind is Kind.CONCEPT:
        amount = literal(unit.concept, ":quant")  # "several years" is several of one year
        ones = [c for c in operand.children if (c.role, c.concept) == (":quant", "1")]
        if become(unit, operand):
            unit.children = [amount, *(child for child in unit.children if child not in ones)]
    if unit.kind is Kind.CONCEPT and unit.child(":op1") and not is_frame(unit.concept):
        unit.kind = Kind.PREPOSITION
    if unit.kind is Kind.CONJUNCTION and not members(unit):
        unit.kind = Kind.CONCEPT


def _settle_mentions(top: Unit) -> None:
    """Give a shared node and its mentions one number, as no rule sees them both."""
    units = list(top.walk())
    referents = {variable: unit for unit in units if unit.is_overt for variable in unit.variables}
    for mention in (unit for unit in units if unit.kind is Kind.MENTION):
        referent = referents.get(min(mention.variables))
        if referent and referent.kind is Kind.NAME:
            mention.words, mention.plural = referent.words, False
        elif referent and referent.kind is Kind.CONCEPT:
            if referent.plural is None:
                referent.plural = is_plural(referent.concept) or any(
                    map(_pluralises, referent.children)
                )
            mention.plural = referent.plural
            if referent.concept in MEN | WOMEN:  # a person who is a brother is "he"
                mention.concept = referent.concept


def _pluralises(child: Unit) -> bool:
    if child.role == ":quant":
        return child.concept not in ("1", "much")
    return child.role == ":mod" and child.concept in PLURALISING | {"all"}


def _never(unit: Unit) -> None:
    ever = next((child for child in unit.children if child.concept == "ever"), None)
    if (
        ever
        and unit.negated != ever.negated
        and ever.is_overt
        and not (ever.children or ever.words)
    ):
        unit.negated, ever.negated, unit.modal = False, False, unit.modal.removeprefix("not ")
        ever.concept, ever.kind, ever.words = "never", Kind.LITERAL, ("never",)


def _front_question(unit: Unit) -> None:
    """Raise a question word out of a complement: "What do you want to eat?"."""
    event = unit.child(":ARG2") or unit.child(":ARG1")
    if event and is_frame(unit.concept) and unit.concept not in WONDERING and not event.asks:
        raised = [c for c in event.children if c.asks and c.role not in (":ARG0", ":domain")]
        if raised and event.child(":ARG0", ":domain") and not event.gap:
            event.children.remove(raised[0])
            raised[0].role = raised[0].role if raised[0].role in QUESTION_WORDS else ":wh"
            unit.children.append(raised[0])


_STEPS: tuple[Callable[[Unit], None], ...] = (
    _particles,
    fuse_name,
    fuse_entity,
    fuse_relation,
    fuse_degree,
    fuse_modal,
    fuse_reified,
    _preposition,
)
