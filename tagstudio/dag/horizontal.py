"""Horizontal rules and wildcards, unfolded into the plain rules that a node needs.

    q -> and(r+)                        at a node with three edges:  q -> and(r, r, r)
    q -> *(:ARG0 r?, :* m*)             at go-02 with :ARG0, :time:  q -> go-02(:ARG0 r, :time m)

An edge belongs to the most specific role that fits it. The edges of one role are then read in
order, and each way of reading them is a derivation of its own.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from tagstudio.dag.forest import Budget
from tagstudio.dag.graphs import role_order
from tagstudio.dag.rules import ANY, LABEL, WORD, Fragment, Phrase, Repeat, Rule, RuleSet

ANY_ROLE = ":*"
Counts = tuple[int, ...]  # how many edges each of a rule's outgoing states reads


def reading(rules: RuleSet, label: str, roles: tuple[str, ...], budget: Budget) -> list[Rule]:
    """Return plain rules for a node with this label and these edges, whatever their states."""
    return [made for rule in rules.labelled(label) for made in fit(rule, label, roles, budget)]


def fit(rule: Rule, label: str, roles: tuple[str, ...], budget: Budget) -> Iterator[Rule]:
    """Yield a plain rule for each way in which a rule reads such a node."""
    if not rule.is_horizontal:
        if len(rule.outgoing) == len(roles) and rule.roles in (None, roles):
            plain = rule.label == label and not copies_label(rule)
            yield rule if plain else _unfold(rule, label, roles, [[n] for n in range(len(roles))])
        return
    patterns = rule.roles or (ANY_ROLE,) * len(rule.outgoing)
    edges: dict[str, list[int]] = {pattern: [] for pattern in patterns}
    for position, role in enumerate(roles):
        if (pattern := owner(patterns, role)) is None:
            return
        edges[pattern].append(position)
    slots = {key: [n for n, pattern in enumerate(patterns) if pattern == key] for key in edges}
    shares = [
        _counts([rule.repeats[n] for n in slots[key]], len(edges[key]), budget) for key in edges
    ]
    for chosen in product(*shares):
        budget.spend(1 + len(roles))
        read: list[list[int]] = [[] for _ in patterns]
        for key, counts in zip(edges, chosen, strict=True):
            left = iter(edges[key])
            for slot, count in zip(slots[key], counts, strict=True):
                read[slot] = [next(left) for _ in range(count)]
        yield _unfold(rule, label, roles, read)


def owner(patterns: Sequence[str], role: str) -> str | None:
    """Return the most specific of a rule's roles that fits an edge."""
    if role in patterns:
        return role
    fitting = [p for p in patterns if p.endswith("*") and role.startswith(p[:-1])]
    return max(fitting, key=len, default=None)


def unfoldings(rule: Rule, most_edges: int, budget: Budget) -> Iterator[Rule]:
    """Yield the plain rules with up to so many edges. `:op*` becomes `:op1`, `:op2` and so on."""
    if not rule.is_horizontal:
        yield rule
        return
    for total in range(most_edges + 1):
        for counts in _counts(rule.repeats, total, budget):
            patterns = rule.roles or (ANY_ROLE,) * len(counts)
            slots = [slot for slot, count in enumerate(counts) for _ in range(count)]
            named = [_role(patterns, slots, edge) for edge in range(total)]
            order = sorted(range(total), key=lambda edge: role_order(named[edge]))
            read = [[n for n, e in enumerate(order) if slots[e] == s] for s in range(len(counts))]
            roles = tuple(named[edge] for edge in order)
            made = _unfold(rule, rule.label or ANY, roles, read)
            yield made if rule.roles else replace(made, roles=None)


def roles_of(rule: Rule) -> tuple[str, ...]:
    """Return a plain rule's roles or, if it names none, `:ARG0`, `:ARG1` and so on."""
    return rule.roles or tuple(f":ARG{place}" for place in range(len(rule.outgoing)))


def is_unbounded(rule: Rule) -> bool:
    return "*" in rule.repeats or "+" in rule.repeats


def has_open_roles(rule: Rule) -> bool:
    return any(role.endswith("*") for role in rule.roles or ())


def copies_label(rule: Rule) -> bool:
    pending = [item for tree in rule.outputs for item in tree]
    while pending:
        item = pending.pop()
        if (item.label if isinstance(item, Phrase) else item) in (LABEL, WORD):
            return True
        if isinstance(item, Phrase | Repeat):
            pending += item.children
    return False


def word_of(label: str) -> str:
    """Return a label without its quotes or its sense number."""
    return label[1:-1] if label.startswith('"') else re.sub(r"(?<=\D)-\d\d+$", "", label)


def _role(patterns: Sequence[str], slots: list[int], edge: int) -> str:
    pattern = patterns[slots[edge]]
    if not pattern.endswith("*"):
        return pattern
    number = sum(patterns[slot] == pattern for slot in slots[: edge + 1])
    return f"{':edge' if pattern == ANY_ROLE else pattern[:-1]}{number}"


def _counts(marks: Sequence[str], total: int, budget: Budget) -> list[Counts]:
    """List the ways to share so many edges among states with these marks."""
    fewest = [int(mark in ("", "+")) for mark in marks]
    most = [total if mark in ("*", "+") else 1 for mark in marks]
    found: list[tuple[Counts, int]] = [((), total)]
    for slot in range(len(marks)):
        needed, room = sum(fewest[slot + 1 :]), sum(most[slot + 1 :])
        longer = []
        for counts, left in found:
            taken = range(max(fewest[slot], left - room), min(most[slot], left - needed) + 1)
            budget.spend(len(taken))
            longer += [((*counts, count), left - count) for count in taken]
        found = longer
    return [counts for counts, left in found if not left]


def _unfold(rule: Rule, label: str, roles: tuple[str, ...], read: list[list[int]]) -> Rule:
    """Return the plain rule, given the edges that each outgoing state reads."""
    copied = {} if label == ANY else {LABEL: label, WORD: word_of(label)}

    def write(fragment: Fragment, current: dict[int, int]) -> Fragment:
        items: list[Phrase | Repeat | str | int] = []
        for item in fragment:
            if isinstance(item, Repeat):
                for edge in read[item.position]:
                    items += write(item.children, {item.position: edge})
            elif isinstance(item, Phrase):
                name = copied.get(item.label, item.label)
                items.append(Phrase(name, write(item.children, current)))
            elif isinstance(item, int):
                items.append(current.get(item, read[item][0]))
            else:
                items += copied[item].split() if item in copied else [item]
        return tuple(items)

    states = {edge: rule.outgoing[slot] for slot, edges in enumerate(read) for edge in edges}
    outgoing = tuple(states[edge] for edge in range(len(roles)))
    outputs = tuple(write(tree, {}) for tree in rule.outputs)
    return replace(
        rule,
        label=label,
        outgoing=outgoing,
        roles=roles,
        outputs=outputs,
        repeats=(),
        origin=rule.source,
    )
