"""The layouts for any unit in any form. A form that does not suit a unit borrows another's."""

from collections.abc import Iterator

from tagstudio.generation.english.clauses import clause_layouts
from tagstudio.generation.english.context import is_question
from tagstudio.generation.english.dependents import dependent, slot_for, voicing
from tagstudio.generation.english.fitness import UNFIT, fitness, subject_of
from tagstudio.generation.english.forms import (
    ADJECTIVE,
    ADVERB,
    FINITE,
    NOMINAL,
    NONFINITE,
    NOUN,
    VERB,
    Form,
)
from tagstudio.generation.english.joining import coordination, preposition
from tagstudio.generation.english.lexicon import Lexicon, Reading, inflect
from tagstudio.generation.english.nouns import noun_layout
from tagstudio.generation.english.options import Layout, Option, Slot, Zone, choice, fixed
from tagstudio.generation.english.units import Kind, Unit, pronouns_for
from tagstudio.generation.english.verbs import Shape, verb_group
from tagstudio.generation.english.voices import adjective_options, subject_prior
from tagstudio.generation.english.words import (
    INTERJECTIONS,
    PLURAL,
    PRONOUNS,
    QUESTION_WORDS,
    SINGULAR,
    lemma_of,
    lemma_words,
)


def layouts(lexicon: Lexicon, unit: Unit, form: Form) -> list[Layout]:
    if form is Form.SENTENCE:
        found = [_sentence(unit)]
    elif unit.kind is Kind.CONJUNCTION:
        found = [coordination(lexicon, unit, form)]
    elif unit.kind is Kind.PREPOSITION:
        found = [preposition(lexicon, unit)]
    elif unit.kind is Kind.MENTION and form is Form.PARTICIPLE:
        found = [_understood(unit)]
    elif form in FINITE or form in NONFINITE:
        found = _clausal(lexicon, unit, form)
    elif form in NOMINAL or form is Form.POSSESSIVE:
        found = _nominal(lexicon, unit, form)
    else:
        found = _modifying(lexicon, unit, form)
    return found + list(_remembered(lexicon, unit, form))


def _sentence(unit: Unit) -> Layout:
    marks = {"?": 0.0, ".": -5.0} if is_question(unit) else {".": 0.0, "!": -2.5, "...": -5.0}
    if unit.mood == "expressive" and "!" in marks:
        marks["!"] = 0
    setting = sorted({part.concept for part in unit.walk()} & {"i", "you", "he"})
    opener = unit.child(":opener")
    contexts = (
        "",
        unit.concept,
        unit.mood,
        " ".join(setting),
        f"{is_question(unit)} {unit.size.bit_length()}",
        opener.concept if opener else "no opener",
    )
    ends = [
        Option(Zone.CLOSE, prior + closed, (f"end {mark}", f"close {quote}"), (mark, *quote))
        for mark, prior in marks.items()
        for quote, closed in (("", 0), ('"', -5))
    ]
    starts = [Option(Zone.OPENER, 0), Option(Zone.OPENER, -5, ("open",), ('"',))]
    body = Slot([Option(Zone.HEAD, 0, child=(unit, Form.MAIN))])
    return Layout("ROOT", [Slot(starts, contexts), body, Slot(ends, contexts)])


def _as(unit: Unit, form: Form, other: Form, prior: float) -> Layout:
    """Voice a unit in another form."""
    body = Slot([Option(Zone.HEAD, 0, child=(unit, other), agrees=True)])
    return Layout("", [choice(f"as {other}", prior, unit, form), body], 0)


def _clausal(lexicon: Lexicon, unit: Unit, form: Form) -> list[Layout]:
    found = clause_layouts(lexicon, unit, form)
    clause = fitness(lexicon, unit, Form.CLAUSE) if found else UNFIT
    if found and (form is not Form.MAIN or (subject_of(unit) and clause > -1.5) or unit.modal):
        return found
    # A main "clause" may be a mere phrase: "Terrible .", "Some time next year ."
    phrases = {
        other: fitness(lexicon, unit, other) for other in (Form.OBJECT, Form.ADJECTIVE, Form.ADVERB)
    }
    if lemma_of(unit.concept) in INTERJECTIONS:
        phrases[Form.ADVERB] = 1
    best = max(phrases.values())
    if best > UNFIT or not found:
        found += [
            _as(unit, form, other, min(p - clause, 2))
            for other, p in phrases.items()
            if p > max(best - 1.5, UNFIT) or (p == best and other is Form.OBJECT)
        ]
    if form in (Form.MAIN, Form.CLAUSE) and phrases[Form.OBJECT] > -1 and unit.kind is Kind.CONCEPT:
        likely = form is Form.CLAUSE or unit.child(":location") or unit.negated
        found.append(_existential(unit, form, 2 if likely else -2))
    return found


def _existential(unit: Unit, form: Form, prior: float) -> Layout:
    inverted = form is Form.MAIN and unit.mood == "interrogative"
    operators, links, _ = verb_group(Shape(form, "", False, inverted, True))
    body = Option(Zone.OBJECT, 0, child=(unit, Form.OBJECT), agrees=True)
    slots = [fixed(Zone.SUBJECT, "there"), Slot(operators, ("there",)), Slot(links), Slot([body])]
    return Layout("S", [choice("there", prior, unit, form), *slots], has_verb_phrase=True)


def _nominal(lexicon: Lexicon, unit: Unit, form: Form) -> list[Layout]:
    verbal = unit.kind is Kind.COPULA or (form in NOMINAL and fitness(lexicon, unit, form) <= UNFIT)
    if verbal and (found := clause_layouts(lexicon, unit, Form.GERUND)):
        return found
    found = [noun_layout(lexicon, unit, form)]
    clause = unit.children[0] if len(unit.children) == 1 else None
    if (
        (unit.concept, unit.kind) == ("thing", Kind.CONCEPT)
        and clause
        and clause.gap
        and not (unit.negated or unit.modal or unit.degree)
    ):
        word = QUESTION_WORDS.get(clause.gap.role, "what")
        options = [
            voicing(clause, other, Zone.HEAD, prior + fitness(lexicon, clause, other), marker)
            for other, prior, marker in ((Form.CLAUSE, 2, (word,)), (Form.INFINITIVE, 0, (word,)))
        ]
        if (
            clause.kind is Kind.CONCEPT
            and lexicon.leaning(clause.concept, NOUN) > 0.05
            and not clause.modal
        ):
            options.append(voicing(clause, form, Zone.HEAD, 2.5)._replace(agrees=True))
        found.append(Layout("NP", [slot_for(unit, "free relative", clause, options)], 0))
    return found


def _modifying(lexicon: Lexicon, unit: Unit, form: Form) -> list[Layout]:
    small_clause = form is Form.ADJECTIVE and subject_of(unit) and not (unit.gap or unit.asks)
    if small_clause and (found := clause_layouts(lexicon, unit, Form.PARTICIPLE)):
        return found  # make *him king*
    if unit.kind is not Kind.CONCEPT or unit.modal:
        return _nominal(lexicon, unit, Form.OBJECT if unit.kind is Kind.COPULA else form)
    category = ADVERB if form is Form.ADVERB else ADJECTIVE
    readings = list(lexicon.readings(unit.concept, category))
    noun = lexicon.leaning(unit.concept, NOUN)
    if unit.gap and category == ADJECTIVE:
        readings = [
            r._replace(prior=r.prior + subject_prior(lexicon, unit, r, unit.gap)) for r in readings
        ]
        tag = "VBG" if unit.gap.role == ":ARG0" else "VBN"
        readings += [
            Reading((inflect(words[0], tag), *words[1:]), prior - 3 * bool(readings))
            for words, prior in lexicon.readings(unit.concept, VERB)[:1]
        ]
    if category == ADVERB and (
        lemma_of(unit.concept) in INTERJECTIONS or unit.mood == "expressive"
    ):
        readings = [Reading(lemma_words(unit.concept), 0)]
    if not readings and not (noun and form is Form.ATTRIBUTE):
        other = ADJECTIVE if category == ADVERB else ADVERB
        readings = lexicon.readings(unit.concept, other)
    found = []
    if readings:
        slots = [
            choice(category, 0, unit, form),
            Slot(adjective_options(unit, readings), (unit.concept, unit.role), unit.source),
        ]
        slots += [fixed(Zone.FRONT, "not")] if unit.negated else []
        slots += [
            dependent(lexicon, unit, ADJECTIVE, child, clause=False) for child in unit.children
        ]
        found.append(Layout("ADVP" if category == ADVERB else "ADJP", slots))
    if not found or (form is Form.ATTRIBUTE and noun > 0.3):
        layout = noun_layout(
            lexicon, unit, Form.ATTRIBUTE if form is Form.ATTRIBUTE else Form.OBJECT
        )
        found.append(layout._replace(slots=[*layout.slots, choice("compound", -1, unit, form)]))
    return found


def _understood(unit: Unit) -> Layout:
    """A silent subject, which its verb still agrees with."""
    options = [
        Option(Zone.HEAD, prior, number=PRONOUNS[name].number)
        for name, prior in pronouns_for(unit.concept, unit.plural).items()
    ]
    return Layout("", [Slot(options)], 0)


def _remembered(lexicon: Lexicon, unit: Unit, form: Form) -> Iterator[Layout]:
    """Exact rules: the words that a whole subgraph had in the sembank."""
    group = Form.OBJECT if form in NOMINAL else form
    counts = lexicon.usage.phrases.get(f"{group} {unit.shape}", {})
    for text, count in counts.items():
        label, number, *words = text.split()
        keys = ("remembered", f"remembered {min(count, 3)} {2 * count > sum(counts.values())}")
        option = Option(Zone.HEAD, 0, keys, tuple(words))
        slot = Slot([option], ("remembered", group), unit.source)
        yield Layout(label, [slot], PLURAL if number == "plural" else SINGULAR)
