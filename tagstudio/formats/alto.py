"""Alto's `.tag` files: trees in braces, families of them, and words alone or under a lemma."""

import re
from pathlib import Path

from tagstudio.formats.grammar_drafts import DEEPEST, Draft, Tokens, scan
from tagstudio.model.own_grammar import Branch, Features, Listing
from tagstudio.model.supertag import NodeKind

_TOKEN = re.compile(
    r"""\s+|//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?P<quoted>[^"\n]*)"|'(?P<apostrophised>[^'\n]*)'"""
    r"|(?P<sign>(?:tree|family|word|lemma|#include|@\w+)\b|[^\w?])|(?P<name>\??\w+|\?)"
)
_KINDS = {"!": NodeKind.SLOT, "*": NodeKind.FOOT, "+": NodeKind.ANCHOR, "": NodeKind.PHRASE}


def read_alto(text: str, path: Path | str) -> Draft:
    """A tree that is defined again replaces the earlier one."""
    tokens, draft = Tokens(list(scan(_TOKEN, text, path)), path), Draft(path)
    families: dict[str, tuple[str, ...]] = {}
    words: list[tuple[str, str, bool, Features, int]] = []
    while tokens.next.kind != "end":
        line = tokens.next.line
        if tokens.take("#include"):
            tokens.fail("#include is not read. Put that file's text here instead.", line)
        keyword = tokens.take("tree", "family", "word", "lemma")
        name = tokens.name("a name") if keyword else tokens.lack("tree, family, word or lemma")
        tokens.expect(":")
        if keyword == "tree":
            draft.trees[name], draft.lines[name] = _read_branch(tokens, 0), line
        elif keyword == "family":
            tokens.expect("{")
            families[name] = tokens.names("a tree's name")
        else:
            is_family, trees = bool(tokens.take("<")), tokens.name("a tree or a <family>")
            if is_family:
                tokens.expect(">")
            shared = tokens.features()
            forms = _read_forms(tokens) if keyword == "lemma" else [(name, ())]
            words += [(word, trees, is_family, shared + own, line) for word, own in forms]
    for word, trees, is_family, features, line in words:
        if is_family and trees not in families:
            tokens.fail(f"there is no family {trees}.", line)
        for tree in families[trees] if is_family else [trees]:
            draft.add(Listing(tree, (word,), features), line)
    return draft


def _read_forms(tokens: Tokens) -> list[tuple[str, Features]]:
    tokens.expect("{")
    forms = []
    while tokens.take("word"):
        forms.append((tokens.name("a word"), tokens.features() if tokens.take(":") else ()))
    tokens.expect("}")
    return forms


def _read_branch(tokens: Tokens, depth: int) -> Branch:
    if depth > DEEPEST:
        tokens.fail(f"this tree is nested more than {DEEPEST} deep.")
    category, kind = tokens.name("a category"), _KINDS[tokens.take("!", "*", "+")]
    constraint = tokens.take("@NA", "@OA")
    top, bottom, children = tokens.features(), tokens.features(), list[Branch]()
    if tokens.take("{"):
        while not (children and tokens.take("}")):
            children.append(_read_branch(tokens, depth + 1))
    if category == "ε" and not children:
        return Branch("", NodeKind.EMPTY)
    guests = () if constraint == "@NA" else None
    return Branch(category, kind, tuple(children), "", guests, constraint == "@OA", top, bottom)
