"""Choosing a clause's subject and voice: active, passive, or "be" with a predicate."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tagstudio.generation.english.fitness import fitness
from tagstudio.generation.english.forms import ADJECTIVE, FINITE, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon, Reading, compared
from tagstudio.generation.english.options import Option, Zone
from tagstudio.generation.english.units import Kind, Unit

_WORST_VOICE = -4.5


class Voice(NamedTuple):
    """One way to build a clause round a unit."""

    name: str  # active, passive, adjective, copula
    prior: float
    subject: Unit | None
    readings: list[Reading]
    dummy: str = ""  # the word that stands for a missing subject


def voices(lexicon: Lexicon, unit: Unit, form: Form) -> list[Voice]:
    """The voices worth trying. The likeliest has the prior 0."""
    found = list(_possible(lexicon, unit, form))
    best = max((voice.prior for voice in found), default=0)
    return [v._replace(prior=v.prior - best) for v in found if v.prior - best > _WORST_VOICE]


def _possible(lexicon: Lexicon, unit: Unit, form: Form) -> Iterator[Voice]:
    gap = unit.gap if form is Form.PARTICIPLE else None
    if unit.kind is Kind.COPULA:
        plain = [Voice("copula", 0, unit.child(":domain"), [], "it")]
    elif unit.kind is Kind.CONCEPT:
        plain = [*_verbal(lexicon, unit), *_adjectival(lexicon, unit)]
    else:
        plain = []
    for voice in plain:
        subject = voice.subject
        if gap and subject is not gap:
            continue
        if form is Form.PARTICIPLE and not gap and voice.name == "active":
            voice = voice._replace(prior=voice.prior - 2)
        eventive = (
            subject
            and subject.is_overt
            and fitness(lexicon, subject, Form.INFINITIVE)
            > fitness(lexicon, subject, Form.OBJECT) - 2.5
        )
        yield voice._replace(prior=voice.prior - 1.5 * bool(eventive))
        if eventive and voice.name != "passive" and form in FINITE:
            yield voice._replace(
                subject=None, dummy="it", prior=voice.prior - 1.5 * (voice.name == "active")
            )


def _verbal(lexicon: Lexicon, unit: Unit) -> Iterator[Voice]:
    readings = lexicon.readings(unit.concept, VERB)
    if not readings:
        return
    prior = math.log(lexicon.leaning(unit.concept, VERB))
    agent, patient = unit.child(":ARG0", ":domain"), unit.child(":ARG1", ":ARG2")
    if agent or not patient:
        yield Voice("active", prior, agent, readings, "one")
        if patient and agent and agent.is_overt:
            yield Voice("passive", prior - 4 + 2.5 * (patient is unit.gap), patient, readings)
        return
    ways = lexicon.ways(unit.concept, VERB, patient.role)
    roles = lexicon.roles(unit.concept)
    guess = 0.15 if ":ARG0" in roles or not roles else 0.9
    active = (ways["subject"] + guess) / (ways["subject"] + ways["passive"] + 1)
    yield Voice("active", prior + math.log(active), patient, readings)
    yield Voice("passive", prior + math.log(1 - active), patient, readings)
    if patient.is_overt:
        yield Voice("active", prior + math.log(1 - active) - 0.5, None, readings, "one")


def _adjectival(lexicon: Lexicon, unit: Unit) -> Iterator[Voice]:
    arguments = [c for c in unit.children if c.role in (":domain", ":ARG0", ":ARG1", ":ARG2")]
    for reading in lexicon.readings(unit.concept, ADJECTIVE):
        prior = math.log(lexicon.leaning(unit.concept, ADJECTIVE)) + reading.prior
        ranked = sorted(arguments, key=lambda child: -subject_prior(lexicon, unit, reading, child))
        if ranked:
            prior += subject_prior(lexicon, unit, reading, ranked[0])
        yield Voice("adjective", prior, next(iter(ranked), None), [reading._replace(prior=0)], "it")


def subject_prior(lexicon: Lexicon, unit: Unit, adjective: Reading, child: Unit) -> float:
    """How likely an adjective is to describe this argument: "boring" :ARG0, but "bored" :ARG1."""
    word, role = adjective.words[0], child.role
    if role == ":domain":
        return 0
    if word.endswith(("ing", "ed")) and lexicon.leaning(unit.concept, VERB):
        return 0 if (role == ":ARG1") == word.endswith("ed") else -4
    counts = {
        other: lexicon.ways(unit.concept, ADJECTIVE, other)["subject"] + guess
        for other, guess in ((":ARG0", 0.5), (":ARG1", 1), (":ARG2", 0.2))
    }
    return math.log(counts.get(role, 0.1) / max(counts.values()))


def adjective_options(unit: Unit, readings: list[Reading]) -> list[Option]:
    return [
        Option(
            Zone.HEAD,
            prior,
            (f"word {words[-1]}",),
            words[:-1] + (compared(words[-1], unit.degree) if unit.degree else words[-1:]),
        )
        for words, prior in readings
    ]
