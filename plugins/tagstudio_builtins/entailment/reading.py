"""One parse of a sentence, with every arc that the rules give it."""

from collections.abc import Iterator
from itertools import islice

from tagstudio.plugin import Derivation
from tagstudio_builtins.entailment import rules, suggestions
from tagstudio_builtins.entailment.clauses import Clauses
from tagstudio_builtins.entailment.rules import Link
from tagstudio_builtins.entailment.words import link_words

# Arcs considered for each word. Real sentences need a few, but hundreds of appositives in a row
# would each stand for every other.
_EFFORT = 100


class Reading:
    def __init__(self, derivation: Derivation, is_premise: bool) -> None:
        self.derivation, self.words = derivation, link_words(derivation)
        self.by_token = {word.token: word for word in self.words}
        self.links: list[Link] = []
        known = set()
        for link in islice(self._implied(is_premise), _EFFORT * len(self.words)):
            word, head, label, _ = link
            if word is not head and (word, head, label) not in known:
                known.add((word, head, label))
                is_own = (word.head, word.label) == (head, label)
                self.links.append(link._replace(rule="") if is_own else link)

    def _implied(self, is_premise: bool) -> Iterator[Link]:
        clauses = Clauses(self.words)
        for from_word in (*rules.FROM_WORDS, *suggestions.FROM_WORDS * is_premise):
            for word in self.words:
                yield from from_word(word, clauses)
        for link in self.links:  # which grows, until nothing more follows
            for from_link in (*rules.FROM_LINKS, *suggestions.FROM_LINKS * is_premise):
                yield from from_link(link, clauses)
