"""Which word of a phrase carries its content, in the manner of Universal Dependencies.

Roles on heads follow that convention: "in the house" is headed by "house", and "is tall" by
"tall". Head rules for TAG choose otherwise, so a tree has rules of its own here.
"""

from collections.abc import Collection, Sequence

from tagstudio.model.dependencies import UNSPECIFIED
from tagstudio.model.tree import Tree, split_label

Link = tuple[int, str]  # a word's head, or 0, and its relation

_VERBS = "VB VBD VBG VBN VBP VBZ"
_NOUNS = "NN NNS NNP NNPS NML NX PRP ADD $"
_CLAUSES = "S SQ SINV SBARQ"
# Groups of categories, the best first. A search goes from the right where the group has "<".
_RULES = {
    category: [set(group.split()) for group in groups]
    for categories, *groups in (
        ("S SINV SQ", "VP", f"{_CLAUSES} SBAR", "ADJP", "< NP PP UCP", _VERBS),
        ("SBAR SBARQ", f"{_CLAUSES} FRAG", "SBAR"),
        ("VP", "VP", _VERBS, "MD"),
        ("PP WHPP", f"NP WHNP {_CLAUSES} SBAR ADJP UCP", "PP", "ADVP", "< IN TO"),
        ("NP NML NX WHNP NAC", "$", f"< {_NOUNS}", "NP WHNP", "< CD QP JJ JJR JJS ADJP", "< DT"),
        ("ADJP WHADJP", "< JJ JJR JJS VBN VBG", "ADJP", f"< {_NOUNS}"),
        ("ADVP WHADVP", "< RB RBR RBS WRB", "ADVP"),
        ("QP", "$", "CD"),
    )
    for category in categories.split()
}
_PREDICATIVE = {"NP", "ADJP", "PP", "UCP"}
_RELATIONS = (
    dict.fromkeys((".", ",", ":", "``", "''", '"', "-LRB-", "-RRB-", "HYPH", "NFP"), "punct")
    | dict.fromkeys(("CC", "CONJP"), "cc")
    | dict.fromkeys(("SBAR", "VP", "S"), "advcl")
    | dict.fromkeys(("MD", "TO", *_VERBS.split()), "aux")
)


def content_links(tree: Tree, copulas: Collection[int]) -> list[Link]:
    """Return a link for each word, with a rough relation. `copulas` are the forms of "be"."""
    links: list[Link] = []

    def visit(node: Tree) -> int:
        if node.is_aside or node.is_empty_element:
            return 0
        if node.word is not None:
            links.append((0, "root"))
            return len(links)
        found = [(split_label(child.label).category, visit(child)) for child in node.children]
        if not (found := [(category, word) for category, word in found if word]):
            return 0
        head = _head(split_label(node.label).category, found, copulas)
        for category, word in found:
            if word != head:
                links[word - 1] = head, _RELATIONS.get(category, UNSPECIFIED)
        return head

    visit(tree)
    return links


def _head(category: str, children: Sequence[tuple[str, int]], copulas: Collection[int]) -> int:
    labels = [label for label, _ in children]
    if "CC" in labels[1:]:  # the first conjunct heads the others
        end = next(at for at, label in enumerate(labels) if at and label in ("CC", ","))
        children, labels = children[:end], labels[:end]
    copula = next((word for _, word in children if word in copulas), None)
    if copula and "VP" not in labels and category in ("VP", "SQ"):
        after = [word for label, word in children if word > copula and label in _PREDICATIVE]
        if after:
            return after[-1 if category == "SQ" else 0]
    if set(labels) == {"NNP"}:  # most often a person's name, which its first word heads
        return children[0][1]
    for group in _RULES.get(category, ()):
        if matches := [word for label, word in children if label in group]:
            return matches[-1 if "<" in group else 0]
    return min(children, key=lambda child: _RELATIONS.get(child[0]) in ("punct", "cc"))[1]
