"""Arcs that only a premise gains: what it suggests, where a hypothesis would not demand it."""

from collections.abc import Iterator
from itertools import product

from tagstudio_builtins.entailment.clauses import Clauses
from tagstudio_builtins.entailment.english import CAUSAL_PREPOSITIONS, LINKING, QUANTITIES, TELLING
from tagstudio_builtins.entailment.rules import Link, deep_role
from tagstudio_builtins.entailment.words import Word


def loose_control(word: Word, clauses: Clauses) -> Iterator[Link]:
    """Find a subject for "smiling, she left", "accused him of lying" and "has a book to read"."""
    subjects, rule = clauses.subjects[word]
    head = word.head
    if not head or not word.subject_node or word.is_finite:
        return
    if rule == "adjunct":
        preposition = head if head.is_preposition else head.coanchor_over(word.address)
        if preposition and preposition.head and preposition.form in CAUSAL_PREPOSITIONS:
            subjects += tuple(preposition.head.objects)
    elif not subjects and word.modifies_noun and head.head and head in head.head.objects:
        subjects = clauses.subjects[head.head].words
    else:
        return
    yield from (Link(each, word, word.subject_role, "control") for each in subjects)


def small_clause(word: Word, clauses: Clauses) -> Iterator[Link]:
    """In "found the box empty", the box is found."""
    subjects, rule = clauses.subjects[word]
    head = word.head
    if head and word in head.complements and rule != "control":
        is_small = word.subject_node and not word.is_finite and not word.filling("SUB")
        yield from (Link(each, head, "1", "small clause") for each in subjects if is_small)


def equation(word: Word, clauses: Clauses) -> Iterator[Link]:
    """If Ann is the owner, the owner is Ann."""
    subjects, rule = clauses.subjects[word]
    if word.is_noun and rule != "modifier":
        yield from (Link(word, each, "0", rule or "predicate") for each in subjects if each.is_noun)


def description(word: Word, clauses: Clauses) -> Iterator[Link]:
    """Ann is a judge if she "became a judge", or they "chose her as judge"."""
    if word.is_verb and word.lemmas & LINKING:
        nouns, described = word.objects, list(clauses.subjects[word].words)
    elif word.form == "as" and word.is_preposition and (head := word.head):
        nouns = [each for each in word.governed if each.is_nominal]
        described = [head] if head.is_noun else head.objects or list(clauses.subjects[head].words)
    else:
        return
    for noun, each in product(nouns, described):
        yield from (Link(each, noun, "0", "predicate"), Link(noun, each, "0", "predicate"))


def relative_adverb(word: Word, clauses: Clauses) -> Iterator[Link]:
    """The "where" of "the town where we met" is read as "in"."""
    if word.form in ("where", "when") and word.head and word.head.modifies_noun:
        yield from (Link(noun, word, "1", "relative") for noun in clauses.antecedents(word))


def possession(word: Word, _: Clauses) -> Iterator[Link]:
    """The "'s" of "Ann's dog" is read as "has"."""
    if word.tag == "POS" and word.head and word.head.head:
        yield Link(word.head, word, "0", "possession")
        yield Link(word.head.head, word, "1", "possession")


def shared_modifiers(first: Word, _: Clauses) -> Iterator[Link]:
    """Conjuncts share the modifiers before the first and after the last."""
    if first.first_conjunct and first.head and first.head.is_conjunction:
        yield from (Link(w, first, "ADJ", "coordination") for w in first.head.filling("ADJ"))
    if not first.conjuncts:
        return
    group = sorted([first, *first.conjuncts], key=lambda word: word.token)
    last = group[-1]
    for word in first.filling("ADJ", "CO"):
        if not word.first_conjunct and not group[0].token <= word.token <= last.token:
            for other in first.conjuncts:
                is_contrasted = other.head and other.head.form == "but"
                if not word.is_negation or (
                    other.auxiliaries is first.auxiliaries and not is_contrasted
                ):
                    yield from _modifying(word, other)
    for word in last.filling("ADJ", "CO"):
        if word.token > last.token:
            for other in group:
                if all(each.token > last.token for each in other.complements):
                    yield from _modifying(word, other)


def _modifying(word: Word, head: Word) -> Iterator[Link]:
    yield Link(word, head, "ADJ", "coordination")
    if role := deep_role(word):
        yield from (Link(noun, head, role, "coordination") for noun in word.governed)


def other_objects(link: Link, _: Clauses) -> Iterator[Link]:
    """Let an object count as the kinds that parsers confuse it with."""
    word, head, label, rule = link
    is_told = head.lemmas & TELLING and rule != "dative shift"
    is_alone = head.objects == [word] and not head.empty_nodes
    if label == "2" and (is_told or is_alone or not word.is_nominal):
        yield Link(word, head, "1", "dative shift")
    if label == "1" and head.is_verb:
        if is_told and word.is_nominal and any(each.subject_node for each in head.complements):
            yield Link(word, head, "2", "dative shift")
        for particle in head.dependents:
            if particle.tag == "RP" and particle.token < word.token:
                yield Link(word, particle, "1", "preposition")


def other_names(link: Link, clauses: Clauses) -> Iterator[Link]:
    """Let other words for the same thing take a noun's place."""
    word, head, label, _ = link
    if not word.is_noun or (word.first_conjunct and word.head is head):
        return
    for other in word.filling("ADJ"):
        if clauses.subjects[other].rule == "apposition":
            yield Link(other, head, label, "apposition")
        elif other.tag.startswith("NNP") and word.tag.startswith("NNP") and not other.is_possessor:
            yield Link(other, head, label, "name")
        elif other.form == "of" and (word.lemmas & QUANTITIES or word.tag == "CD"):
            yield from (
                Link(n, head, label, "partitive") for n in other.governed if other is not head
            )
    subjects, rule = clauses.subjects[word]
    if head is not word.head and (rule == "apposition" or word.properties.pred):
        yield from (Link(each, head, label, rule or "predicate") for each in subjects)


def free_relative(link: Link, clauses: Clauses) -> Iterator[Link]:
    """In "ate what fell", what fell is eaten. In "what fell was a cup", a cup fell."""
    word, head, label, _ = link
    if word.head is head and label.isdigit():
        for pronoun in word.at(word.fronted_node):
            if pronoun.form.startswith(("what", "whoever")):
                yield Link(pronoun, head, label, "relative")
    predicate = word.head.head if word.form == "what" and word.head else None
    if predicate and predicate.is_noun and word.head in clauses.subjects[predicate].words:
        yield Link(predicate, head, label, "relative")


def reported_subject(link: Link, clauses: Clauses) -> Iterator[Link]:
    """In "the firm said it will close", "it" is the firm."""
    word, head, label, _ = link
    clause = word.head
    if word.form not in ("it", "they") or not clause or word not in clause.at(clause.subject_node):
        return
    if clause.is_verb and clause.head and "say" in clause.head.lemmas:
        for speaker in clauses.subjects[clause.head].words:
            if speaker.tag.startswith("NN") and speaker.tag.endswith("S") == (word.form == "they"):
                yield Link(speaker, head, label, "pronoun")


FROM_WORDS = (
    loose_control,
    small_clause,
    equation,
    description,
    relative_adverb,
    possession,
    shared_modifiers,
)
FROM_LINKS = other_objects, other_names, free_relative, reported_subject
