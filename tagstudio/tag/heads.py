"""Applying the head rules to one phrase: its head child, and what the others are to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tagstudio.model.tree import Tree, split_label
from tagstudio.tag.rules import HeadRules, Pattern, category_of


class Function(Enum):
    """What a child is to its phrase's head."""

    MODIFIER = auto()
    SUBJECT = auto()
    OBJECT = auto()
    FRONTED = auto()
    COMPLEMENTIZER = auto()
    PARTICLE = auto()
    PREPOSITIONAL = auto()  # an argument whose preposition is a co-anchor
    AGENT = auto()  # likewise: a passive's by-phrase
    CONJUNCT = auto()


@dataclass(slots=True)
class Phrase:
    """A subtree that knows which tokens it covers."""

    tree: Tree
    children: list[Phrase]
    tokens: range
    label: str

    @classmethod
    def of(cls, tree: Tree, first: int = 1) -> Phrase:
        children, end = [], first
        for child in tree.children:
            children.append(cls.of(child, end))
            end = children[-1].tokens.stop
        if tree.word is not None and not tree.is_empty_element:
            end += 1
        return cls(tree, children, range(first, end), tree.label)


class HeadFinder:
    """The rules as they apply to one tree, which may or may not have function tags."""

    def __init__(self, rules: HeadRules, tree: Tree) -> None:
        self.rules = rules
        self.tagged = any(split_label(node.label).functions for node in tree.subtrees())

    def head(self, category: str, children: Sequence[Phrase]) -> int:
        """Return the index of the head child. It always has words."""
        worded = [index for index, child in enumerate(children) if child.tokens]
        if len(worded) == 1:
            return worded[0]
        for pattern in self.rules.heads.get(category, ()):
            matches = [index for index in worded if self._can_head(children, index, pattern)]
            if matches and pattern.last:
                end = next(self._conjunctions(children, matches[0] + 1), len(children))
                return max(index for index in matches if index < end)
            if matches:
                return matches[0]

        def unsuitability(index: int) -> tuple[bool, ...]:
            label = children[index].label
            return (
                category_of(label) != category,
                label in self.rules.punctuation,
                label in self.rules.conjunctions,
            )

        return min(worded, key=unsuitability)

    def conjuncts(self, category: str, children: Sequence[Phrase], head: int) -> dict[int, int]:
        """Map each conjunction after the head to the conjunct that it introduces."""
        starts = list(self._conjunctions(children, head + 1))
        found = {}
        for start, end in zip(starts, [*starts[1:], len(children)], strict=False):
            following = children[start + 1 : end]
            if any(
                child.tokens and child.label not in self.rules.punctuation for child in following
            ):
                found[start] = start + 1 + self.head(category, following)
        return found

    def function(
        self, category: str, children: Sequence[Phrase], head: int, index: int
    ) -> Function:
        rules, child = self.rules, children[index]
        label = child.label
        if label in rules.subject:
            return Function.SUBJECT
        if self._is_headed_by(child, rules.particles[category_of(label)]):
            return Function.PARTICLE
        if self._is_headed_by(child, rules.prepositions[category_of(label)]):
            if children[head].label in rules.verbs and any(
                part.label in rules.agent for part in (child, *child.children)
            ):
                return Function.AGENT
            if label in rules.other_arguments:
                return Function.PREPOSITIONAL
        if label in rules.other_arguments:
            return Function.OBJECT
        if index < head:
            return self._before_head(category, children, head, index)
        if label in rules.objects[category] and not self._is_adverbial(child):
            return Function.OBJECT
        complement = rules.complement[category]
        if label in complement and not children[head].children:
            is_first = not any(other.label in complement for other in children[head + 1 : index])
            return Function.OBJECT if is_first else Function.MODIFIER
        return Function.MODIFIER

    def _before_head(
        self, category: str, children: Sequence[Phrase], head: int, index: int
    ) -> Function:
        rules, label = self.rules, children[index].label
        if label in rules.fronted[category]:
            return Function.FRONTED
        if label in rules.complementizers[category]:
            return Function.COMPLEMENTIZER
        subjects = rules.untagged_subject[category]
        if (
            label in subjects
            and label not in rules.adverbial
            and category_of(children[head].label) != category
            and not any(other.label in rules.subject for other in children)
            and not any(other.label in subjects for other in children[index + 1 : head])
        ):
            return Function.SUBJECT
        return Function.MODIFIER

    def _can_head(self, children: Sequence[Phrase], index: int, pattern: Pattern) -> bool:
        rules, label = self.rules, children[index].label
        if label not in pattern or label not in rules.predicate:
            return label in pattern
        verbs = (child.tree.word or "" for child in children if child.label in rules.verbs)
        return label not in rules.clauses and all(verb.lower() in rules.copulas for verb in verbs)

    def _conjunctions(self, children: Sequence[Phrase], start: int) -> Iterator[int]:
        for index in range(start, len(children)):
            if children[index].label in self.rules.conjunctions and children[index].tokens:
                yield index

    def _is_headed_by(self, phrase: Phrase, tags: Pattern) -> bool:
        if not phrase.tokens or not any(child.label in tags for child in phrase.children):
            return False
        head = phrase.children[self.head(category_of(phrase.label), phrase.children)]
        return not head.children and head.label in tags

    def _is_adverbial(self, phrase: Phrase) -> bool:
        if self.tagged or not phrase.tokens:
            return phrase.label in self.rules.adverbial
        words = phrase.tree.words
        if phrase.label in self.rules.clauses:
            return words[0].lower() in self.rules.subordinators
        return len(words) <= 3 and words[-1].lower() in self.rules.temporal_nouns
