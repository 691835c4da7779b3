"""A phrase's meaning from those of its dependents: predication, modals and mood."""

from dataclasses import replace

from tagstudio_builtins.amr.rules import english
from tagstudio_builtins.amr.rules.building import Builder, Meaning
from tagstudio_builtins.amr.rules.concepts import is_negation, is_silent, meaning_of
from tagstudio_builtins.amr.rules.coordination import connect, coordinate
from tagstudio_builtins.amr.rules.degrees import compare
from tagstudio_builtins.amr.rules.dependents import attach
from tagstudio_builtins.amr.rules.pronouns import is_main, wh_use
from tagstudio_builtins.amr.senses import subject_slot
from tagstudio_builtins.amr.words import Word

_OF_A_MEASURE = ("det", "amod", "advmod", "nummod")
_ARGUMENTS = ("obj", "ccomp", "iobj", "xcomp")


def interpret(builder: Builder, word: Word) -> None:
    """Give a word its meaning. Its dependents already have theirs."""
    if word in builder.spent or (word.head and is_silent(word) and word not in builder.entities):
        return
    everything = builder.dependents(word)
    waiting = [child for child in everything if child in builder.meanings]
    conjuncts = [child for child in waiting if child.relation in ("conj", "parataxis", "list")]
    waiting = [child for child in waiting if child not in conjuncts]
    meaning = _delegated(builder, word, waiting) or meaning_of(builder, word)
    builder.meanings[word] = meaning
    _predicate(builder, word, meaning, waiting)
    compare(builder, word, meaning, waiting)
    hedges = [c for c in waiting if c.lower in ("perhaps", "maybe") and c.relation == "advmod"]
    for child in sorted(waiting, key=lambda child: child.relation not in _ARGUMENTS):
        if child not in hedges and not _is_raised(builder, word, meaning, child):
            attach(builder, word, meaning, child)
    _modalise(builder, word, meaning, everything)
    if word.marker == "whether" or (word.marker == "if" and word.relation == "ccomp"):
        builder.wrap(meaning, word.all("mark", "case")[0], "truth-value", ":polarity-of", "whether")
    for hedge in hedges:
        builder.join(builder.meanings[hedge].top, ":ARG1", meaning.top, "hedge")
        meaning.top = builder.meanings[hedge].top
    _set_mood(builder, word, meaning)
    coordinate(builder, word, meaning, conjuncts)
    connect(builder, word, meaning)
    _close_gap(builder, word, meaning)


def _is_raised(builder: Builder, head: Word, meaning: Meaning, word: Word) -> bool:
    """In "wants the girl to go", the girl is no argument of wanting."""
    complement, sense = head.first("xcomp"), builder.label(meaning.frame)
    if word.relation not in ("obj", "iobj") or complement not in builder.meanings:
        return False
    usual = builder.senses.roles.get(sense, {})
    is_shared = usual.get("xcomp") and usual.get("xcomp") == usual.get(word.relation)
    return bool(builder.meanings[complement].unfilled) and bool(
        is_shared or head.lemma in english.CAUSATIVES
    )


def _delegated(builder: Builder, word: Word, waiting: list[Word]) -> Meaning | None:
    """Find the dependent that means the phrase: "there is X", "going to X", "a lot of X"."""
    complement, subject = word.first("xcomp"), word.first("nsubj")
    whole = next((child for child in word.all("nmod") if child.marker == "of"), None)
    real, role = None, None
    if word.lemma == "be" and word.first("expl"):
        real = subject
    elif word.lower in ("going", "gon", "used") and complement and complement.upos == "VERB":
        real = None if word.first("obj") else complement
    elif (word.lemma == "go" and complement and complement.tag == "VBG") or (
        word.lemma == "let" and (us := word.first("obj")) and us.lower in ("'s", "us")
    ):
        real = complement
    elif word.lower in ("many", "much") and word.having("how"):
        real = word.having("how")
    elif word.lemma in (*english.QUANTITIES, "number", "all", "each", "both", "any", "none"):
        real, role = whole, ":quant" if word.lemma in english.QUANTITIES else ":mod"
    elif word.lower in (*english.MULTIPLES, "%", "percent"):
        real, role = whole, ":quant"
    elif word.lemma in english.SORTS:
        real, role = whole, ":mod"
    elif (event := word.first("obj")) and builder.senses.of(f"{word.lemma} {event.lemma}", "l"):
        real = (
            event if event in waiting and builder.is_frame(builder.meanings[event].core) else None
        )
    elif word.upos == "NOUN":
        names = (
            c for c in waiting if builder.nodes[builder.meanings[c].core].why == "classified name"
        )
        real = next(names, None)
    if real not in waiting:
        return None
    waiting.remove(real)
    inner = builder.meanings[real]
    meaning = Meaning(inner.top, inner.core, inner.frame, inner.subject, inner.unfilled, inner.gap)
    if role:
        measure = meaning_of(builder, word)
        builder.join(meaning.top, role, measure.top, "partitive")
        for child in [child for child in waiting if child.relation in _OF_A_MEASURE]:
            attach(builder, word, measure, child)
            waiting.remove(child)
    elif word.lemma == "let" and (us := word.first("obj")) in waiting:
        waiting.remove(us)
        builder.fill(meaning, builder.meanings[us].top, "let us")
        builder.add_under(meaning.core, ":mode", real, "=imperative", "let us")
    return meaning


def _predicate(builder: Builder, word: Word, meaning: Meaning, waiting: list[Word]) -> None:
    """Give the subject its role, or leave that open for the clause above to fill."""
    subjects = [child for child in waiting if child.relation in ("nsubj", "csubj")]
    copula = word.first("cop")
    predicative = word.upos == "ADJ" or word.relation == "xcomp"
    predicates = not meaning.unfilled and (subjects or copula or word.upos == "VERB" or predicative)
    if predicates and (role := _subject_role(builder, word, meaning, copula)):
        builder.reserve(meaning.core, role)
        meaning.unfilled = [(meaning.core, role)]
    if subjects:
        waiting.remove(subject := subjects[-1])
        meaning.gap = builder.meanings[subject].gap if meaning.gap is None else meaning.gap
        meaning.subject = builder.meanings[subject].top
        if (
            copula
            and meaning.unfilled == [(meaning.top, ":domain")]
            and _identify(builder, meaning)
        ):
            return
        builder.fill(meaning, meaning.subject, "subject" + " of copula" * bool(copula))


def _identify(builder: Builder, meaning: Meaning) -> bool:
    """ "What is X" is about X, and in "X is my sister" the sister is X."""
    assert meaning.subject is not None
    if builder.label(meaning.top) == "amr-unknown":
        builder.join(meaning.subject, ":domain", meaning.top, "what is")
        meaning.top = meaning.core = meaning.subject
    elif builder.label(meaning.frame).endswith("-role-91"):
        builder.merge(meaning.core, meaning.subject)
        meaning.top = meaning.core = meaning.frame
    else:
        return False
    meaning.unfilled = []
    return True


def _subject_role(
    builder: Builder, word: Word, meaning: Meaning, copula: Word | None
) -> str | None:
    label = builder.label(meaning.core)
    located = word.marker in english.RELATIVE_PREPOSITIONS or word.lower in (
        "here",
        "there",
        "where",
    )
    if copula and (located or word.marker in ("in", "on", "at", "like")):
        frame = "resemble-01" if word.marker == "like" else "be-located-at-91"
        place = word.having("like") or copula
        if word.marker in english.RELATIVE_PREPOSITIONS:
            builder.wrap(
                meaning, word.all("case", "mark")[0], word.marker.split()[0], ":op1", "place"
            )
        meaning.core = meaning.frame = builder.wrap(meaning, place, frame, ":ARG2", "place")
        return ":ARG1"
    if word.first("xcomp") and (word.lemma in english.RAISING_VERBS or label == "possible-01"):
        return None
    if label in ("obligate-01", "be-located-at-91", "age-01"):
        return ":ARG1"
    if not builder.is_frame(meaning.core) or word.upos in ("NOUN", "PROPN"):
        return None if word.lemma == "be" else ":domain"
    if word.upos == "VERB":
        return builder.role(meaning.core, subject_slot(word))
    return adjective_role(builder, word, meaning.core)


def adjective_role(builder: Builder, word: Word, node: int) -> str:
    sense = builder.label(node)
    usual = builder.senses.roles.get(sense, {}).get(subject_slot(word))
    arguments = builder.senses.arguments.get(sense, {})
    active = word.lemma.endswith(("ing", "ive", "ful", "ous", "ant", "ent")) or "1" not in arguments
    return usual or (":ARG0" if active and "0" in arguments else ":ARG1")


def _modalise(builder: Builder, word: Word, meaning: Meaning, dependents: list[Word]) -> None:
    """ "Cannot" denies the possibility; "must not" and "should not" deny the event."""
    negated = meaning.top
    for auxiliary in word.all("aux"):
        if modal := english.MODALS.get(auxiliary.lower):
            role = ":ARG2" if modal == "obligate-01" else ":ARG1"
            outer = builder.wrap(meaning, auxiliary, modal, role, "modal")
            negated = outer if modal == "possible-01" else negated
            if auxiliary.lower == "cannot":
                builder.negate(outer, auxiliary)
    for child in dependents:
        if is_negation(child):
            if child.relation != "det" or word.relation != "obj":
                builder.negate(negated, child)
        elif child.relation == "obj" and (no := next(filter(is_negation, child.all("det")), None)):
            builder.negate(negated, no, "negated object")


def _set_mood(builder: Builder, word: Word, meaning: Meaning) -> None:
    if not is_main(word) or word.lemma == "let" or word.relation == "conj":
        return
    subject, verbs = word.first("nsubj", "expl"), word.all("aux", "cop")
    verb = verbs[0] if verbs else word
    asks = any(wh_use(other) == "question" for other in builder.words[: word.place + 3])
    inverted = subject and verbs and verb.place < subject.place <= verb.place + 3
    marked = any("?" in mark.form for mark in word.all("punct"))
    opens = verb.place == 0 or builder.words[verb.place - 1].upos in ("PUNCT", "CCONJ", "INTJ")
    if not asks and (marked or (inverted and opens)):
        if choice := next((n for n, node in enumerate(builder.nodes) if node.label == "or"), 0):
            builder.nodes[choice] = replace(builder.nodes[choice], label="amr-choice")
            return
        anchor = builder.words[builder.nodes[meaning.top].place]
        builder.add_under(meaning.top, ":polarity", anchor, "amr-unknown", "question")
    elif not subject and not word.marker and (verb.tag == "VB" or verb.lower == "do"):
        speaker = "i" if word.lemma in ("thank", "hope", "love") else "you"
        builder.fill(meaning, builder.add(word, speaker, "imperative"), "imperative")
        if speaker == "you":
            builder.add_under(meaning.core, ":mode", word, "=imperative", "imperative")
    if please := word.having("please"):
        builder.add_under(meaning.core, ":polite", please, "=+", "please")


def _close_gap(builder: Builder, word: Word, meaning: Meaning) -> None:
    """In "I know what you did", what is known is the thing."""
    if meaning.gap is not None and word.subtyped in ("ccomp", "csubj", "csubj:pass", "advcl"):
        meaning.top, meaning.gap = meaning.gap, None
