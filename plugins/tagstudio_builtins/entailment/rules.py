"""The arcs that a derivation's supertags imply, in either sentence (after Xu et al. 2017)."""

from collections.abc import Iterator
from typing import NamedTuple

from tagstudio.plugin import NodeKind
from tagstudio_builtins.entailment.clauses import (
    Clauses,
    is_extracting,
    is_extraposed,
    unmarked_gaps,
)
from tagstudio_builtins.entailment.english import BENEFACTIVE
from tagstudio_builtins.entailment.words import Word


class Link(NamedTuple):
    """An arc, with the rule that added it, or none if the derivation has it."""

    dependent: Word
    head: Word
    label: str
    rule: str = ""


def own_arc(word: Word, _: Clauses) -> Iterator[Link]:
    """A selected preposition takes its object like any other, so that the two kinds match."""
    head = word.head
    if not head:
        return
    if not word.label.isdigit():
        yield Link(word, head, word.label)
    elif preposition := head.coanchor_over(word.address):
        yield Link(word, preposition, "1", "preposition")
    elif word.address not in (head.subject_node, head.fronted_node):
        yield Link(word, head, word.label)


def subject(word: Word, clauses: Clauses) -> Iterator[Link]:
    """Give a predicate its subject, spoken or understood, in the role that its voice asks for."""
    subjects, rule = clauses.subjects[word]
    is_oblique = word.is_passive and word.stranded and not word.objects  # "was laughed at"
    if is_oblique and word.stranded and not clauses.fillers[word].words:
        yield from (Link(each, word.stranded, "1", "passive") for each in subjects)
    elif rule != "adjunct":
        role = word.subject_role
        yield from (Link(each, word, role, rule or "passive") for each in subjects)


def gaps(word: Word, clauses: Clauses) -> Iterator[Link]:
    """Put a relative clause's noun, or a question's wh-phrase, where its trace is."""
    fillers, rule = clauses.fillers[word]
    # In a treebank without traces, only the wh-phrase has the role.
    fronted = [word.fronted_node] if word.fronted_node and word.at(word.subject_node) else []
    for address in word.empty_nodes or fronted:
        node, preposition = word.supertag.nodes[address], word.coanchor_over(address)
        if node.category.startswith("S") or node.role is None:
            continue
        if preposition:
            yield from (Link(each, preposition, "1", rule) for each in fillers)
        elif not (word.is_passive and str(node.role) == word.subject_role):
            yield from (Link(each, word, str(node.role), rule) for each in fillers)
    if is_extracting(word):
        for lacking in unmarked_gaps(word):
            yield from (Link(each, lacking, "1", rule) for each in fillers)


def clausal_argument(word: Word, clauses: Clauses) -> Iterator[Link]:
    """Make a clause the argument of a word that it is not substituted into."""
    head, nodes = word.head, word.supertag.nodes
    if any(nodes[at].category.startswith("S") for at in word.empty_nodes):
        quoted = [w for w in word.filling("ADJ") if w.subject_node and w.token < word.token]
        for clause in quoted or ([head] if head and word.label == "ADJ" else []):
            yield Link(clause, word, "1", "quotation")
    if not head:
        return
    for node in nodes.values():
        if node.kind is NodeKind.FOOT and node.role is not None:
            yield Link(head, word, str(node.role), "predicative auxiliary")
    if head.is_copula and word.subject_node and word in head.complements:
        yield from (Link(word, each, "ADJ", "predicate") for each in clauses.subjects[head].words)
    if is_extraposed(word):
        yield Link(word, head, "0", "extraposition")


def shared_object(first: Word, clauses: Clauses) -> Iterator[Link]:
    """What follows the last conjunct is the object of each that has none (right node raising)."""
    if not first.conjuncts:
        return
    group = sorted([first, *first.conjuncts], key=lambda word: word.token)
    last = group[-1]
    after = [w for w in dict.fromkeys(first.dependents + last.dependents) if w.token > last.token]
    arguments = [w for w in after if w.label.isdigit() and not w.first_conjunct]
    direct = [w for w in arguments if w.head and w in w.head.complements]
    oblique = [noun for word in after if word.is_preposition for noun in word.governed]
    adjoined = [word for word in after if word.is_nominal and word.head is first]
    for conjunct in group:
        inner = [w for w in conjunct.complements if w.subject_node and w.token < last.token]
        lacking = conjunct.stranded or next(iter(inner), conjunct)  # "tried to buy and then sold"
        if lacking.is_noun or any(w not in after for w in lacking.complements):
            continue
        is_marked = lacking.is_preposition or (
            lacking.empty_nodes and not clauses.fillers[first].words
        )
        for word in direct or (adjoined or oblique if is_marked else []):
            yield Link(word, lacking, "1" if len(direct) < 2 else word.label, "coordination")


def alternation(link: Link, _: Clauses) -> Iterator[Link]:
    """The object of "by" or "to" is also the verb's own argument."""
    word, preposition, label, _rule = link
    if label == "1" and preposition.head and (role := deep_role(preposition)):
        yield Link(word, preposition.head, role, "passive" if role == "0" else "dative shift")


def stand_ins(link: Link, clauses: Clauses) -> Iterator[Link]:
    """Each conjunct takes the first one's place, and a noun that of its relative pronoun."""
    word, head, label, _ = link
    if word.first_conjunct and word.head is head:
        return
    for other in word.conjuncts:
        if not (head.head is word and word.token < head.token < other.token):
            yield Link(other, head, label, "coordination")
    if word.is_relative_pronoun:
        yield from (Link(noun, head, label, "relative") for noun in clauses.antecedents(word))


def deep_role(preposition: Word) -> str | None:
    """Return the role that its object has under the verb: a passive's agent, or a recipient."""
    verb, form = preposition.head, preposition.form
    if not verb or not preposition.is_preposition or preposition.properties.pred:
        return None
    if form == "by" and verb.is_passive:
        return "0"
    is_dative = form == "to" or (form == "for" and verb.lemmas & BENEFACTIVE)
    return "2" if is_dative and verb.is_verb and not verb.is_copula else None


FROM_WORDS = own_arc, subject, gaps, clausal_argument, shared_object
FROM_LINKS = alternation, stand_ins
