"""Reading the features of a Grew node or edge: `upos=VERB|AUX, !Mood, lemma=re"s.*"`."""

import re

from tagstudio.analysis.search.grew import GrewPattern, Test
from tagstudio.analysis.search.notation import (
    SLASHED,
    STRING,
    Expression,
    PatternError,
    Remembered,
    Scanner,
    quote,
    unquote,
)
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import read_supertag, with_marks

BLANK = r"(?:\s|%[^\n]*+)*+"
FEATURE = r"\w+(?:-\w+)*"
_VALUE = r"[\w:@+-]+(?:[.'][\w:@+-]+)*\$?"
_STORED = ("form", "lemma", "upos", "xpos", "pos", "concept")  # as they are written
_UNSUPPORTED_FEATURES = ("textform", "wordform")


def spelled(value: str) -> str:
    return value if re.fullmatch(r"[A-Za-z0-9]+(:[a-z]+)*", value) else quote(value)


class FeatureReader(Scanner):
    blank = re.compile(BLANK)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._pattern = GrewPattern()
        self._item = self._pattern.matching

    def _features(self) -> list[Test]:
        tests: list[Test] = []
        while not self.peek(r"\]") and (not tests or self.take(",")):
            tests.append(self._feature())
        return tests

    def _feature(self) -> Test:
        is_absent, name = self.take("!"), self._known(self.expect(FEATURE, "a feature"))
        if is_absent:
            return lambda features: name not in features
        symbol = self.take("=|<>")
        if not symbol or (symbol[0] == "=" and self.take(r"\*")):
            return lambda features: name in features
        return self._values(name, wanted=symbol[0] == "=")

    def _known(self, feature: re.Match[str], group: int = 0) -> str:
        name = feature[group]
        if name in _UNSUPPORTED_FEATURES:
            raise PatternError(f"Grew's feature {name} is not supported.", feature.start(group))
        self._pattern.vocabulary.add(name)
        self._pattern.is_enhanced |= name == "enhanced"
        return name

    def _values(self, name: str, wanted: bool = True) -> Test:
        literals, expressions = set[str](), list[Expression]()
        while not (literals or expressions) or self.take(r"\|"):
            if found := self.take(f"re{STRING}"):
                expressions.append(Expression(_from_ocaml(found[1]), found.start(1)))
            elif found := self.take(f"{SLASHED}(i?)"):
                expressions.append(Expression(found[1], found.start(1), bool(found[2])))
            else:
                found = self.take(STRING)
                value = unquote(found[1]) if found else self.expect(_VALUE, "a value")[0]
                literals.add(self._normal(name, value))
        if name == "label":
            self._pattern.vocabulary |= literals
            written = [*literals, *(each.source for each in expressions)]
            self._pattern.is_enhanced |= any(each.startswith("E:") for each in written)
        is_one = len(literals) == 1 and wanted and not expressions
        if is_one and self._item is self._pattern.matching and name in _STORED:
            self._pattern.required += [
                each for each in literals if re.fullmatch(r"[^\W_][\w-]*", each)
            ]
        fits = Remembered(lambda text: text in literals or any(e.fits(text) for e in expressions))
        return lambda features: name in features and fits[features[name]] == wanted

    def _normal(self, name: str, value: str) -> str:
        """A supertag may be typed with ! for ↓, and a role with its colon."""
        try:
            if name == "supertag":
                return read_supertag(with_marks(value))
        except TagStudioError as error:
            raise self.error(str(error)) from None
        return value.removeprefix(":") if name == "label" else value


def _from_ocaml(source: str) -> str:
    r"""Grew's re"…" writes groups and alternatives as \( \) and \|."""
    return re.sub(r"\\([()|])|\\.", lambda found: found[1] or found[0], source)
