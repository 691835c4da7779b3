"""Finding one's way about a tree: between its nodes, and from a selection to a node and back."""

from contextlib import suppress

from tagstudio.drawing import Target
from tagstudio.model import tree_edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import Bracket
from tagstudio.model.tree import Tree, split_label
from tagstudio.model.tree_edits import Stretch, lies_within

RANGE = "range"  # the key of a target that stands for several nodes


class Outline:
    """The nodes that can be edited, parents first."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        spans = tree.spans().items()
        self.spans = {at: span for at, span in spans if at or tree_edits.is_syntax(tree, at)}
        self.leaves = [at for at in self.spans if tree.at(at).word is not None]
        self.phrases = [at for at in self.spans if tree.at(at).children]
        self._words = [at for at in self.leaves if self.spans[at]]

    def word(self, token: int) -> Address:
        return self._words[token - 1]

    def target(self, address: Address) -> Target:
        span = self.spans[address]
        is_word = span and self._words[span[0] - 1] == address
        return Target.of_token(span[0]) if is_word else Target("node", address, span)

    def selection(self, stretch: Stretch) -> Target:
        if stretch.first == stretch.last:
            return self.target(stretch.first)
        return Target("node", RANGE, self.tokens(stretch))

    def tokens(self, stretch: Stretch) -> range:
        return range(self.spans[stretch.first].start, self.spans[stretch.last].stop)

    def address(self, target: Target | None) -> Address | None:
        if target and target.token and target.token <= len(self._words):
            return self.word(target.token)
        key = target.key if target and target.kind == "node" else None
        return key if isinstance(key, tuple) and key in self.spans else None

    def bracket(self, address: Address) -> Bracket:
        """Return a phrase's words and category."""
        span, label = self.spans[address], self.tree.at(address).label
        return Bracket(span.start, span.stop - 1, split_label(label).category)

    def pieces(self, stretch: Stretch) -> list[Address]:
        """List the largest nodes that a stretch covers."""
        found: list[Address] = []
        for at in self.spans:
            is_inside = stretch.first <= at <= stretch.last
            is_cut = at != stretch.last and lies_within(stretch.last, at)
            if is_inside and not is_cut and not (found and lies_within(at, found[-1])):
                found.append(at)
        return found

    def sister(self, address: Address, step: int) -> Address | None:
        sisters = [at for at in self.spans if at and at[:-1] == address[:-1]]
        index = sisters.index(address) + step if address else -1
        return sisters[index] if 0 <= index < len(sisters) else None

    def leaf_beside(self, address: Address, step: int) -> Address | None:
        """Return the first word or empty element beyond a node's edge."""
        outside = [at for at in self.leaves if not lies_within(at, address)]
        return next((at for at in outside[::step] if (at > address) == (step > 0)), None)

    def whole(self, address: Address) -> Address:
        """Return the phrase that holds an empty element and nothing else; else the node itself."""
        while not self.spans[address] and len(self.tree.at(address[:-1]).children) == 1:
            address = address[:-1]
        return address

    def hosts(self, stretch: Stretch) -> list[Address]:
        """List the phrases that sisters can be moved into without passing a word."""
        tokens, found = self.tokens(stretch), []
        for at in self.phrases:
            span = self.spans[at]
            if span.start <= tokens.stop and tokens.start <= span.stop:
                with suppress(EditRefused):
                    tree_edits.move(self.tree, stretch, at)
                    found.append(at)
        return found

    def counterpart(self, other: "Outline", address: Address) -> Address | None:
        """Return the node here that is most like a node of the same sentence's other tree."""
        span, node = other.spans[address], other.tree.at(address)

        def distance(at: Address) -> tuple[int, bool, int]:
            own = self.spans[at]
            apart = abs(own.start - span.start) + abs(own.stop - span.stop)
            return apart, self.tree.at(at).label != node.label, abs(len(at) - len(address))

        return min(self.phrases if node.children else self.leaves, key=distance, default=None)
