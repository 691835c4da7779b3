"""The role of each dependent."""

from collections.abc import Callable

from tagstudio_builtins.amr.rules import english
from tagstudio_builtins.amr.rules.building import Builder, Meaning
from tagstudio_builtins.amr.senses import slot_of
from tagstudio_builtins.amr.words import Word

_MEASURES = ("-quantity", "percentage-entity")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def attach(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    its = builder.meanings[word]
    counts = (head.tag == "CD" or head.lower in ("%", "$")) and word.tag != "CD"
    if counts and builder.label(its.top) in english.APPROXIMATORS:
        builder.join(its.top, ":op1", meaning.top, "number")
        meaning.top = its.top
        return
    if (
        builder.label(its.top).endswith(_MEASURES)
        and head.upos in ("ADV", "ADJ")
        and not word.marker
    ):
        role = ":ARG2" if builder.label(meaning.core) == "age-01" else ":quant"
        builder.join(meaning.core, role, its.top, "ago" if head.lower == "ago" else "measure")
        return
    if its.gap is not None and word.relation != "acl" and meaning.gap is None:
        meaning.gap = its.gap
    rule = _RULES.get(word.subtyped) or _RULES.get(word.relation, _modifier)
    if builder.label(its.core) in english.ADVERBS and builder.nodes[its.core].why == "idiom":
        rule = _adverb
    rule(builder, head, meaning, word)


def _modifier(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    its = builder.meanings[word]
    label = builder.label(its.top)
    if its.unfilled and its.unfilled[0][1] != ":domain":
        builder.fill(its, meaning.core, "attribute")
        return
    role, is_compound = ":mod", word.relation == "compound" and word.upos == "NOUN"
    if (word.relation == "nummod" and word.place < head.place) or word.lemma in english.QUANTITIES:
        role = ":value" if builder.label(meaning.core) == "percentage-entity" else ":quant"
    elif word.relation == "nummod" and builder.label(meaning.core).endswith("-quantity"):
        role = ":quant"
    elif label == "ordinal-entity":
        role = ":ord"
    elif word.lemma in english.MATERIALS:
        role = ":consist-of"
    elif is_compound and (argument := builder.role(meaning.frame, "obj")):
        builder.join(meaning.frame, argument, its.top, "compound argument")
        return
    measures = word.relation == "nummod" and builder.label(meaning.core).endswith(_MEASURES)
    builder.join(meaning.core, role, its.top, "number" if measures else word.relation)


def _argument(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    its, frame = builder.meanings[word], meaning.frame
    slot = "obj" if word.relation in ("nsubj", "csubj") else word.relation
    told = slot == "obj" and head.first("ccomp") is not None
    role = builder.role(frame, "iobj" if told else slot)
    if builder.label(frame) == "obligate-01":
        role = ":ARG2"
    elif builder.label(frame) in ("possible-01", "recommend-01") and slot == "xcomp":
        role = ":ARG1"
    builder.join(frame, role or (":purpose" if word.marker == "to" else ":mod"), its.top, slot)
    if word.relation == "xcomp":
        controller = head.first("obj", "iobj") if head.lemma != "promise" else None
        if controller in builder.meanings:
            builder.fill(its, builder.meanings[controller].top, "object control")
        else:
            _control(builder, meaning, its, "control")


def _control(builder: Builder, meaning: Meaning, its: Meaning, why: str) -> None:
    if meaning.subject is not None:
        builder.fill(its, meaning.subject, why)
    else:
        meaning.unfilled = meaning.unfilled + its.unfilled


def _possessor(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    owner = builder.meanings[word].top
    favourite = head.having("favorite", "favourite")
    if favourite in builder.meanings:
        builder.join(builder.meanings[favourite].core, ":ARG0", owner, "favourite")
    elif builder.label(meaning.frame).endswith("-role-91"):
        builder.join(meaning.frame, ":ARG1", owner, "relative")
    elif role := builder.role(meaning.frame, "poss" if word.marker != "of" else "of"):
        builder.join(meaning.frame, role, owner, "possessor argument")
    elif head.lemma in english.BODY_PARTS:
        builder.join(meaning.core, ":part-of", owner, "body part")
    else:
        builder.join(meaning.core, ":poss", owner, "possessor")


def _oblique(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    """Attach a prepositional phrase, a bare adverbial noun or an adverbial clause."""
    its, marker = builder.meanings[word], word.marker
    is_clause = word.relation in ("advcl", "acl")
    if is_clause and word.having("when", "whenever"):
        marker = "when"
    if word.relation == "advcl":
        _control(builder, meaning, its, "adjunct control")
    first = word.first("case", "mark") or word
    label = builder.label(its.top)
    timely = word.lemma in english.TIMES or label in ("date-entity", "temporal-quantity")
    if marker == "of" and not is_clause and head.upos in _NOMINAL:
        _genitive(builder, head, meaning, word)
    elif not timely and marker and (role := builder.role(meaning.frame, slot_of(word))):
        builder.join(meaning.frame, role, its.top, "oblique argument")
    elif frame := english.FRAME_PREPOSITIONS.get(_causal(marker, is_clause)):
        concept, ours, theirs = frame.split()
        node = builder.add_under(meaning.core, ours + "-of", first, concept, "preposition")
        builder.join(node, theirs, its.top, "preposition")
    elif role := english.RELATIVE_PREPOSITIONS.get(marker):
        node = builder.add_under(meaning.core, role, first, marker.replace(" ", "-"), "preposition")
        builder.join(node, ":op1", its.top, "preposition")
    else:
        if marker in ("without", "unless"):
            builder.negate(its.top, first, "without")
        role = _adjunct_role(word, marker, label, timely, is_clause)
        builder.join(meaning.core, role, its.top, "adjunct " + role)


def _causal(marker: str, is_clause: bool) -> str:
    return "because" if is_clause and marker in ("since", "for") else marker


def _adjunct_role(word: Word, marker: str, label: str, timely: bool, is_clause: bool) -> str:
    if timely and not is_clause:
        if word.having("every", "each") or word.lower == "times":
            return ":frequency"
        lasting = marker == "for" or (label == "temporal-quantity" and not marker)
        return ":duration" if lasting else ":time"
    if is_clause and marker in ("to", "for", "for to"):
        return ":purpose"
    if not marker:
        measures = word.lemma in english.QUANTITIES or word.lemma == "little"
        return ":manner" if is_clause or word.lemma == "way" else ":degree" if measures else ":mod"
    if marker == "for" and word.upos == "NOUN":
        return ":purpose"
    if word.lemma in ("way", "manner", "voice", "tone"):
        return ":manner"
    if marker == "with" and word.upos == "NOUN" and word.lemma not in english.RELATIVES:
        return ":manner" if word.relation == "obl" else ":mod"
    if marker == "as" and not is_clause:
        return ":prep-as"
    return english.PREPOSITIONS.get(marker) or english.PREPOSITIONS.get(marker.split()[-1], ":mod")


def _genitive(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    its = builder.meanings[word]
    if head.upos == "NUM" or head.lemma == "one":
        node = builder.add_under(meaning.core, ":ARG1-of", word.all("case")[0], "include-91", "of")
        builder.join(node, ":ARG2", its.top, "of")
    elif builder.label(meaning.core).endswith("-quantity"):
        builder.join(its.top, ":quant", meaning.top, "measure")
        meaning.top = its.top
    elif word.lemma in english.MATERIALS:
        builder.join(meaning.core, ":consist-of", its.top, "material")
    elif builder.is_frame(meaning.frame) or word.upos != "NOUN" or word.all("det", "nmod:poss"):
        _possessor(builder, head, meaning, word)
    else:
        builder.join(meaning.core, ":mod", its.top, "of")


def _adverb(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    its = builder.meanings[word]
    label = builder.label(its.core)
    role = english.WH_ROLES.get(word.lower) or english.ADVERBS.get(
        word.lower, english.ADVERBS.get(label)
    )
    grades = head.upos in ("ADJ", "ADV") and word.place == head.place - 1
    if word.lower in ("much", "many") and label == "amr-unknown":
        builder.join(meaning.core, ":quant", its.top, "how much")
    elif role == ":cause":
        node = builder.add_under(meaning.core, ":ARG1-of", word, "cause-01", "why")
        builder.join(node, ":ARG0", its.top, "why")
    elif word.lower == "how" and builder.label(meaning.core) in ("age-01", "long-03"):
        builder.join(meaning.core, ":ARG2", its.top, "measure")
    elif grades and role in (None, ":manner", ":degree"):
        builder.join(meaning.core, ":degree", its.top, "grade")
    elif its.unfilled and builder.label(its.top) == "have-degree-91":
        builder.fill(its, meaning.core, "attribute")
    elif role is None and builder.is_frame(its.core):
        builder.join(its.core, ":ARG1", meaning.core, "adverb frame")
    else:
        role = role or (":manner" if head.upos == "VERB" else ":mod")
        if word.lower == "too" and not grades:
            role = ":mod"
        if role in (":location", ":direction") and (goal := builder.role(meaning.frame, "to")):
            role = goal if goal == ":ARG4" and role == ":location" else role
        builder.join(meaning.core, role, its.top, "adverb " + role)


def _noun_clause(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    """Attach a relative clause, a participle, or the content of "the idea that …"."""
    its = builder.meanings[word]
    is_relative = word.subtyped.endswith("relcl")
    if its.gap is not None:
        builder.merge(its.gap, meaning.core)
    elif its.unfilled and not word.marker:
        builder.fill(its, meaning.core, "participle")
    elif is_relative or (word.marker == "to" and head.upos == "PRON"):
        while not word.first("obj") and (inner := word.first("xcomp")) in builder.meanings:
            word = inner
        frame = builder.meanings[word].frame
        adverbial = {"way": ":manner", "place": ":location"}.get(head.lemma)
        adverbial = ":time" if head.lemma in english.TIMES else adverbial
        role = adverbial or (None if word.first("obj") else builder.role(frame, "obj"))
        builder.join(frame, role or ":mod", meaning.core, "relative gap")
    elif role := builder.role(meaning.frame, "ccomp"):
        builder.join(meaning.frame, role, its.top, "content")
    else:
        role = ":purpose" if word.marker in ("to", "for") else ":topic"
        builder.join(meaning.core, role, its.top, "content")


def _apposition(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    builder.join(meaning.core, ":mod", builder.meanings[word].top, "apposition")


def _addressee(builder: Builder, head: Word, meaning: Meaning, word: Word) -> None:
    speech = builder.wrap(meaning, word, "say-01", ":ARG1", "vocative")
    builder.join(speech, ":ARG2", builder.meanings[word].top, "vocative")


_RULES: dict[str, Callable[[Builder, Word, Meaning, Word], None]] = {
    **dict.fromkeys(("obj", "iobj", "ccomp", "xcomp", "nsubj", "csubj"), _argument),
    **dict.fromkeys(("obl", "nmod", "advcl"), _oblique),
    **dict.fromkeys(("acl", "advcl:relcl"), _noun_clause),
    "nmod:poss": _possessor,
    "advmod": _adverb,
    "appos": _apposition,
    "vocative": _addressee,
}
