"""Concepts with operands: conjunctions, and prepositions such as `after` and `more-than`."""

from tagstudio.generation.english.clauses import is_question
from tagstudio.generation.english.dependents import dependent, slot_for, voicing
from tagstudio.generation.english.fitness import fitness, members
from tagstudio.generation.english.forms import ADJECTIVE, FINITE, NONFINITE, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.options import Layout, Option, Slot, Zone, fixed
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import (
    ANY_NUMBER,
    PLURAL,
    Words,
    lemma_words,
)

_CONNECTIVES = {"amr-choice": "or", "either": "or", "neither": "nor", "slash": "/"}


def coordination(lexicon: Lexicon, unit: Unit, form: Form) -> Layout:
    parts = members(unit)
    word = _CONNECTIVES.get(unit.concept, unit.concept)
    slots = [fixed(Zone.FRONT, "not")] if unit.negated else []
    slots += [fixed(Zone.FRONT, unit.concept)] if unit.concept in ("either", "neither") else []
    for place, part in enumerate(parts):
        own = Form.MAIN if unit.concept == "multi-sentence" else form
        options = [
            Option(Zone.HEAD, prior, (" ".join(marker),), marker, (part, own))
            for marker, prior in _connectives(word, parts, place).items()
        ]
        position = f"{word} {min(place, 1)} {place == len(parts) - 1}"
        slots.append(Slot(options, (position, f"{position} {form} {part.size.bit_length()}")))
    nominal = form not in FINITE and form not in NONFINITE
    slots += [
        dependent(lexicon, unit, ADJECTIVE if nominal else VERB, child, not nominal)
        for child in unit.children
        if child not in parts
    ]
    plural = nominal and word == "and" and len(parts) > 1
    label = "S" if not nominal else {Form.ADVERB: "ADVP", Form.ADJECTIVE: "ADJP"}.get(form, "NP")
    return Layout(label, slots, PLURAL if plural else ANY_NUMBER)


def _connectives(word: str, parts: list[Unit], place: int) -> dict[Words, float]:
    """What may stand before one member, with the priors."""
    if not place:
        return {(word,) if len(parts) == 1 and word != "multi-sentence" else (): 0}
    if word == "multi-sentence":
        stop = "?" if is_question(parts[place - 1]) else "."
        return {(stop,): 0, (",",): -2, (";",): -3, ("!",): -3}
    if place < len(parts) - 1:
        return {(",",): 0, (",", word): -2, (word,): -2}
    unmarked: dict[Words, float] = {(",",): -4, (";",): -5} if word == "and" else {}
    return {(word,): 0, (",", word): 0 if word == "but" else -1, **unmarked}


def preposition(lexicon: Lexicon, unit: Unit) -> Layout:
    """A concept such as `after` or `more-than`, with its operands."""
    parts = members(unit)
    amount = unit.child(":quant")
    others = [child for child in unit.children if child not in parts]
    slots = [fixed(Zone.OPENER, "not")] if unit.negated else []
    slots += [fixed(Zone.FRONT, unit.degree)] if unit.degree else []
    words = lemma_words(unit.concept)
    if (
        unit.concept == "before"
        and (parts[0].concept, parts[0].kind) == ("now", Kind.CONCEPT)
        and parts[0].size < 2
        and not (parts[0].negated or parts[1:])
    ):
        words, parts = ("ago",) if amount else ("before",), []
    elif unit.concept == "relative-position":
        words = ("from",)
    heads = [Option(Zone.HEAD, 0, (), words)]
    if words[-1:] in (
        ("next",),
        ("close",),
        ("out",),
        ("instead",),
        ("top",),
        ("ahead",),
        ("front",),
    ):
        heads = [Option(Zone.HEAD, 0, (), (*words, marker)) for marker in ("to", "of")]
    slots.append(Slot(heads, source=unit.source))
    for place, part in enumerate(parts):
        forms = {
            form: fitness(lexicon, part, form)
            for form in (Form.OBJECT, Form.CLAUSE, Form.GERUND, Form.ADVERB)
        }
        best = max(forms.values())
        options = [
            voicing(part, form, Zone.OBJECT, prior, ("and",) * bool(place))
            for form, prior in forms.items()
            if prior > best - 2.5
        ]
        slots.append(slot_for(unit, "preposition", part, [o._replace(label="") for o in options]))
    for child in others:
        if child is amount:
            slots.append(Slot([voicing(child, Form.OBJECT, Zone.QUANTITY)]))
        else:
            slots.append(dependent(lexicon, unit, ADJECTIVE, child, clause=False))
    return Layout("PP", slots)
