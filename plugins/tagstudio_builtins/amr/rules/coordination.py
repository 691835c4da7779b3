"""Joining phrases: conjunctions, juxtaposed sentences, quotations and connectives."""

from tagstudio_builtins.amr.rules import english
from tagstudio_builtins.amr.rules.building import Builder, Meaning
from tagstudio_builtins.amr.rules.concepts import is_silent
from tagstudio_builtins.amr.rules.pronouns import is_main
from tagstudio_builtins.amr.words import Word


def coordinate(builder: Builder, word: Word, meaning: Meaning, conjuncts: list[Word]) -> None:
    for other in [c for c in conjuncts if _reports(builder, c)]:
        conjuncts.remove(other)
        report = builder.meanings[other]
        builder.join(
            report.core, builder.role(report.core, "ccomp") or ":ARG1", meaning.top, "quote"
        )
        meaning.top = report.top
    for other in conjuncts:
        its = builder.meanings[other]
        if meaning.subject is not None:
            builder.fill(its, meaning.subject, "shared subject")
        meaning.unfilled = meaning.unfilled + its.unfilled
    operands = [meaning.top]
    for index, other in enumerate(conjuncts):
        its = builder.meanings[other]
        if (
            len(operands) == 1
            and builder.label(its.top) in ("cause-01", "contrast-01")
            and builder.nodes[its.top].why == "connective"
        ):
            role = ":ARG0" if builder.label(its.top) == "cause-01" else ":ARG1"
            builder.join(its.top, role, meaning.top, "connective")
            meaning.top = operands[0] = its.top
            continue
        operands.append(its.top)
        conjunction, following = other.first("cc"), conjuncts[index + 1 : index + 2]
        if following and not conjunction and following[0].relation == other.relation:
            continue
        if conjunction:
            label, why = english.CONJUNCTIONS.get(conjunction.lower, "and"), "conjunction"
        else:
            label, why = "and" if other.relation == "conj" else "multi-sentence", "juxtaposed"
        anchor = conjunction or builder.words[builder.nodes[operands[1]].place]
        meaning.top = builder.add(anchor, label, why)
        stem = {"contrast-01": ":ARG", "multi-sentence": ":snt"}.get(label, ":op")
        for number, operand in enumerate(operands, 1):
            builder.join(meaning.top, f"{stem}{min(number, 2)}", operand, why)
        operands = [meaning.top]


def _reports(builder: Builder, word: Word) -> bool:
    speaks = word.lemma in english.SPEECH_VERBS and not word.first("ccomp")
    return word.relation == "parataxis" and speaks and builder.is_frame(builder.meanings[word].core)


def connect(builder: Builder, word: Word, meaning: Meaning) -> None:
    """Open a sentence with "And", "But" or "So"."""
    for child in reversed(word.all("cc", "advmod")):
        if child.relation == "cc" and word.relation != "conj" and is_main(word):
            label = english.CONJUNCTIONS.get(child.lower, "and")
        elif child.lower in english.CONNECTIVES and is_silent(child):
            label = english.CONNECTIVES[child.lower]
        else:
            continue
        role = {"and": ":op2", "or": ":op2", "contrast-01": ":ARG2"}.get(label, ":ARG1")
        builder.wrap(meaning, child, label, role, "connective")
