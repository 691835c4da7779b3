"""Grammars as people type them: trees in the notation of supertags, and a lexicon.

start S
transitive = S(NP0! VP(V@ NP1!))
wrapping = S/NA(a S(b S* c) d)
likes, sees: transitive [number=singular]
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from tagstudio.formats.grammar_drafts import DEEPEST, Draft, Token, Tokens, scan
from tagstudio.model.errors import FormatError
from tagstudio.model.own_grammar import Branch, Features, Listing, OwnGrammar
from tagstudio.model.supertag import NodeKind, with_marks

_NAME = r'[^\s()\[\]{},:=#"/<!@+~*↓◇◆]+'
_TOKEN = re.compile(rf'\s+|#.*|"(?P<quoted>(?:[^"\n]|"")*)"|(?P<name>{_NAME})|(?P<sign><>|.)')
_INDEXED = re.compile(r"(.+?)([0-9]{0,2})")
_MARKS = "↓", "!", "◇", "@", "<>", "◆", "+", "*"


def read_draft(text: str, path: Path | str) -> Draft:
    """Read each statement that can be read, and note a mistake for each other one."""
    draft = Draft(path)
    for statement in _statements(scan(_TOKEN, text, path)):
        try:
            _read_statement(statement, draft)
        except FormatError as mistake:
            draft.mistakes.append(mistake)
    return draft


def _statements(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    """An unfinished statement goes on over indented lines."""
    statement: list[Token] = []
    depth, is_open = 0, False
    for _, (first, *others) in groupby(tokens, lambda token: token.line):
        if statement and not (is_open and (first.column or first.text == ")")):
            yield statement
            statement, depth = [], 0
        statement += first, *others
        signs = [token.text if token.kind == "sign" else "" for token in (first, *others)]
        depth += sum(map(signs.count, "([{")) - sum(map(signs.count, ")]}"))
        is_open = depth > 0 or signs[-1] in ("=", ":", ",")
    if statement:
        yield statement


def _read_statement(statement: list[Token], draft: Draft) -> None:
    tokens, line = Tokens(statement, draft.path), statement[0].line
    signs = [token.text for token in statement if token.kind == "sign"]
    if signs[:1] == ["="]:
        name = tokens.name("a tree's name")
        if name in draft.lines:
            tokens.fail(f"{name} is defined twice (first on line {draft.lines[name]}).", line)
        draft.lines[name] = line
        tokens.expect("=")
        draft.trees[name] = _read_branch(tokens, 0)
    elif ":" in signs:
        _read_listings(tokens, draft, line)
    elif statement[0].text == "start" and not signs:
        if draft.start:
            tokens.fail(f"the start is given twice (first on line {draft.start[1]}).")
        tokens.name("start")
        draft.start = tokens.name("a category"), line
    else:
        tokens.fail("expected a tree (name = S(NP! V@)), words (sleeps: name) or “start S”.")
    if tokens.take(")"):
        tokens.fail("this closes a bracket that was never opened.")
    if tokens.next.kind != "end":
        tokens.lack("the end of the line")


def _read_listings(tokens: Tokens, draft: Draft, line: int) -> None:
    entries = [[tokens.name("a word")]]
    while not tokens.take(":"):
        entries += [[]] if tokens.take(",") else []
        entries[-1].append(tokens.name("a word (in quotes, if it is punctuation) or “:”"))
    trees = [(tokens.name("a tree's name"), tokens.features())]
    while tokens.take(",") or tokens.next.kind == "name":
        trees.append((tokens.name("a tree's name"), tokens.features()))
    for name, features in trees:
        for words in entries:
            draft.add(Listing(name, tuple(words), features), line)


def _read_branch(tokens: Tokens, depth: int) -> Branch:
    first = tokens.next
    if depth > DEEPEST:
        tokens.fail(f"this tree is nested more than {DEEPEST} deep.")
    if tokens.take("~") or (first[:2] == ("name", "ε") and tokens.name("")):
        return Branch("", NodeKind.EMPTY)
    name = tokens.name("a category, a word or “)”" if depth else "a tree")
    kind = NodeKind(with_marks(tokens.take(*_MARKS).replace("<>", "@")))
    guests, is_obligatory = _read_constraint(tokens) if tokens.take("/") else (None, False)
    top, bottom, children = tokens.features(), tokens.features(), list[Branch]()
    if tokens.take("("):
        while not (children and tokens.take(")")):
            if tokens.next.kind == "end":
                tokens.fail(f"the bracket after {name} is not closed.", first.line)
            if tokens.next[:2] == ("sign", ")"):
                tokens.fail(f"{name} has no children. Write {name}(~) for an empty phrase.")
            children.append(_read_branch(tokens, depth + 1))
    index = ""
    if first.kind == "name" and (kind or children):
        name, index = _split_index(name)
    elif first.kind == "name" and name[0].isupper():
        tokens.fail(f'{name} needs children or a mark (! @ *). A word is "{name}".', first.line)
    return Branch(name, kind, tuple(children), index, guests, is_obligatory, top, bottom)


def _read_constraint(tokens: Tokens) -> tuple[tuple[str, ...] | None, bool]:
    if tokens.next.text.upper() not in ("NA", "OA", "SA"):
        tokens.lack("NA, OA or SA after “/”")
    constraint = tokens.name("").upper()
    if constraint == "NA":
        return (), False
    guests = tokens.names("a tree's name") if tokens.take("{") else None
    if constraint == "SA" and not guests:
        tokens.lack("the trees that may adjoin, as in /SA{adverb, modal}")
    return guests, constraint == "OA"


def _split_index(name: str) -> tuple[str, str]:
    match = _INDEXED.fullmatch(name)
    assert match, "a name is never empty"
    return match[1], match[2]


def format_grammar(grammar: OwnGrammar) -> str:
    """Write the text that reads as this grammar."""
    trees = [f"{_spelt(name)} = {_format_branch(root)}" for name, root in grammar.trees.items()]
    lexicon = [
        f"{', '.join(' '.join(map(_spelt, each.words)) for each in alike)}: "
        f"{_spelt(name)}{_format_features(features) if features else ''}"
        for (name, features), alike in groupby(grammar.lexicon, lambda e: (e.tree, e.features))
    ]
    return "\n".join([f"start {_spelt(grammar.start)}", "", *trees, "", *lexicon, ""])


def _format_branch(node: Branch) -> str:
    name = node.category
    if node.is_word:
        return _spelt(name, must_quote=name[0].isupper())
    if node.kind is NodeKind.EMPTY:
        return "ε"
    text = _spelt(name, must_quote=name[-1].isdigit() and not node.index) + node.index + node.kind
    text += f"/{node.constraint}" if node.constraint else ""
    text += f"{{{', '.join(map(_spelt, node.guests))}}}" if node.guests else ""
    text += _format_features(node.top) if node.top or node.bottom else ""
    text += _format_features(node.bottom) if node.bottom else ""
    return f"{text}({' '.join(map(_format_branch, node.children))})" if node.children else text


def _format_features(features: Features) -> str:
    return f"[{', '.join(f'{_spelt(name)}={_spelt(value)}' for name, value in features)}]"


def _spelt(name: str, must_quote: bool = False) -> str:
    is_plain = re.fullmatch(_NAME, name) and name != "ε" and not must_quote
    return name if is_plain else '"' + name.replace('"', '""') + '"'
