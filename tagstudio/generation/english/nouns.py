"""Noun phrases: articles, number, possessors, modifiers, names and pronouns."""

import math
from collections.abc import Iterator

from tagstudio.generation.english.fitness import subject_of
from tagstudio.generation.english.forms import NOUN, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon, inflect, is_plural
from tagstudio.generation.english.modifiers import (
    FREE,
    OWNED,
    UNDETERMINED,
    is_determiner,
    modifier,
)
from tagstudio.generation.english.options import (
    Layout,
    Option,
    Slot,
    Zone,
    choice,
    fixed,
)
from tagstudio.generation.english.units import Kind, Unit, pronouns_for
from tagstudio.generation.english.words import (
    ANY_NUMBER,
    DEMONSTRATIVES,
    PLURAL,
    PRONOUNS,
    QUANTIFIERS,
    QUESTION_WORDS,
    SINGULAR,
    lemma_words,
    number_words,
)


def noun_layout(lexicon: Lexicon, unit: Unit, form: Form) -> Layout:
    """Any unit has one, so that every graph has an output."""
    named = unit.kind is not Kind.CONCEPT
    determiner = next((child for child in unit.children if is_determiner(child)), None)
    owner = unit.child(":poss", ":ARG0") if form is not Form.ATTRIBUTE else None
    owner = owner or (unit.child(":ARG1") if form is not Form.ATTRIBUTE and not unit.gap else None)
    if determiner or (owner and owner.kind is Kind.GAP):
        owner = None
    heads = list(_heads(lexicon, unit, form))
    contexts: tuple[str, ...] = (
        "noun",
        f"noun {unit.concept}",
        f"noun {unit.role}",
        f"noun {_company(unit)}",
    )
    slots = [choice("noun", 0, unit, form), Slot(heads, contexts, unit.source)]
    bare = form is Form.ATTRIBUTE or unit.concept in UNDETERMINED or bool(determiner)
    if bare or (named and unit.kind is not Kind.NAME):
        slots += [fixed(Zone.FRONT, "not")] if unit.negated else []
    else:
        parent = unit.parent.concept if unit.parent else ""
        shares = lexicon.articles(heads[0].words[-1])
        counted = round(math.log(shares["NN a"] / shares["NN"]))
        contexts += (
            f"noun {unit.kind}",
            f"noun under {parent} {unit.role}",
            f"noun counted {counted} {unit.kind}",
        )
        slots.append(Slot(list(_articles(unit, shares, bool(owner))), contexts))
    if unit.modal:
        slots.append(fixed(Zone.OPENER, "possibly" if "possible" in unit.modal else "necessarily"))
    if unit.degree:
        slots.append(fixed(Zone.DEGREE, unit.degree))
    slots += [modifier(lexicon, unit, child, child is owner) for child in unit.children]
    if form is Form.POSSESSIVE and (
        unit.children or unit.kind not in (Kind.PRONOUN, Kind.MENTION, Kind.UNKNOWN)
    ):
        slots.append(fixed(Zone.CLOSE, "'s"))
    adverbial = form is Form.ADVERB and unit.kind in (Kind.LITERAL, Kind.UNKNOWN)
    return Layout("ADVP" if adverbial else "NP", slots, 0)


def _company(unit: Unit) -> str:
    roles = {
        f"{child.role} {child.concept}" if child.size < 2 and child.role == ":mod" else child.role
        for child in unit.children
    }
    return " ".join(sorted(roles)[:2]) if unit.kind is not Kind.NAME else "name"


def _heads(lexicon: Lexicon, unit: Unit, form: Form) -> Iterator[Option]:
    if unit.kind in (Kind.PRONOUN, Kind.MENTION):
        yield from _pronouns(unit, form)
    elif unit.kind is Kind.UNKNOWN:
        for word, prior in _question_words(unit, form).items():
            yield Option(Zone.HEAD, prior, (f"ask {word}",), tuple(word.split()))
    elif unit.kind in (Kind.NAME, Kind.LITERAL):
        number = SINGULAR if unit.kind is Kind.NAME or unit.concept == "1" else ANY_NUMBER
        yield Option(Zone.HEAD, 0, ("as written",), unit.words, number=number)
        if unit.kind is Kind.LITERAL and (spelled := number_words(unit.concept)):
            yield Option(
                Zone.HEAD, -1 if unit.role == ":mod" else 1, ("spelled",), spelled, number=number
            )
    elif unit.concept in DEMONSTRATIVES:
        yield Option(Zone.HEAD, 0, ("singular",), (unit.concept,), number=SINGULAR)
        yield Option(Zone.HEAD, -1.5, ("plural",), (DEMONSTRATIVES[unit.concept],), number=PLURAL)
    else:
        yield from _nouns(lexicon, unit, form)


def _nouns(lexicon: Lexicon, unit: Unit, form: Form) -> Iterator[Option]:
    readings = lexicon.readings(unit.concept, NOUN)
    if not readings or unit.concept in UNDETERMINED or is_plural(readings[0].words[-1]):
        verbs = lexicon.readings(unit.concept, VERB)
        lemma = lemma_words(unit.concept)
        words = (inflect(verbs[0].words[0], "VBG"), *verbs[0].words[1:]) if verbs else lemma
        words = readings[0].words if readings else words
        number = ANY_NUMBER if unit.concept in QUANTIFIERS | {"all", "some"} else SINGULAR
        number = PLURAL if is_plural(words[-1]) or unit.concept == "both" else number
        yield Option(Zone.HEAD, 0, (f"noun {words[0]}",), words, number=number)
        return
    for words, prior in readings:
        shares = lexicon.articles(words[-1])
        plural = sum(share for name, share in shares.items() if name.startswith("NNS"))
        plural = plural / (2 - plural)  # the language model favours plurals, which need no article
        if unit.plural is not None:
            plural = 0.999 if unit.plural else 0.001
        key = f"noun {words[-1]}"
        yield Option(
            Zone.HEAD, prior + math.log(1 - plural), (key, "singular"), words, number=SINGULAR
        )
        if form is not Form.ATTRIBUTE:
            words = (*words[:-1], inflect(words[-1], "NNS"))
            yield Option(Zone.HEAD, prior + math.log(plural), (key, "plural"), words, number=PLURAL)


def _pronouns(unit: Unit, form: Form) -> Iterator[Option]:
    subject = subject_of(unit.parent) if unit.parent else None
    reflexive = subject and subject is not unit and subject.variables & unit.variables
    for name, prior in pronouns_for(unit.concept, unit.plural).items():
        pronoun = PRONOUNS[name]
        word = pronoun.subject if form in (Form.SUBJECT, Form.MAIN) else pronoun.object
        if form is Form.POSSESSIVE and not unit.children:
            word = pronoun.possessive
        elif reflexive and unit.role.startswith((":ARG", ":beneficiary")):
            word = pronoun.reflexive
        keys = (f"pronoun {name}",)
        yield Option(Zone.HEAD, prior, keys, tuple(word.split()), number=pronoun.number)
    if unit.words and not reflexive:
        words = (*unit.words, "'s") if form is Form.POSSESSIVE else unit.words
        yield Option(Zone.HEAD, -2, ("name again",), words, number=SINGULAR)


def _question_words(unit: Unit, form: Form) -> dict[str, float]:
    if word := QUESTION_WORDS.get(unit.role):
        return {word: 0}
    if unit.role == ":quant":
        return {"how many": 0, "how much": -1}
    if form is Form.ATTRIBUTE:
        return {"what": 0, "which": -0.3}
    if unit.role == ":ARG4":
        return {"where": 0, "what": -2}
    return {
        "what": 0,
        "who": 0 if unit.role in (":ARG0", ":domain", ":predicate") else -2,
        "how": -3,
    }


def _articles(unit: Unit, shares: dict[str, float], ownable: bool) -> Iterator[Option]:
    # A noun that is often counted is seldom bare outside set phrases such as "by car".
    bare = shares["NN"] * (0.1 if shares["NN a"] + shares["NNS"] > 2 * shares["NN"] else 1)
    singular = {"the": shares["NN the"], "a": shares["NN a"], "": bare}
    plural = {"the": shares["NNS the"], "": shares["NNS"]}
    if unit.kind is Kind.NAME:
        singular, plural = {"the": 0.15, "": 1}, {}
    elif (amount := unit.child(":quant")) and amount.concept != "all":
        singular, plural = {"the": 0.1, "": 1}, {"the": 0.1, "": 1}
    elif unit.child(":ord") or any(child.degree == "most" for child in unit.children):
        singular["the"] += 1
        plural["the"] += 1
    for number, name, options in ((SINGULAR, "singular", singular), (PLURAL, "plural", plural)):
        for article, share in options.items():
            prior = math.log(share / sum(options.values()))
            words = ("not",) * unit.negated + tuple(article.split())
            if unit.negated and unit.kind is Kind.CONCEPT and not article:
                words, prior = ("no",), 0
            keys = (f"article {article}", f"{name} {article}")
            yield Option(Zone.DETERMINER, prior, keys, words, number=number, variants=FREE)
    if ownable:
        yield Option(Zone.PREDETERMINER, 0, (), ("not",) * unit.negated, variants=OWNED)
