"""The options for a noun's dependents: determiners, possessors, attributes and what follows."""

from collections.abc import Iterator

from tagstudio.generation.english.dependents import (
    best_ways,
    dependent,
    is_aside,
    silence,
    slot_for,
    voicing,
)
from tagstudio.generation.english.fitness import UNFIT, fitness
from tagstudio.generation.english.forms import ADJECTIVE, NOUN, Form
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.options import ANY_VARIANT, Option, Slot, Zone
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import (
    ANY_NUMBER,
    DEMONSTRATIVES,
    DETERMINERS,
    INDEFINITES,
    MEASURES,
    PLURAL,
    PLURALISING,
    PREDETERMINERS,
    QUANTIFIERS,
    SINGULAR,
)

FREE, OWNED = 1, 2  # variants: whether a possessor takes the article's place
UNDETERMINED = DETERMINERS | QUANTIFIERS | INDEFINITES | {"all"}


def is_determiner(child: Unit) -> bool:
    if child.role not in (":mod", ":quant"):
        return False
    return (
        child.asks
        or child.concept in DETERMINERS
        or (child.role == ":quant" and _is_measure(child))
    )


def _is_measure(child: Unit) -> bool:
    return child.concept in MEASURES


def modifier(lexicon: Lexicon, unit: Unit, child: Unit, owns: bool) -> Slot:
    if is_aside(child):
        return dependent(lexicon, unit, NOUN, child)
    before = list(_premodifiers(lexicon, unit, child))
    best = max((option.prior for option in before), default=UNFIT)
    options = before if best > UNFIT else []
    if not (options and is_determiner(child)):
        light = -2 if best > -1.5 and child.size < 3 else 0
        for (form, marker), prior in best_ways(lexicon, unit, NOUN, child).items():
            if child.role == ":mod" and form is Form.OBJECT:
                marker = {(): ("of",), ("as",): (",",)}.get(marker, marker)
            zone = Zone.LATE if child.gap else Zone.OBJECT if marker == ("of",) else Zone.ADJUNCT
            option = voicing(child, form, zone, prior + light, marker)
            options.append(option._replace(agrees=form is Form.RELATIVE))
    if not child.is_overt:
        options.append(silence(child, -3 if child.role == ":poss" else -1))
    if owns:
        short = child.kind in (Kind.PRONOUN, Kind.MENTION, Kind.UNKNOWN) and not child.children
        prior = 0 if child.role != ":ARG1" else -1.5
        options = [
            o._replace(variants=FREE, prior=o.prior - 4 * (short and bool(o.child)))
            for o in options
        ]
        if fitness(lexicon, child, Form.POSSESSIVE) > UNFIT and child.size < 4:
            owner = voicing(
                child, Form.POSSESSIVE, Zone.DETERMINER, prior - (not short) * child.size / 2
            )
            options.append(owner._replace(variants=OWNED))
    return slot_for(unit, NOUN, child, options)


def _premodifiers(lexicon: Lexicon, unit: Unit, child: Unit) -> Iterator[Option]:
    word, role = child.concept, child.role
    if role == ":poss" or not child.is_overt:
        return
    if _is_measure(child) and role in (":mod", ":quant"):
        zone = Zone.DETERMINER if role == ":quant" else Zone.ATTRIBUTE
        form = Form.OBJECT if role == ":quant" else Form.ATTRIBUTE
        yield voicing(child, form, zone, after=("of",))
        return
    if role == ":quant" or (
        role == ":mod" and (child.asks or word in UNDETERMINED | PREDETERMINERS)
    ):
        yield from _quantifiers(lexicon, unit, child)
        return
    prior = fitness(lexicon, child, Form.ATTRIBUTE)
    if role not in (":mod", ":ord", ":degree", ":age") and not child.gap:
        prior -= 1.5 if role in (":consist-of", ":topic", ":ARG1") else 2.5
    if unit.concept in INDEFINITES or unit.kind is Kind.PRONOUN:
        yield voicing(child, Form.ATTRIBUTE, Zone.NEAR, prior)
        return
    nominal = child.kind is Kind.NAME or lexicon.leaning(word, NOUN) > max(
        0.5, lexicon.leaning(word, ADJECTIVE)
    )
    zone = (
        Zone.QUANTITY
        if role == ":ord" or word == "other"
        else Zone.COMPOUND
        if nominal
        else Zone.ATTRIBUTE
    )
    yield voicing(child, Form.ATTRIBUTE, zone, prior)
    if child.kind is Kind.LITERAL:
        yield voicing(child, Form.ATTRIBUTE, Zone.NEAR, prior)
    elif zone is Zone.ATTRIBUTE and len(unit.children) > 1:
        yield voicing(child, Form.ATTRIBUTE, Zone.DEGREE, prior - 0.3)


def _quantifiers(lexicon: Lexicon, unit: Unit, child: Unit) -> Iterator[Option]:
    word = child.concept
    counted = child.kind is Kind.LITERAL and child.role == ":quant"
    number = PLURAL if word in PLURALISING or (counted and word != "1") else ANY_NUMBER
    if word in ("1", "each", "every", "another", "much"):
        number = SINGULAR
    zone = (
        Zone.PREDETERMINER
        if word in PREDETERMINERS
        else Zone.DETERMINER
        if is_determiner(child)
        else Zone.QUANTITY
    )
    form = Form.OBJECT if word in DEMONSTRATIVES else Form.ATTRIBUTE
    option = voicing(child, form, zone)._replace(number=number, agrees=word in DEMONSTRATIVES)
    if (
        fitness(lexicon, child, Form.OBJECT) > -0.5
        and child.kind is Kind.CONCEPT
        and word not in UNDETERMINED | PREDETERMINERS
    ):
        yield voicing(child, Form.OBJECT, Zone.PREDETERMINER, after=("of",))
    elif unit.kind is Kind.PRONOUN:
        yield option._replace(zone=Zone.NEAR)
    else:
        yield option
    if word in ("all", "both", "most", "some", "many") and unit.concept not in INDEFINITES:
        yield option._replace(
            zone=Zone.PREDETERMINER, prior=-2, after=("of",), keys=(f"{word} of",)
        )
    if word == "only":
        yield option._replace(zone=Zone.QUANTITY, prior=-0.5, keys=("the only",))
    if word == "1" and not child.children:
        yield Option(
            Zone.QUANTITY, -0.5, ("a for 1",), ("a",), number=SINGULAR, variants=ANY_VARIANT
        )
