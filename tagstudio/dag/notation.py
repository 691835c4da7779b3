"""One line of a rule file.

q -> WANT(r, q)  # 0.3                         a label rule and its weight
q -> r                                         an epsilon rule, if r is a state
[r, r] -> r                                    a merge rule
q -> want-01(:ARG0 r, :ARG1 q)                 roles may be named
[nom, acc].BOY -> NP(the boy), NP(him)         a transducer rule: one tree for each state
s.WANT(x, y) -> S(nom.x, wants, inf.y)
"""

import math
import re
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from tagstudio.dag.graphs import role_order
from tagstudio.dag.rules import EMPTY, Fragment, Phrase, Rule
from tagstudio.model.limits import MAX_DEPTH

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|->|[()\[\],"]|(?:(?!->)[^\s()\[\],"#])+')
_MARKS = frozenset({"->", "(", ")", "[", "]", ",", ""})  # "" is the end of the line
_STATE = re.compile(r'[^.:*"][^.*]*')
_NUMBER = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")

Item = TypeVar("Item")


class Mistake(Exception):
    """What is wrong with a line, for the reader to locate."""


@dataclass(frozen=True, slots=True)
class Start:
    state: str


def parse_line(text: str) -> Rule | Start | None:
    """Read a line. A bare name after the arrow is left as a label with `roles` None."""
    tokens = _TOKEN.findall(text)
    remark = tokens.pop() if tokens and tokens[-1].startswith("#") else ""
    if not tokens:
        return None
    if '"' in tokens:
        raise Mistake("a quotation mark is not closed.")
    line = _Line(tokens)
    if "->" in tokens:
        return replace(line.rule(), weight=_weight(remark))
    if not line.skip("start"):
        raise Mistake('expected a rule, with "->", or a line such as "start q".')
    start = Start(_state(line.name("the start state")))
    line.expect("")
    return start


def _weight(remark: str) -> float:
    text = remark[1:].partition("#")[0].strip() or "1"
    if not _NUMBER.fullmatch(text) or math.isinf(float(text)):
        raise Mistake(
            f'the weight "{text}" is not a number of 0 or more, such as 0.25. '
            'A comment after a rule follows a second "#".'
        )
    return float(text)


def _state(name: str) -> str:
    if not _STATE.fullmatch(name):
        raise Mistake(f'"{name}" is no name for a state.')
    return name


class _Line:
    """A recursive descent over one line's tokens."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = deque([*tokens, ""])
        self.variables: dict[str, int] = {}
        self.states: dict[int, str] = {}  # of the variables used so far, by position

    def rule(self) -> Rule:
        names, label = self.left_side()
        incoming = tuple(_state(name.removesuffix("*")) for name in names)
        starred = frozenset(name[:-1] for name in names if name.endswith("*"))
        if label is not None:
            return self.transducer_rule(incoming, starred, label)
        if starred:
            raise Mistake('only a transducer may star a state; an acceptor merges: "[r, r] -> r".')
        self.expect("->")
        label = self.name("a label or a state")
        roles, states = self.edges("a state")
        self.expect("")
        return Rule(incoming, label, tuple(map(_state, states)), roles=roles)

    def left_side(self) -> tuple[list[str], str | None]:
        """Read the incoming states and, in a transducer rule, the label after the dot."""
        if self.skip("["):
            names = self.series(lambda: self.name("a state"))
            self.expect("]")
            if not self.tokens[0].startswith("."):
                return names, None
            label = self.tokens.popleft()[1:]
        else:
            name, dot, label = self.name("a state").partition(".")
            names = [name]
            if not dot:
                return names, None
        return names, label or self.name("a label")

    def edges(self, what: str) -> tuple[tuple[str, ...] | None, list[str]]:
        """Read `(a, b)` or `(:role a, :role b)`, if there; named edges come back sorted."""
        if not self.skip("("):
            return None, []
        if self.skip(")"):
            return (), []

        def edge() -> tuple[str, str]:
            role = self.tokens.popleft() if self.tokens[0].startswith(":") else ""
            return role, self.name(what)

        edges = sorted(self.series(edge), key=lambda edge: role_order(edge[0]))
        self.expect(")")
        roles = tuple(role for role, _ in edges)
        if any(roles) and not all(roles):
            raise Mistake("name the role of every edge, or of none.")
        return roles if any(roles) else None, [name for _, name in edges]

    def transducer_rule(
        self, incoming: tuple[str, ...], starred: frozenset[str], label: str
    ) -> Rule:
        roles, variables = self.edges("a variable")
        self.variables = {variable: position for position, variable in enumerate(variables)}
        if len(self.variables) < len(variables):
            raise Mistake("two edges have the same variable.")
        self.expect("->")
        trees = self.series(self.tree)
        self.expect("")
        if len(trees) != len(incoming):
            raise Mistake(
                f"there must be one tree for each incoming state: {len(incoming)}, "
                f"not {len(trees)}. Write {EMPTY} for an empty one."
            )
        for variable, position in self.variables.items():
            if position not in self.states:
                raise Mistake(f'the output must use "{variable}", with a state: "q.{variable}".')
        listed = Counter(incoming)
        for state, (_, has_variables) in zip(incoming, trees, strict=True):
            if state in starred and listed[state] > 1:
                raise Mistake(f'the starred state "{state}" may be listed only once.')
            if state in starred and has_variables:
                raise Mistake(f'the tree of the starred state "{state}" may hold no variable.')
        outgoing = tuple(state for _, state in sorted(self.states.items()))
        outputs = tuple(fragment for fragment, _ in trees)
        return Rule(incoming, label, outgoing, roles=roles, outputs=outputs, starred=starred)

    def tree(self) -> tuple[Fragment, bool]:
        """Read one state's output, and say whether it holds a variable."""
        used = len(self.states)
        return self.fragment(0), len(self.states) > used

    def fragment(self, depth: int) -> Fragment:
        """Read words, phrases and variables. Inside a phrase, commas between them are optional."""
        if depth > MAX_DEPTH:
            raise Mistake(f"the output is nested more than {MAX_DEPTH} deep.")
        items: list[Phrase | str | int] = []
        while True:
            name = self.name(f"a word, a phrase, a variable or {EMPTY}")
            state, dot, variable = name.partition(".")
            if self.skip("("):
                children = () if self.tokens[0] == ")" else self.fragment(depth + 1)
                self.expect(")")
                items.append(Phrase(_unquote(name), children))
            elif dot and variable in self.variables:
                if self.variables[variable] in self.states:
                    raise Mistake(f'the output uses "{variable}" twice.')
                self.states[self.variables[variable]] = _state(state)
                items.append(self.variables[variable])
            elif state.isidentifier() and variable.isidentifier():
                raise Mistake(
                    f'no edge has the variable "{variable}". If {name} is a word, quote it.'
                )
            elif name != EMPTY:
                items.extend(_unquote(name).split())
            if not (depth and self.skip(",")) and self.tokens[0] in _MARKS:
                return tuple(items)

    def series(self, read: Callable[[], Item]) -> list[Item]:
        items = [read()]
        while self.skip(","):
            items.append(read())
        return items

    def name(self, what: str) -> str:
        if self.tokens[0] in _MARKS:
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


def _shown(token: str) -> str:
    return f'"{token}"' if token else "the end of the line"


def _unquote(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name[1:-1]) if name.startswith('"') else name
