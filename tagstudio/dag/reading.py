"""Rule files: a start line, then one rule a line."""

import re
from collections.abc import Container
from dataclasses import replace
from graphlib import CycleError
from itertools import pairwise
from pathlib import Path

from tagstudio.dag.notation import Line, Most, Start
from tagstudio.dag.rules import Fragment, Rule, RuleSet
from tagstudio.dag.scanning import Mistake
from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_RECORD_BYTES

MAX_MISTAKES = 10


class RuleMistakes(FormatError):
    """The first mistake in a rule file, followed by any others."""

    def __init__(self, path: Path | str, line: int, cause: str, *others: FormatError) -> None:
        super().__init__(path, line, cause)
        self.args += others  # so that pickling keeps them
        self.mistakes = (FormatError(path, line, cause), *others)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


def parse_rules(text: str, path: Path | str = "rules") -> RuleSet:
    """Read an acceptor or a transducer. Raises RuleMistakes."""
    start, rules, most = parse_lines(text, path, Line)
    read = {state for rule in rules for state in rule.incoming}
    states = {start.state, *read, *(state for rule in rules for state in rule.outgoing)}
    warnings = [
        FormatError(path, rule.line, f'no rule reads the state "{state}".')
        for rule in rules
        for state in dict.fromkeys(rule.outgoing)
        if state not in read
    ]
    if start.state not in read:
        warnings.insert(0, FormatError(path, 0, f'no rule reads the start state "{start.state}".'))
    resolved = tuple(resolve(rule, states) for rule in rules)
    limits = most.get("incoming"), most.get("outgoing")
    rule_set = RuleSet(start.state, resolved, tuple(warnings), *limits)
    _refuse_epsilon_cycles(rule_set, path)
    return rule_set


def parse_tree(text: str, path: Path | str = "tree", number: int = 0) -> Fragment:
    """Read a tree as rules write it: `S(NP(the boy) sleeps)`. Raises FormatError."""
    try:
        line = Line(text)
        fragment = line.fragment(0)
        line.expect("")
    except Mistake as mistake:
        raise FormatError(path, number, str(mistake)) from None
    return fragment


def parse_lines(
    text: str, path: Path | str, reader: type[Line]
) -> tuple[Start, list[Rule], dict[str, int]]:
    """Return the start, the rules and the limits on edges. Raises RuleMistakes."""
    if "\0" in text:
        raise RuleMistakes(path, 0, "this is not a text file.")
    start, most = None, {}
    rules: list[Rule] = []
    mistakes: list[FormatError] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        try:
            if len(line) > MAX_RECORD_BYTES:
                raise Mistake(f"the line is longer than {MAX_RECORD_BYTES:,} characters.")
            match reader(line).read():
                case Start() if start:
                    raise Mistake("the start state has been named already.")
                case Start() as found:
                    start = found
                case Most(side, edges):
                    most[side] = edges
                case Rule() as rule:
                    _check_same_kind(rule, rules[0] if rules else rule)
                    rules.append(replace(rule, line=number))
        except Mistake as mistake:
            mistakes.append(FormatError(path, number, str(mistake)))
            if len(mistakes) == MAX_MISTAKES:
                break
    if mistakes:
        raise RuleMistakes(path, mistakes[0].line, mistakes[0].cause, *mistakes[1:])
    if not rules:
        raise RuleMistakes(path, 0, "there are no rules.")
    if start is None:
        example = f"start {rules[0].incoming[0]}"
        raise RuleMistakes(path, rules[0].line, f'no start state is named; add "{example}".')
    return start, rules, most


def _check_same_kind(rule: Rule, first: Rule) -> None:
    this, that = ("a transducer" if each.outputs else "an acceptor" for each in (rule, first))
    if this != that:
        raise Mistake(f"this is {this}'s rule, but line {first.line} is {that}'s.")


def resolve(rule: Rule, states: Container[str]) -> Rule:
    """Read a bare name after the arrow as a state, if the file uses it as one."""
    bare = not rule.outputs and not rule.outgoing and rule.roles is None
    if bare and rule.label is not None and rule.label in states:
        return replace(rule, label=None, outgoing=(rule.label,))
    return rule


def _refuse_epsilon_cycles(rule_set: RuleSet, path: Path | str) -> None:
    try:
        rule_set.epsilon_order()
    except CycleError as error:
        cycle = error.args[1]
        steps = set(pairwise(cycle))
        last = [r for r in rule_set.rules if r.is_epsilon and r.incoming + r.outgoing in steps][-1]
        raise RuleMistakes(
            path,
            last.line,
            f"the epsilon rules {' -> '.join(cycle)} make a cycle. "
            f'If a leaf is meant, write "{last.outgoing[0]}()".',
        ) from None
