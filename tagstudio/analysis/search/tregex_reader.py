"""Reading Tregex patterns: `@NP=np < (PP <, IN) !$ VP`."""

import re
from collections.abc import Callable

from tagstudio.analysis.search import flat
from tagstudio.analysis.search.hits import WHOLE
from tagstudio.analysis.search.notation import (
    SLASHED,
    STRING,
    Expression,
    Remembered,
    Scanner,
    quote,
    unquote,
)
from tagstudio.analysis.search.tregex import (
    All,
    Capturing,
    Condition,
    Either,
    Labelled,
    Named,
    Not,
    Perhaps,
    Referring,
    Related,
    TregexPattern,
)
from tagstudio.model.tree import split_label

_OTHER = r'\s()\[\]{}|@!#%&=?<>~.,$:;"'
# The $ of PRP$ is no relation, as no node follows it.
_DOLLAR = r"\$(?=\s*(?:$|[)\]};|&:<>?]|![<>$.,\[])|\s+[$.,]|=\w)"
_LITERAL = rf"[^{_OTHER}/][^{_OTHER}]*(?:{_DOLLAR})?"
_NAME = r"[^\W\d]\w*"
_SYMBOL = "|".join(map(re.escape, sorted(flat.RELATIONS, key=len, reverse=True)))
_STARTS_RELATION = r"[!?\[\s]*(?:[<>$.,%]|==)"
_CHAINS = {
    "<": flat.FlatTree.children,
    ">": flat.FlatTree.parent,
    ".": flat.FlatTree.just_after,
    ",": flat.FlatTree.just_before,
}


def read_tregex(text: str) -> TregexPattern:
    return _Reader(text).pattern()


def spelled(label: str) -> str:
    """Write a label so that a pattern matches it and nothing else."""
    is_plain = re.fullmatch(r"[A-Za-z][\w-]*|-[A-Z]+-", label)
    return label if is_plain else quote(label)


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._names: list[str] = []
        self._negations = 0
        self._whole: str | None = None

    def pattern(self) -> TregexPattern:
        root = self._segments()
        if not self.is_done:
            raise self.unexpected("a relation such as <, or the end")
        whole = self._whole or WHOLE
        return TregexPattern(root, list(dict.fromkeys([whole, *self._names])))

    def _segments(self) -> Condition:
        segments = [self._alternatives()]
        while self.take(":"):
            segments.append(Related(lambda tree, _: range(len(tree.labels)), self._alternatives()))
        return _joined(All, segments)

    def _alternatives(self) -> Condition:
        options = [self._node_with_relations()]
        while self.take(r"\|\|?"):
            options.append(self._node_with_relations())
        return _joined(Either, options)

    def _node_with_relations(self) -> Condition:
        node = self._node()
        return All([node, self._disjunction()]) if self.peek(_STARTS_RELATION) else node

    def _node(self) -> Condition:
        opening = self.take(r"[(\[]")
        if not opening:
            return self._description()
        with self.nested():
            node = self._alternatives()
        closing = ")" if opening[0] == "(" else "]"
        self.expect(re.escape(closing), f"a relation or {closing}")
        return node

    def _description(self) -> Condition:
        parts: list[Condition] = []
        if self.take(r"_ROOT_\b"):
            parts.append(Not(Related(flat.FlatTree.parent, All([]))))
        elif self.peek("[=~]"):
            parts.append(self._reference())
        else:
            labelled, expressions = self._labels()
            parts += [labelled, *self._captures(expressions)]
        name = ""
        if self.peek("=(?!=)"):
            if self._negations:
                raise self.error("a node under ! is never matched, so it cannot have a name.")
            self.take("=")
            name = self.expect(_NAME, "a name")[0]
            self._names.append(name)
            parts.append(Named(name))
        self._whole = name if self._whole is None else self._whole
        return _joined(All, parts)

    def _reference(self) -> Condition:
        by_label = self.expect("[=~]", "= or ~")[0] == "~"
        if (name := self.peek(_NAME)) and name[0] not in self._names:
            raise self.error(f"no node before this one is named {name[0]}.")
        return Referring(self.expect(_NAME, "a name")[0], by_label)

    def _labels(self) -> tuple[Labelled, list[Expression]]:
        is_negated, is_basic = bool(self.take("!")), bool(self.take("@"))
        literals, expressions = set[str](), list[Expression]()
        while True:
            if found := self.take(SLASHED):
                expressions.append(Expression(found[1], found.start(1)))
            elif self.peek('[/"]') and not self.peek(STRING):
                raise self.error(f"this {self.text[self.position]} is never closed.")
            elif self.peek('i@[/"]'):
                raise self.error("tgrep's i@ is not supported; write /(?i)…/.")
            elif self.take(r"__(?!\w)"):
                expressions.append(Expression(""))
            elif found := self.take(STRING):
                literals.add(unquote(found[1]))
            else:
                literals.add(self.expect(_LITERAL, 'a label, such as NP, /^VB/, "," or __')[0])
            if not self.take(rf'\|(?=\s*(?:[/"]|{_LITERAL}))'):
                break

        def fits(label: str) -> bool:
            label = split_label(label).category if is_basic else label
            return is_negated != (label in literals or any(e.find(label) for e in expressions))

        is_one = len(literals) == 1 and not (expressions or is_negated)
        is_lone_expression = not (literals or is_negated or is_basic)
        labelled = Labelled(Remembered(fits), [*literals] if is_one else ())
        return labelled, expressions if is_lone_expression else []

    def _captures(self, expressions: list[Expression]) -> list[Condition]:
        captures: list[Condition] = []
        while self.peek("#"):
            if len(expressions) != 1:
                raise self.error("#1%name must follow one regular expression, without ! or @.")
            found = self.expect(rf"#([0-9]{{1,3}})(%{_NAME})", "a group, such as #1%index")
            if int(found[1]) > expressions[0].groups:
                raise self.error(f"the regular expression has no group {found[1]}.")
            captures.append(Capturing(expressions[0], int(found[1]), found[2]))
        return captures

    def _disjunction(self) -> Condition:
        options = [self._conjunction()]
        while self.take(rf"\|\|?(?={_STARTS_RELATION})"):
            options.append(self._conjunction())
        return _joined(Either, options)

    def _conjunction(self) -> Condition:
        parts = [self._modified()]
        while self.take("&") or self.peek(_STARTS_RELATION):
            parts.append(self._modified())
        return _joined(All, parts)

    def _modified(self) -> Condition:
        with self.nested():
            if self.take("!"):
                self._negations += 1
                negated = Not(self._modified())
                self._negations -= 1
                return negated
            if self.take(r"\?"):
                return Perhaps(self._modified())
            if self.take(r"\["):
                group = self._disjunction()
                self.expect(r"\]", "a relation or ]")
                return group
            if self.take(r"<\.\.\."):
                return self._exact_children()
            return Related(self._relation(), self._node())

    def _exact_children(self) -> Condition:
        self.expect(r"\{", "{")
        children = [self._node_with_relations()]
        while self.take(";"):
            children.append(self._node_with_relations())
        self.expect(r"\}", "; or }")
        wanted = [Related(flat.numbered("<", n), child) for n, child in enumerate(children, 1)]
        return All([*wanted, Not(Related(flat.numbered("<", len(children) + 1), All([])))])

    def _relation(self) -> flat.Relation:
        if found := self.peek(r"(<<?|>>?)'(?=\s)|%\S*"):
            instead = f"{found[1]}-" if found[1] else "$"
            raise self.error(f"tgrep's relation {found[0]} is not supported; write {instead}.")
        if found := self.take(r"([<>.,])\+\("):
            fits = self._labels()[0].fits
            self.expect(r"\)", ") after the label")
            return flat.through(_CHAINS[found[1]], fits.__getitem__)
        if found := self.peek(r"(<<<|<|>)(-?[0-9]{1,9})"):
            if not int(found[2]):
                raise self.error("children count from 1.")
            self.take(re.escape(found[0]))
            return flat.numbered(found[1], int(found[2]))
        if (found := self.peek(r"[<>$.,][<>$.,+:#=`^-]*(?=\s)")) and found[0] not in flat.RELATIONS:
            raise self.error(f"the relation {found[0]} is not supported.")
        # In `<-NONE-` the hyphen is the label's.
        symbol = self.take(r"(<<?|>>?|\$)(?=-(NONE|[LR][RSC]B)-)")
        return flat.RELATIONS[(symbol or self.expect(_SYMBOL, "a relation such as <"))[0]]


def _joined(join: Callable[[list[Condition]], Condition], parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else join(parts)
