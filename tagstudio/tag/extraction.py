"""Cutting a treebank's tree into supertags and their derivation (after Chen 2001, Xia 1999)."""

from collections.abc import Sequence

from tagstudio.model.derivation import (
    ADJOIN,
    COANCHOR,
    ROOT,
    Attachment,
    Derivation,
    Entry,
    Mark,
)
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import CO_ANCHOR, NodeKind, Supertag
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import EMPTY_TAG, WRAPPERS, Tree
from tagstudio.tag.asides import strip_asides
from tagstudio.tag.drafts import Draft, assign_roles
from tagstudio.tag.frontier import slot_label
from tagstudio.tag.heads import Function, HeadFinder, Phrase
from tagstudio.tag.rules import HeadRules, category_of, default_rules

_COANCHORED = (Function.PARTICLE, Function.PREPOSITIONAL, Function.AGENT)


def derive(syntax: Syntax, rules: HeadRules | None = None) -> Derivation:
    """Return the stored derivation, or else that of the imported tree."""
    if syntax.derivation is not None:
        return syntax.derivation
    assert syntax.tree is not None, "syntax holds a tree or a derivation"
    return extract(syntax.tree, rules)


def extract(tree: Tree, rules: HeadRules | None = None) -> Derivation:
    """Return the derivation that replays to exactly this tree."""
    return Cutter(rules or default_rules(), tree).derivation()


class Cutter:
    """Follows head children to form spines, cutting off arguments and modifiers."""

    def __init__(self, rules: HeadRules, tree: Tree) -> None:
        self.leaves = tree.tokens()
        if not self.leaves:
            raise TagStudioError("This tree has no words, so it has no derivation.")
        self._tree, self._asides = strip_asides(tree)
        self._wrapper = None
        if self._tree.label in WRAPPERS and len(self._tree.children) == 1:
            self._wrapper, self._tree = self._tree.label, self._tree.children[0]
        self.rules, self.finder = rules, HeadFinder(rules, self._tree)
        self.supertags: dict[int, Supertag] = {}
        self.attachments: dict[int, Attachment] = {}
        self.marks: dict[int, tuple[Mark, ...]] = {}

    def derivation(self) -> Derivation:
        self.attachments[self.initial_tree(Phrase.of(self._tree))] = Attachment(0, ROOT)
        entries = (
            Entry(
                leaf.word or "",
                leaf.label,
                self.supertags.get(token, CO_ANCHOR),
                self.attachments[token],
                self.marks.get(token, ()),
            )
            for token, leaf in enumerate(self.leaves, 1)
        )
        return Derivation(tuple(entries), self._wrapper, self._asides)

    def initial_tree(self, phrase: Phrase) -> int:
        return self._finish(self._spine(phrase, NodeKind.ANCHOR))

    def modifier_tree(self, host: str, phrases: Sequence[Phrase], on_left: bool) -> int:
        """Cut one modifier, or a conjunction with everything up to its conjunct."""
        root = Draft(host, children=[] if on_left else [Draft(host, NodeKind.FOOT)])
        root.children.append(self._spine(phrases[0], NodeKind.ANCHOR))
        for phrase in phrases[1:-1]:
            if phrase.tokens:
                token = self.modifier_tree(host, [phrase], on_left=False)
                root.modifiers.append((token, 0, len(root.children)))
            else:
                root.children.append(_unpronounced(phrase.tree))
        if len(phrases) > 1:
            root.children.append(self._own_child(phrases[-1], Function.CONJUNCT))
        if on_left:
            root.children.append(Draft(host, NodeKind.FOOT))
        return self._finish(root)

    def _spine(self, phrase: Phrase, anchor: NodeKind) -> Draft:
        if not phrase.children:
            return Draft(self.category(phrase), anchor, token=phrase.tokens.start)
        category, children = category_of(phrase.label), phrase.children
        head = self.finder.head(category, children)
        conjuncts = self.finder.conjuncts(category, children, head)
        node = Draft(category, labels=[phrase.label])
        index = 0
        while index < len(children):
            child, last = children[index], conjuncts.get(index, index)
            if index == head:
                node.children.append(self._spine(child, anchor))
            else:
                function = self.finder.function(category, children, head, index)
                if child.tokens and (function is Function.MODIFIER or last > index):
                    token = self.modifier_tree(category, children[index : last + 1], index < head)
                    node.modifiers.append((token, 0, len(node.children)))
                else:
                    node.children.append(self._own_child(child, function))
            index = last + 1
        return _collapse(node)

    def _own_child(self, phrase: Phrase, function: Function) -> Draft:
        """Return a child that stays in the tree: an empty element, co-anchored phrase or slot."""
        if not phrase.tokens:
            node = _unpronounced(phrase.tree)
        elif function in _COANCHORED:
            node = self._spine(phrase, NodeKind.COANCHOR)
        else:
            node = Draft(self.category(phrase), NodeKind.SLOT, token=self.initial_tree(phrase))
        node.function = function
        return node

    def category(self, phrase: Phrase) -> str:
        return (category_of if phrase.children else self.rules.anchor_class)(phrase.label)

    def _finish(self, root: Draft) -> int:
        """Record a whole elementary tree and its dependents, and return its anchor."""
        nodes = list(root.walk())
        head = next(node.token for _, node in nodes if node.kind is NodeKind.ANCHOR)
        drafts = [node for _, node in nodes]
        assign_roles(drafts, self._looks_passive(head, drafts))
        marks = []
        for address, node in nodes:
            if node.kind is NodeKind.SLOT:
                self.attachments[node.token] = Attachment(head, slot_label(node.role), address)
            elif node.kind is NodeKind.COANCHOR:
                self.attachments[node.token] = Attachment(head, COANCHOR, address)
            for token, level, gap in node.modifiers:
                self.attachments[token] = Attachment(head, ADJOIN, address, level, gap)
            marks += [
                Mark(address, copy, label, node.trace)
                for copy, label in enumerate(node.labels)
                if label != node.category or node.trace
            ]
        self.supertags[head], self.marks[head] = Supertag(root.freeze()), tuple(marks)
        return head

    def _looks_passive(self, head: int, nodes: list[Draft]) -> bool:
        """Without function tags and traces, a participle that a copula modifies is passive."""
        if self.finder.tagged or self.leaves[head - 1].label != "VBN":
            return False
        modifiers = (self.leaves[token - 1] for node in nodes for token, _, _ in node.modifiers)
        return not any(node.trace for node in nodes) and any(
            (leaf.word or "").lower() in self.rules.copulas for leaf in modifiers
        )


def _collapse(node: Draft) -> Draft:
    """Where X over X adds only modifiers, make the upper X a further level of the lower."""
    lower = node.children[0]
    if len(node.children) > 1 or not node.modifiers:
        return node
    if lower.kind is not NodeKind.PHRASE or lower.category != node.category:
        return node
    lower.modifiers += [(token, len(lower.labels), gap) for token, _, gap in node.modifiers]
    lower.labels[:0] = node.labels
    return lower


def _unpronounced(tree: Tree) -> Draft:
    category = "" if tree.label == EMPTY_TAG and tree.word else category_of(tree.label)
    if tree.word is not None:
        return Draft(category, NodeKind.EMPTY, [tree.label], trace=tree.word)
    return Draft(category, labels=[tree.label], children=list(map(_unpronounced, tree.children)))
