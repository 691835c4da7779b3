"""Who fills a clause's unspoken places: its subject, and the gap that a wh-phrase leaves."""

from collections.abc import Iterator
from typing import NamedTuple

from tagstudio_builtins.entailment.english import CIRCUMSTANCES, SUBJECT_CONTROL
from tagstudio_builtins.entailment.words import Word


class Filler(NamedTuple):
    """The words that are understood in some place, and the rule that says so."""

    words: tuple[Word, ...] = ()
    rule: str = ""


class Clauses:
    """Each word's subject and the filler of its gaps, which both pass down from its head."""

    def __init__(self, words: list[Word]) -> None:
        self.fillers: dict[Word | None, Filler] = {None: Filler()}
        self.subjects: dict[Word | None, Filler] = {None: Filler()}
        for word in words:
            self.fillers[word] = self._filler(word)
            self.subjects[word] = self._subject(word)

    def _filler(self, word: Word) -> Filler:
        if not is_extracting(word):
            return self.fillers[word.head]
        spoken = word.at(word.fronted_node)
        host = word.first_conjunct or word.head
        is_relative = bool(host and host.is_noun) or word.properties.modif == "ADJP"
        if any(not each.is_relative_pronoun for each in spoken):
            return Filler(tuple(spoken), "relative" if is_relative else "question")
        if word.first_conjunct and is_extracting(word.first_conjunct):
            return self.fillers[host]
        if host and host.is_noun:
            return Filler((host,), "relative")
        if not spoken:  # "easy to read"
            return Filler(self.subjects[host].words, "relative")
        return Filler(tuple(spoken), "question")

    def antecedents(self, pronoun: Word) -> tuple[Word, ...]:
        """Return the noun that a relative pronoun stands for, however deep in its wh-phrase."""
        clause: Word | None = pronoun
        while clause and not is_extracting(clause):
            clause = clause.head
        clause = clause and (clause.first_conjunct or clause)
        return (clause.head,) if clause and clause.head and clause.head.is_noun else ()

    def _subject(self, word: Word) -> Filler:
        head = word.head
        if spoken := word.at(word.subject_node):
            if spoken[0].tag == "EX" and word.objects:
                return Filler(tuple(word.objects), "predicate")
            return Filler(tuple(spoken))
        if word.subject_node and self._subject_is_extracted(word):
            return self.fillers[word]
        if word.first_conjunct:
            return Filler(self.subjects[word.first_conjunct].words, "coordination")
        if not head or word.is_auxiliary or word.is_punctuation or word.is_conjunction:
            return Filler()
        if word.modifies_noun:
            if is_extracting(word) or word.is_possessor or word.tag == "POS":
                return Filler()
            is_apposed = word.is_nominal and word.token > head.token
            return Filler((head,), "apposition" if is_apposed else "modifier")
        if head.is_copula and not word.is_verb:
            is_predicate = (
                word.is_preposition or word in head.complements or word.phrase == "WHADJP"
            )
            return Filler(self.subjects[head].words, "predicate") if is_predicate else Filler()
        if word.subject_node or word.properties.root in ("VP", "ADJP"):
            return self._controller(word, head)
        return Filler()

    def _subject_is_extracted(self, word: Word) -> bool:
        extracted = word.properties.rel or word.properties.wh
        return extracted == word.subject_role or (word.is_finite and not word.first_conjunct)

    def _controller(self, word: Word, head: Word) -> Filler:
        if word.label == "0" or is_extraposed(word):
            return Filler()
        if head.is_preposition and head.head and not head.properties.pred:  # "without asking"
            return Filler(self.subjects[head.head].words, "adjunct")
        if word.label == "ADJ" or head.coanchor_over(word.address):
            return Filler(self.subjects[head].words, "adjunct")
        if not head.lemmas & SUBJECT_CONTROL:
            if head.objects:
                return Filler(tuple(head.objects), "control")
            if head.empty_nodes and not head.is_passive:  # "the man whom we asked to come"
                return Filler(self.fillers[head].words, "control")
        return Filler(self.subjects[head].words, "control")


def is_extracting(word: Word) -> bool:
    """Whether the word heads a relative clause or a wh-question."""
    is_bare_relative = word.modifies_noun and word.properties.root == "SBAR" and word.is_finite
    return word.fronted_node is not None or is_bare_relative


def is_extraposed(word: Word) -> bool:
    """Whether the word heads a clause that a dummy subject stands for: "it is hard to say"."""
    head = word.head
    if not head or head.is_verb or not word.subject_node or word.fronted_node:
        return False
    return word.label.isdigit() and [each.form for each in head.at(head.subject_node)] == ["it"]


def unmarked_gaps(clause: Word) -> Iterator[Word]:
    """Yield the verbs and prepositions that lack an object, if no supertag shows the gap."""
    if clause.fronted_node:
        fronted = clause.supertag.nodes[clause.fronted_node]
        is_spoken = clause.at(clause.fronted_node)
        if fronted.role is not None or (is_spoken and fronted.category != "WHNP"):
            return
    elif any(word.form != "that" for word in clause.filling("SUB")):
        return
    if clause.modifies_noun and clause.head and clause.head.lemmas & CIRCUMSTANCES:
        return
    chain = [clause]
    for word in chain:
        lacks_subject = word.is_finite and word.subject_node and not word.at(word.subject_node)
        if lacks_subject or (word.empty_nodes and not word.is_passive):
            return
        chain += [each for each in word.complements if each.subject_node] + word.conjuncts
    for word in chain:
        if word.stranded:
            yield word.stranded
        elif word.is_verb and not word.complements and not word.is_passive:
            yield word
