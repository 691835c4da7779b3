"""One line of a rule file.

q -> WANT(r, q)  # 0.3                         a label rule and its weight
q -> r                                         an epsilon rule, if r is a state
[r, r] -> r                                    a merge rule
q -> want-01(:ARG0 r, :ARG1 q)                 roles may be named
[nom, acc].BOY -> NP(the boy), NP(him)         a transducer rule: one tree for each state
s.WANT(x, y) -> S(nom.x, wants, inf.y)
s.and(x+, y) -> NP([np.x ","] and np.y)        a horizontal rule
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace

from tagstudio.dag.fragments import variables
from tagstudio.dag.graphs import role_order
from tagstudio.dag.rules import EMPTY, Fragment, Phrase, Repeat, Rule
from tagstudio.dag.scanning import MARKS, Mistake, Tokens, read_label, read_word
from tagstudio.model.limits import MAX_DEPTH

_STATE = re.compile(r'[^.:*"][^.*]*(?<![?+])')
_NUMBER = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Start:
    state: str


@dataclass(frozen=True, slots=True)
class Most:
    """The rules hold only for nodes with at most so many edges on one side."""

    side: str
    edges: int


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


class Line(Tokens):
    """A recursive descent over one line's tokens. Its methods raise Mistake."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.variables: dict[str, int] = {}
        self.states: dict[int, str] = {}  # of the variables used so far, by position
        self.repeats: tuple[str, ...] = ()

    def read(self) -> Rule | Start | Most | None:
        """Read the line. A bare name after the arrow is left as a label with `roles` None."""
        if not self.tokens[0]:
            return None
        if "->" in self.tokens:
            return replace(self.rule(), weight=_weight(self.remark))
        if found := re.fullmatch(r"most (incoming|outgoing) ([0-9]{1,4}) ", " ".join(self.tokens)):
            return Most(found[1], int(found[2]))
        if not self.skip("start"):
            raise Mistake('expected a rule, with "->", or a line such as "start q".')
        start = Start(_state(self.name("the start state")))
        self.expect("")
        return start

    def rule(self) -> Rule:
        names, label = self.left_side()
        incoming = tuple(_state(name.removesuffix("*")) for name in names)
        starred = frozenset(name[:-1] for name in names if name.endswith("*"))
        if label is not None:
            return self.transducer_rule(incoming, starred, label)
        if starred:
            raise Mistake('only a transducer may star a state; an acceptor merges: "[r, r] -> r".')
        self.expect("->")
        label = read_label(self.name("a label or a state"))
        roles, states = self.edges("a state")
        self.expect("")
        return Rule(incoming, label, tuple(map(_state, states)), roles=roles, repeats=self.repeats)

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
        return names, read_label(label or self.name("a label"))

    def edges(self, what: str) -> tuple[tuple[str, ...] | None, list[str]]:
        """Read `(a, b)` or `(:role a, :role b)`, if there; named edges come back sorted."""
        if not self.skip("("):
            return None, []
        if self.skip(")"):
            return (), []

        def edge() -> tuple[str, str]:
            role = self.tokens.popleft() if self.tokens[0].startswith(":") else ""
            return read_label(role), self.name(what)

        edges = sorted(self.series(edge), key=lambda edge: role_order(edge[0]))
        self.expect(")")
        roles = tuple(role for role, _ in edges)
        if any(roles) and not all(roles):
            raise Mistake("name the role of every edge, or of none.")
        marks = [name[-1] if name[1:] and name[-1] in "?*+" else "" for _, name in edges]
        if any(marks) or any(role.endswith("*") for role in roles):
            self.repeats = tuple(marks)
        names = [name.removesuffix(mark) for (_, name), mark in zip(edges, marks, strict=True)]
        return roles if any(roles) else None, names

    def transducer_rule(
        self, incoming: tuple[str, ...], starred: frozenset[str], label: str
    ) -> Rule:
        roles, names = self.edges("a variable")
        self.variables = {variable: position for position, variable in enumerate(names)}
        if len(self.variables) < len(names):
            raise Mistake("two edges have the same variable.")
        self.expect("->")
        trees = self.series(lambda: self.fragment(0))
        self.expect("")
        if len(trees) != len(incoming):
            raise Mistake(
                f"there must be one tree for each incoming state: {len(incoming)}, "
                f"not {len(trees)}. Write {EMPTY} for an empty one."
            )
        outgoing = tuple(map(self.state_of, self.variables))
        listed = Counter(incoming)
        for state, tree in zip(incoming, trees, strict=True):
            if state in starred and listed[state] > 1:
                raise Mistake(f'the starred state "{state}" may be listed only once.')
            if state in starred and variables(tree):
                raise Mistake(f'the tree of the starred state "{state}" may hold no variable.')
        return Rule(incoming, label, outgoing, 1, roles, tuple(trees), starred, 0, self.repeats)

    def fragment(self, depth: int, in_repeat: bool = False) -> Fragment:
        """Read words, phrases and variables. Inside a phrase, commas between them are optional."""
        if depth > MAX_DEPTH:
            raise Mistake(f"the output is nested more than {MAX_DEPTH} deep.")
        items: list[Phrase | Repeat | str | int] = []
        while True:
            opens = not in_repeat and self.skip("[")
            items += [self.repeat(depth)] if opens else self.item(depth, in_repeat)
            if not (depth and self.skip(",")) and self.tokens[0] in MARKS - {"["}:
                return tuple(items)

    def item(self, depth: int, in_repeat: bool) -> Fragment:
        name = self.name(f"a word, a phrase, a variable or {EMPTY}")
        state, dot, variable = name.partition(".")
        if self.skip("("):
            children = () if self.tokens[0] == ")" else self.fragment(depth + 1, in_repeat)
            self.expect(")")
            return (Phrase(read_word(name), children),)
        if dot and (position := self.variables.get(variable)) is not None:
            used = self.use(variable, _state(state))
            alone = self.repeats and self.repeats[position] and not in_repeat
            return (Repeat(position, (used,)) if alone else used,)
        if state.isidentifier() and variable.isidentifier():
            raise Mistake(f'no edge has the variable "{variable}". If {name} is a word, quote it.')
        return () if name == EMPTY else tuple(read_word(name).split())

    def use(self, variable: str, state: str) -> Phrase | int:
        """Return what stands in the output for a variable in a state."""
        if self.variables[variable] in self.states:
            raise Mistake(f'the output uses "{variable}" twice.')
        self.states[self.variables[variable]] = state
        return self.variables[variable]

    def state_of(self, variable: str) -> str:
        if self.variables[variable] not in self.states:
            raise Mistake(f'the output must use "{variable}", with a state: "q.{variable}".')
        return self.states[self.variables[variable]]

    def repeat(self, depth: int) -> Repeat:
        children = self.fragment(depth + 1, in_repeat=True)
        self.expect("]")
        held = variables(children)
        if len(held) != 1 or not (self.repeats and self.repeats[held[0]]):
            raise Mistake('"[ ]" must hold one variable, which is marked with ?, * or +.')
        return Repeat(held[0], children)
