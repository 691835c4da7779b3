"""Phrase-structure trees, derivation trees and elementary trees, for the `forest` package."""

from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.drawing.derivation import edge_label, tree_name
from tagstudio.drawing.latex.source import Latex, escape
from tagstudio.drawing.text import runs_right_to_left
from tagstudio.model.derivation import Derivation, Operation
from tagstudio.model.supertag import Node, Supertag
from tagstudio.model.tree import Tree, unescape

EDGE_STYLES: dict[Operation, str] = {
    "root": "thin",
    "substitute": "dashed",
    "adjoin": "very thick",
    "coanchor": "dotted, thick",
}
_BRANCHES = "parent anchor=south, child anchor=north"
_WIDEST_LINE = 72


class _Bracket(NamedTuple):
    content: str
    children: Sequence["_Bracket"] = ()
    options: str = ""

    def written(self, indent: str = "") -> str:
        """Put a node on one line if it fits there, and else each child on its own."""
        is_plain = self.content.replace("-", "").isalnum()
        content = self.content if is_plain else f"{{{self.content}}}"
        opening = f"{indent}[{content}{', ' * bool(self.options)}{self.options}"
        below = [child.written(indent + "  ") for child in self.children]
        line = " ".join([opening, *map(str.lstrip, below)])
        fits = len(line) < _WIDEST_LINE and "\n" not in line
        return (line if fits else "\n".join([opening, *below])) + "]"


def _forest(options: str, root: _Bracket, words: Sequence[str] = ()) -> Latex:
    turned = ", for tree={reversed}" if runs_right_to_left(words) else ""
    body = f"\\begin{{forest}}\n  {options}{turned}\n{root.written('  ')}\n\\end{{forest}}"
    return Latex(("forest",), body)


def tree_forest(tree: Tree) -> Latex:
    if not tree.label and len(tree.children) == 1:  # the treebank's outer bracket
        tree = tree.children[0]
    options = (
        f"for tree={{{_BRANCHES}, l=0, l sep=3.5ex,\n"
        "    inner sep=1.5pt, text height=1.6ex, text depth=0.3ex},\n"
        "  where n children=0{tier=word, font=\\itshape}{}"
    )
    return _forest(options, _phrase(tree), tree.words)


def _phrase(tree: Tree) -> _Bracket:
    label = escape(unescape(tree.label))
    if tree.word is None:
        return _Bracket(label, [_phrase(child) for child in tree.children])
    word = _Bracket(escape(unescape(tree.word)))
    return _Bracket(label, [word]) if label else word


def derivation_forest(derivation: Derivation) -> Latex:
    """Each node is a word under its relation and Gorn address. There must be no cycle."""
    dependents = derivation.dependents()

    def node(token: int) -> _Bracket:
        entry = derivation.entry(token)
        link, name = entry.attachment, escape(tree_name(entry.supertag))
        word = escape(derivation.words[token - 1])
        content = rf"\site{{{escape(edge_label(link))}}}{{{name} {word}}}"
        style = link.operation if link.head else ""
        return _Bracket(content, [node(each) for each in dependents[token]], style)

    roots = [node(token) for token in dependents[0]]
    styles = (f"{name}/.style={{edge={{{style}}}}}" for name, style in EDGE_STYLES.items())
    options = ",\n  ".join([*list(styles)[1:], f"for tree={{{_BRANCHES}, l sep=4ex}}"])
    root = roots[0] if len(roots) == 1 else _Bracket("", roots, "phantom")
    packages, body = _forest(options, root, derivation.words)
    site = r"\providecommand{\site}[2]{\shortstack{\scriptsize\strut#1\\\strut#2}}%"
    return Latex(packages, f"{site}\n{body}")


def supertag_forest(supertag: Supertag) -> Latex:
    return _forest(f"for tree={{{_BRANCHES}}}", _elementary(supertag.root))


def supertag_brackets(supertag: Supertag) -> str:
    """Return an elementary tree on one line."""
    return " ".join(map(str.strip, _elementary(supertag.root).written().split("\n")))


def _elementary(node: Node) -> _Bracket:
    role = "" if node.role is None else f"$_{{{node.role}}}$"
    label = escape(node.category) + (role + escape(node.kind)).replace("$$", "")
    return _Bracket(label, [_elementary(child) for child in node.children])
