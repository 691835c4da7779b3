"""The nodes that one word gives."""

from tagstudio.plugin.graphs import as_string, cardinal, ordinal
from tagstudio_builtins.amr.rules import english
from tagstudio_builtins.amr.rules.building import Builder, Meaning, is_frame
from tagstudio_builtins.amr.rules.morphology import (
    DERIVED,
    adjective_of,
    agent_senses,
    participle_senses,
    positive_of,
    roots,
)
from tagstudio_builtins.amr.rules.pronouns import wh_use
from tagstudio_builtins.amr.senses import Senses, class_of
from tagstudio_builtins.amr.sketch import CONSTANT, NAMED
from tagstudio_builtins.amr.words import Word

_SILENT = ("cop", "aux", "case", "mark", "cc", "punct", "expl", "fixed", "goeswith", "reparandum")
_NEGATIONS = ("not", "n't", "nt", "no", "neither", "non")


def is_negation(word: Word) -> bool:
    return word.lower in _NEGATIONS and word.relation in ("advmod", "det", "amod")


def is_silent(word: Word) -> bool:
    """Whether a word gives no node of its own."""
    if word.relation in _SILENT or word.subtyped == "compound:prt" or is_negation(word):
        return True
    if word.lower.endswith(("self", "selves")) and word.subtyped.endswith((":unmarked", ":npmod")):
        return True
    if word.relation == "parataxis" and word.upos == "AUX" and word.having("?", *english.PRONOUNS):
        return len(word.children) < 5  # a tag question
    if word.lower == "it" and word.relation == "nsubj" and word.head:
        extraposed = word.head.upos == "ADJ" and word.head.first("csubj", "ccomp")
        return bool(extraposed) or word.head.lemma in ("rain", "snow", "seem")
    if word.lower == "even" and word.head and word.head.marker in ("though", "if"):
        return True
    if word.relation in ("advmod", "discourse") and word.head:
        grades = word.head.upos in ("ADJ", "ADV") and word.head.place == word.place + 1
        links = word.lower in english.CONNECTIVES and not grades
        return links or word.lower == "please" or wh_use(word) == "subordinator"
    if word.lower in ("every", "each") and word.head:
        return english.UNITS.get(word.head.lemma) == "temporal-quantity"
    return word.lower in ("a", "an", "the") and not word.children


def meaning_of(builder: Builder, word: Word) -> Meaning:
    if word in builder.entities:
        return builder.entities[word]
    if use := wh_use(word):
        return _wh_word(builder, word, use)
    if word.lower in english.PRONOUNS and word.upos in ("PRON", "DET"):
        return Meaning.of(builder.add(word, english.PRONOUNS[word.lower], "pronoun"))
    if (rank := ordinal(word.form)) and word.upos == "ADJ":
        value = builder.add(word, f"={rank}", "number")
        return _under(builder, word, "ordinal-entity", ":value", value, "number")
    if word.lower in english.MULTIPLES:
        value = builder.add(word, f"={cardinal(word.lower[:-1])}", "number")
        return _under(builder, word, "multiple", ":op1", value, "number")
    if word.lower == "ago":
        node = builder.add(word, "before", "ago")
        builder.add_under(node, ":op1", word, "now", "ago")
        return Meaning.of(node)
    if word.lower == "old" and word.having("year", "month", "how"):
        return Meaning.of(builder.add(word, "age-01", "age"))
    if word.lower in ("%", "percent"):
        return Meaning.of(builder.add(word, "percentage-entity", "number"))
    if word.lower.startswith(("http:", "https:", "www.")) and word.form.isprintable():
        value = builder.add(word, CONSTANT + as_string(word.form), "number")
        return _under(builder, word, "url-entity", ":value", value, "number")

    label, why = _concept(builder.senses, word)
    chosen = builder.chosen.get(word.place, "")
    if chosen and not chosen.startswith(CONSTANT) and not chosen.endswith(NAMED):
        why = why if is_frame(chosen) == is_frame(label) else "chosen"
        label = chosen
    node = builder.add(word, label, why)
    if why == "negative":
        builder.negate(node, word, why)
    if word.lemma in english.INTERJECTIONS:
        builder.add_under(node, ":mode", word, "=expressive", "interjection")
    is_noun = word.upos in ("NOUN", "PROPN") or word.lemma in english.SYMBOLS
    return _noun(builder, word, node, why) if is_noun else Meaning.of(node)


def _wh_word(builder: Builder, word: Word, use: str) -> Meaning:
    stand_ins = {"where": "location", "when": "time", "who": "person", "why": "thing"}
    label = "amr-unknown" if use == "question" else stand_ins.get(word.lower, "thing")
    meaning = Meaning.of(builder.add(word, label, "wh " + use))
    meaning.gap = meaning.top if use in ("relative", "embedded") else None
    return meaning


def _under(builder: Builder, word: Word, label: str, role: str, node: int, why: str) -> Meaning:
    builder.join(outer := builder.add(word, label, why), role, node, why)
    return Meaning.of(outer)


def _noun(builder: Builder, word: Word, node: int, why: str) -> Meaning:
    lemma, frame = word.lemma, node
    counted = word.first("nummod") or word.having("a", "an", "few", "several", "many")
    if lemma in english.UNITS and (word.first("nummod") or (counted and lemma != "day")):
        meaning = _under(builder, word, english.UNITS[lemma], ":unit", node, "unit")
        if (article := word.having("a", "an")) and not word.all("nummod", "amod"):
            builder.add_under(meaning.core, ":quant", article, "=1", "unit")
        return meaning
    if english.UNITS.get(lemma) == "temporal-quantity" and (every := word.having("every", "each")):
        meaning = _under(builder, word, "temporal-quantity", ":unit", node, "rate")
        builder.add_under(meaning.core, ":quant", word, "=1", "rate")
        builder.wrap(meaning, every, "rate-entity-91", ":ARG3", "rate")
        return meaning
    if lemma in english.CALENDAR and not word.having("good"):
        return _under(builder, word, "date-entity", english.CALENDAR[lemma], node, "calendar")
    if lemma in english.RELATIVES or (lemma in english.OFFICERS and word.first("nmod")):
        label = "have-rel-role-91" if lemma in english.RELATIVES else "have-org-role-91"
        frame, why = _under(builder, word, label, ":ARG2", node, "relative").top, "relative"
    elif why not in ("agent", "product"):
        return Meaning.of(node)
    label, role = ("thing", ":ARG1") if why == "product" else ("person", ":ARG0")
    label = "government-organization" if lemma == "government" else label
    entity = builder.add_under(frame, role, word, label, why)
    return Meaning(entity, entity, frame)


def _concept(senses: Senses, word: Word) -> tuple[str, str]:
    lemma, kind = word.lemma, class_of(word)
    if word.lower in english.NEGATIVES:
        return english.NEGATIVES[word.lower], "negative"
    if (
        word.lower in english.CONCEPTS
        and kind != "v"
        and (word.lower, word.upos) != ("well", "INTJ")
    ):
        return english.CONCEPTS[word.lower], "listed"
    if kind == "v":
        return _verb(senses, word)
    if kind == "n":
        return _nominal(senses, word)
    if kind != "j" or (word.upos == "ADV" and lemma in english.ADVERBS and lemma[-2:] != "ly"):
        return english.SYMBOLS.get(lemma) or symbol(lemma), "lemma"
    lemma = adjective_of(lemma)
    if ranked := senses.ranked(word, lemma, "j"):
        return ranked[0], "adjective"
    if positive := positive_of(lemma):
        return next(
            iter(senses.of(positive, "j") or participle_senses(senses, positive)), positive
        ), "negative"
    if ranked := participle_senses(senses, lemma):
        return ranked[0], "participle"
    return symbol(lemma), "lemma"


def _verb(senses: Senses, word: Word) -> tuple[str, str]:
    complement = word.first("xcomp")
    takes_infinitive = complement and complement.marker == "to" and not word.first("obj")
    if word.lemma in ("have", "get") and takes_infinitive:
        return "obligate-01", "have to"
    if word.lower == "got" and word.having("have") and word.first("obj"):
        return "have-03", "have got"
    if word.lemma == "be":
        return "be-located-at-91", "be"
    for particle in word.all("compound:prt", "advmod"):
        if ranked := senses.ranked(word, f"{word.lemma} {particle.lower}", "v"):
            return ranked[0], "phrasal " + particle.relation
    if ranked := senses.ranked(word, word.lemma, "v"):
        return ranked[0], "verb"
    return symbol(word.lemma) + "-01", "new verb"


def _nominal(senses: Senses, word: Word) -> tuple[str, str]:
    lemma = english.SYMBOLS.get(word.lemma, word.lemma)
    listed = (english.UNITS, english.RELATIVES, english.OFFICERS, english.TIMES, english.BODY_PARTS)
    if any(lemma in words for words in (*listed, english.QUANTITIES, english.SORTS)):
        return symbol(lemma), "lemma"
    ranked = senses.ranked(word, lemma, "n")
    if ranked and lemma in english.PRODUCTS:
        return ranked[0], "product"
    if lemma not in english.NO_AGENTS and (verbs := agent_senses(senses, lemma)):
        return verbs[0], "agent"
    if lemma == "government":
        return "govern-01", "agent"
    eventive = senses.eventive(lemma, "n")
    if ranked and (eventive is None or eventive > 0.25 or lemma.endswith(DERIVED)):
        return ranked[0], "event"
    if lemma.endswith("ing") and (ranked := participle_senses(senses, lemma)):
        return ranked[0], "participle"
    if (
        lemma.endswith(("ness", "ation", "ment"))
        and len(lemma) > 7
        and (found := roots(senses, lemma))
    ):
        return found[0], "derived"
    return symbol(lemma), "lemma"


def symbol(text: str) -> str:
    """Return text as a concept that PENMAN can hold."""
    kept = "".join(c if c.isalnum() or (not c.isascii() and c.isprintable()) else " " for c in text)
    return "-".join(kept.lower().split()) or "thing"
