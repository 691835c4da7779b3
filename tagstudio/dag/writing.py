"""Rules as text, which `parse_rules` reads back."""

import re
from collections.abc import Callable, Container

from tagstudio.dag.rules import ANY, EMPTY, LABEL, WORD, Fragment, Phrase, Repeat, Rule, RuleSet
from tagstudio.dag.scanning import Tokens

_SPECIAL = re.compile(r'[\s()\[\],"#\\]|->')
_LOOKS_SPECIAL = re.compile(r"[^.]*\.[^\W\d]\w*|\$label|\$word|" + EMPTY + "|")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def write_rules(rules: RuleSet, comment: str = "") -> str:
    lines = [f"# {line}".rstrip() for line in comment.splitlines()]
    limits = {"incoming": rules.most_incoming, "outgoing": rules.most_outgoing}
    stated = [f"most {side} {most}" for side, most in limits.items() if most is not None]
    lines += [f"start {rules.start}", *stated, ""]
    lines += [write_rule(rule, rules.states) for rule in rules.rules]
    return "\n".join(lines) + "\n"


def reweigh(text: str, rules: RuleSet) -> str:
    """Put new weights into the file that these rules were read from, and keep all else."""
    lines = re.split(r"\r\n?|\n", text)
    for rule in rules.rules:
        remark = Tokens(line := lines[rule.line - 1]).remark
        _, mark, comment = remark[1:].partition("#")
        before = line.removesuffix(remark) if remark else f"{line.rstrip()} "
        lines[rule.line - 1] = f"{before}# {write_weight(rule.weight)} {mark}{comment}".rstrip()
    return "\n".join(lines)


def write_rule(rule: Rule, states: Container[str] = ()) -> str:
    """Write one line. A leaf that has the name of one of the `states` gets its brackets."""
    names = [state + "*" * (state in rule.starred) for state in rule.incoming]
    left = names[0] if len(names) == 1 else f"[{', '.join(names)}]"
    if rule.label is None:
        text = f"{left} -> {rule.outgoing[0]}"
    elif rule.outputs:
        variables = variable_names(len(rule.outgoing))
        trees = (
            write_fragment(tree, lambda n: f"{rule.outgoing[n]}.{variables[n]}")
            for tree in rule.outputs
        )
        text = f"{left}.{_label(rule.label)}{_edges(rule, variables)} -> {', '.join(trees)}"
    else:
        edges = _edges(rule, rule.outgoing) or "()" * (rule.label in states)
        text = f"{left} -> {_label(rule.label)}{edges}"
    return text if rule.weight == 1 else f"{text} # {write_weight(rule.weight)}"


def write_weight(weight: float) -> str:
    return f"{weight:.12g}"


def variable_names(count: int) -> tuple[str, ...]:
    return tuple("xyz"[:count]) if count <= 3 else tuple(f"x{n + 1}" for n in range(count))


def write_fragment(fragment: Fragment, variable: Callable[[int], str] = str) -> str:
    def write(items: Fragment) -> str:
        written = []
        for item in items:
            if isinstance(item, Phrase):
                written.append(f"{quoted(item.label)}({write(item.children)})")
            elif isinstance(item, Repeat):
                alone = item.children == (item.position,)
                written.append(variable(item.position) if alone else f"[{write(item.children)}]")
            else:
                written.append(variable(item) if isinstance(item, int) else quoted(item))
        return " ".join(written)

    return write(fragment) or EMPTY


def quoted(word: str) -> str:
    if word in (LABEL, WORD):
        return word[1:]
    if not _SPECIAL.search(word) and not _LOOKS_SPECIAL.fullmatch(word):
        return word
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'


def _label(label: str) -> str:
    """Quotes belong to a label, so special characters are escaped instead."""
    if label in (ANY, "*"):
        return "*" if label == ANY else "\\*"
    if _STRING.fullmatch(label):
        return label
    return re.sub(r'[\s()\[\],"#\\]|(?<=-)>', r"\\\g<0>", label)


def _edges(rule: Rule, names: tuple[str, ...]) -> str:
    roles = [f"{_label(role)} " for role in rule.roles or ()] or [""] * len(names)
    marks = rule.repeats or ("",) * len(names)
    edges = ["".join(parts) for parts in zip(roles, names, marks, strict=True)]
    return f"({', '.join(edges)})" if edges or rule.roles == () else ""


def shown(symbol: str) -> str:
    """Return a label or word for a drawing, where nothing needs quotes."""
    return symbol.removeprefix("\0")
