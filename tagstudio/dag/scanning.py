"""The tokens of a rule file, and the means to read them in order."""

import re
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from tagstudio.dag.rules import ANY, LABEL, WORD

_ESCAPE = r'\\([\s()\[\],"#\\>*])'
TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*"|#.*|->|[()\[\],"]|(?:{_ESCAPE}|(?!->)[^\s()\[\],"#])+')
MARKS = frozenset({"->", "(", ")", "[", "]", ",", ""})  # "" is the end of the line

Item = TypeVar("Item")


class Mistake(Exception):
    """What is wrong with a line, for the reader to locate."""


class Tokens:
    def __init__(self, text: str) -> None:
        tokens = [match[0] for match in TOKEN.finditer(text)]
        self.remark = tokens.pop() if tokens and tokens[-1].startswith("#") else ""
        if '"' in tokens:
            raise Mistake("a quotation mark is not closed.")
        self.tokens = deque([*tokens, ""])

    def series(self, read: Callable[[], Item]) -> list[Item]:
        items = [read()]
        while self.skip(","):
            items.append(read())
        return items

    def name(self, what: str) -> str:
        if self.tokens[0] in MARKS:
            raise Mistake(f"expected {what}, but found {_shown(self.tokens[0])}.")
        return self.tokens.popleft()

    def skip(self, token: str) -> bool:
        found = self.tokens[0] == token
        if found:
            self.tokens.popleft()
        return found

    def expect(self, token: str) -> None:
        if not self.skip(token):
            raise Mistake(f"expected {_shown(token)}, but found {_shown(self.tokens[0])}.")


def read_word(token: str) -> str:
    if token.startswith('"'):
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return {"$label": LABEL, "$word": WORD}.get(token, token)


def read_label(token: str) -> str:
    """Quotes belong to a label, as in PENMAN. Without them, a backslash escapes a mark."""
    if token == "*":
        return ANY
    return token if token.startswith('"') else re.sub(_ESCAPE, r"\1", token)


def _shown(token: str) -> str:
    return f'"{token}"' if token else "the end of the line"
