"""The derivation of an edited tree, in which only the words that the edit affects are cut anew.

A word is affected if the head rules cut it differently after the edit than before. Any other word
keeps its supertag, even one that the rules would never make, as long as that still fits the tree.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tagstudio.model.derivation import ADJOIN, COANCHOR, Attachment, Derivation, Mark
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.supertag import CO_ANCHOR, Address, NodeKind
from tagstudio.model.tree import Tree
from tagstudio.tag.extraction import Cutter, extract
from tagstudio.tag.frontier import slot_label
from tagstudio.tag.heads import Phrase
from tagstudio.tag.replay import replay
from tagstudio.tag.rules import HeadRules, category_of


def rederive(derivation: Derivation, tree: Tree, rules: HeadRules) -> Derivation:
    """Return a derivation that replays to `tree`, an edited copy of this valid one's tree."""
    old_tree = replay(derivation)
    if tree == old_tree:
        return derivation
    before, after = extract(old_tree, rules), extract(tree, rules)
    unusual = unusual_words(derivation, before)
    kept = {t for t in unusual if before.entry(t).supertag == after.entry(t).supertag}
    return refit(derivation, kept, tree, rules) or after


def unusual_words(derivation: Derivation, usual: Derivation) -> set[int]:
    """Return the words whose supertags or dependents are not those that the rules give."""
    found = set()
    for token, (entry, cut) in enumerate(zip(derivation.entries, usual.entries, strict=True), 1):
        if (entry.supertag, entry.attachment.head) != (cut.supertag, cut.attachment.head):
            found |= {token, entry.attachment.head}
    return found - {0}


def refit(old: Derivation, kept: set[int], tree: Tree, rules: HeadRules) -> Derivation | None:
    """Derive a tree with the old supertags of the `kept` words, wherever they still fit."""
    if kept:
        with suppress(InvalidDerivation):
            refitted = _Refitter(rules, tree, old, kept).derivation()
            if replay(refitted) == tree:
                return refitted
    return None


class _Misfit(Exception):
    """An old supertag does not fit the edited tree."""


@dataclass(slots=True)
class _Fit:
    """What an old supertag takes from the tree, and what it leaves to be cut."""

    marks: dict[int, list[Mark]] = field(default_factory=dict)  # an auxiliary's, with its host's
    links: dict[int, Attachment] = field(default_factory=dict)  # co-anchors and auxiliaries
    slots: list[tuple[Phrase, Attachment]] = field(default_factory=list)
    modifiers: list[tuple[Sequence[Phrase], bool, Attachment]] = field(default_factory=list)

    def __iadd__(self, other: "_Fit") -> "_Fit":
        for token, marks in other.marks.items():
            self.marks.setdefault(token, []).extend(marks)
        self.links |= other.links
        self.slots += other.slots
        self.modifiers += other.modifiers
        return self


@dataclass(frozen=True, slots=True)
class _Old:
    """A word's old supertag. `foot` fits its host's node to what an auxiliary's foot holds."""

    token: int
    words: dict[Address, int]  # the anchor, co-anchors and fillers, and a word under the foot
    foot: Callable[[Phrase], _Fit] | None = None

    def below(self, address: Address) -> list[int]:
        return [word for at, word in self.words.items() if at[: len(address)] == address]


class _Refitter(Cutter):
    """Tries the old supertags of the kept words before it cuts by the rules."""

    def __init__(self, rules: HeadRules, tree: Tree, old: Derivation, kept: set[int]) -> None:
        super().__init__(rules, tree)
        self._old, self._kept, self._dependents = old, kept, old.dependents()

    def initial_tree(self, phrase: Phrase) -> int:
        for token in self._candidates([phrase], "initial"):
            with suppress(_Misfit):
                return self._keep(self._node(self._recall(token), (), phrase), token)
        return super().initial_tree(phrase)

    def modifier_tree(self, host: str, phrases: Sequence[Phrase], on_left: bool) -> int:
        for token in self._candidates(phrases, "modifier"):
            supertag = self._old.entry(token).supertag
            if (supertag.root.category, supertag.side == "left") == (host, on_left):
                with suppress(_Misfit):
                    return self._keep(self._children(self._recall(token), (), phrases), token)
        return super().modifier_tree(host, phrases, on_left)

    def _candidates(self, phrases: Sequence[Phrase], kind: str) -> list[int]:
        """List the kept words that headed these words, or a part of them."""
        span = range(phrases[0].tokens.start, phrases[-1].tokens.stop)
        entries = ((token, self._old.entry(token)) for token in span if token in self._kept)
        return [t for t, e in entries if e.supertag.kind == kind and e.attachment.head not in span]

    def _recall(self, token: int) -> _Old:
        words = {self._old.entry(token).supertag.anchor_address: token}
        for dependent in self._dependents[token]:
            link = self._old.entry(dependent).attachment
            if link.label != ADJOIN:
                words[link.address or ()] = dependent
        return _Old(token, words)

    def _keep(self, fit: _Fit, token: int) -> int:
        self.attachments |= fit.links
        for word in (token, *fit.links):
            is_coanchor = word != token and fit.links[word].label == COANCHOR
            self.supertags[word] = CO_ANCHOR if is_coanchor else self._old.entry(word).supertag
            self.marks[word] = tuple(fit.marks.get(word, ()))
        for phrase, link in fit.slots:
            self.attachments[self.initial_tree(phrase)] = link
        for phrases, on_left, link in fit.modifiers:
            host = self._old.entry(link.head).supertag.nodes[link.address or ()].category
            self.attachments[self.modifier_tree(host, phrases, on_left)] = link
        return token

    def _node(self, old: _Old, address: Address, phrase: Phrase) -> _Fit:
        node, tree = self._old.entry(old.token).supertag.nodes[address], phrase.tree
        if node.kind is NodeKind.PHRASE:
            return self._phrase(old, address, phrase, 0, self._auxiliaries(old.token, address))[0]
        if node.kind is NodeKind.FOOT and old.foot:
            return old.foot(phrase)
        if node.kind is NodeKind.EMPTY and tree.is_empty_element:
            return _Fit({old.token: [Mark(address, 0, tree.label, tree.word)]})
        if node.kind is NodeKind.EMPTY and str(tree) == f"({node.category} (-NONE- *))":
            return _Fit()
        if node.kind is NodeKind.SLOT and self.category(phrase) == node.category:
            return _Fit(slots=[(phrase, Attachment(old.token, slot_label(node.role), address))])
        if node.kind is NodeKind.ANCHOR and not phrase.children:
            return _Fit()
        if node.kind is NodeKind.COANCHOR and not phrase.children:
            return _Fit(links={phrase.tokens.start: Attachment(old.token, COANCHOR, address)})
        raise _Misfit

    def _auxiliaries(self, token: int, address: Address) -> list[int]:
        """List the kept auxiliary trees that adjoined at a node, the outermost first."""
        entries = {other: self._old.entry(other) for other in self._dependents[token]}
        found = [
            other
            for other, entry in entries.items()
            if entry.supertag.kind == "auxiliary" and entry.attachment.address == address
        ]
        return sorted(self._kept.intersection(found), key=lambda t: -entries[t].attachment.level)

    def _phrase(
        self, old: _Old, address: Address, phrase: Phrase, copy: int, auxiliaries: list[int]
    ) -> tuple[_Fit, int]:
        """Fit a node with the levels round it, and return the outermost level too."""
        node = self._old.entry(old.token).supertag.nodes[address]
        if not phrase.children or category_of(phrase.label) != node.category:
            raise _Misfit
        if auxiliaries and auxiliaries[0] in phrase.tokens:
            with suppress(_Misfit):
                return self._auxiliary(old, address, phrase, copy, auxiliaries)
        own = _Fit()
        if phrase.label != node.category:
            own.marks[old.token] = [Mark(address, copy, phrase.label)]
        words, children = old.below(address), phrase.children
        for index, child in enumerate(children):
            if words and len(children) > 1 and all(word in child.tokens for word in words):
                with suppress(_Misfit):
                    fit, level = self._phrase(old, address, child, copy + 1, auxiliaries)
                    link = Attachment(old.token, ADJOIN, address, level + 1)
                    fit += self._modifiers(children[:index], True, link)
                    fit += self._modifiers(children[index + 1 :], False, replace(link, gap=1))
                    own += fit
                    return own, level + 1
        own += self._children(old, address, children)
        return own, 0

    def _auxiliary(
        self, old: _Old, address: Address, phrase: Phrase, copy: int, auxiliaries: list[int]
    ) -> tuple[_Fit, int]:
        token, levels = auxiliaries[0], []

        def foot(held: Phrase) -> _Fit:
            fit, level = self._phrase(old, address, held, copy, auxiliaries[1:])
            levels.append(level + 1)
            return fit

        entry = self._old.entry(token)
        at = next(at for at, node in entry.supertag.nodes.items() if node.kind is NodeKind.FOOT)
        words = self._recall(token).words | {at: old.below(address)[0]}
        fit = self._node(_Old(token, words, foot), (), phrase)
        fit.links[token] = replace(entry.attachment, level=levels[-1])
        return fit, levels[-1]

    def _children(self, old: _Old, address: Address, phrases: Sequence[Phrase]) -> _Fit:
        """Pair a node's children with the phrases that hold their words. The rest modify it."""
        supertag, fit, start = self._old.entry(old.token).supertag, _Fit(), 0
        children = supertag.nodes[address].children
        for gap, child in enumerate((*children, None)):
            if child and child.kind is NodeKind.FOOT and not old.foot:
                continue  # a modifier's foot stands for the rest of its host
            words, index = old.below((*address, gap + 1)), start
            while index < len(phrases) and not (child and _holds(phrases[index], words)):
                index += 1
            if between := phrases[start:index]:
                heads = [old.token] if old.token in old.below(address) else old.below(address)
                on_left = between[0].tokens.start < min(heads, default=0)
                link = Attachment(old.token, ADJOIN, address, 0, gap)
                fit += self._modifiers(between, on_left, link)
            if child:
                if index == len(phrases):
                    raise _Misfit
                fit += self._node(old, (*address, gap + 1), phrases[index])
            start = index + 1
        return fit

    def _modifiers(self, phrases: Sequence[Phrase], on_left: bool, link: Attachment) -> _Fit:
        """Divide sisters into modifiers: as before where that is kept, else by the rules."""
        host = self._old.entry(link.head).supertag.nodes[link.address or ()].category
        lasts = {} if on_left else self.finder.conjuncts(host, phrases, -1)
        for token in self._dependents[link.head]:
            if token in self._kept and self._old.entry(token).supertag.kind == "modifier":
                words = self._recall(token).words.values()
                held = [i for i, p in enumerate(phrases) if any(w in p.tokens for w in words)]
                lasts |= {held[0]: held[-1]} if held else {}
        fit, index = _Fit(), 0
        while index < len(phrases):
            if not phrases[index].tokens:
                raise _Misfit
            last = lasts.get(index, index)
            fit.modifiers.append((phrases[index : last + 1], on_left, link))
            index = last + 1
        return fit


def _holds(phrase: Phrase, words: Sequence[int]) -> bool:
    """Whether a phrase has these words in it; for no words, whether it is empty."""
    return all(word in phrase.tokens for word in words) if words else not phrase.tokens
