"""What the pattern languages share: scanning, errors, and regular expressions that give up."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import prod

import regex

from tagstudio.analysis.search.hits import TooHard
from tagstudio.formats.records import quoted
from tagstudio.model.errors import TagStudioError

MAX_LENGTH = 2_000
_MAX_NESTING = 40
_MAX_REPEATS = 100_000  # counted repeats are unrolled, and nested ones multiply
_PATIENCE = 0.5  # seconds, for one expression on one text
STRING = r'"((?:[^"\\]|\\.)*)"'
SLASHED = r"/((?:[^/\\]|\\.)*)/"


class PatternError(TagStudioError):
    """A pattern that cannot be read. `position` counts characters from 0."""

    def __init__(self, cause: str, position: int = 0) -> None:
        super().__init__(cause, position)
        self.cause, self.position = cause, position

    def __str__(self) -> str:
        return f"Pattern, character {self.position + 1}: {self.cause}"


class Expression:
    """A regular expression that raises TooHard, where it might have run for ever."""

    def __init__(self, source: str, position: int = 0, ignores_case: bool = False) -> None:
        self.source = source
        counts = re.findall(r"\{\s*(\d+)", source)
        if prod(max(1, int(count)) for count in counts) > _MAX_REPEATS:
            raise PatternError("the regular expression's counted repeats are too large.", position)
        try:
            self._compiled = regex.compile(source, regex.IGNORECASE if ignores_case else 0)
        except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
            raise PatternError(f"this is no regular expression ({error}).", position) from None
        self.groups = self._compiled.groups

    def find(self, text: str) -> "regex.Match[str] | None":
        with self._patiently():
            return self._compiled.search(text, timeout=_PATIENCE)

    def fits(self, text: str) -> bool:
        with self._patiently():
            return bool(self._compiled.fullmatch(text, timeout=_PATIENCE))

    def spans(self, text: str) -> list[tuple[int, int]]:
        with self._patiently():
            return [found.span() for found in self._compiled.finditer(text, timeout=_PATIENCE)]

    @contextmanager
    def _patiently(self) -> Iterator[None]:
        try:
            yield
        except (TimeoutError, MemoryError):
            cause = f"the regular expression {quoted(self.source)} takes too long. Simplify it."
            raise TooHard(cause) from None


class Remembered(dict[str, bool]):
    """A test of labels that is run once for each."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self._test = test

    def __missing__(self, label: str) -> bool:
        self[label] = verdict = self._test(label)
        return verdict


class Scanner:
    blank = re.compile(r"\s*")

    def __init__(self, text: str) -> None:
        self.text, self.position, self._depth = text, 0, 0
        self._skip(0)

    @property
    def is_done(self) -> bool:
        return self.position == len(self.text)

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.DOTALL).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self._skip(found.end())
        return found

    def expect(self, pattern: str, description: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise self.unexpected(description)

    def unexpected(self, wanted: str) -> PatternError:
        rest = self.text[self.position :].split(maxsplit=1)
        return self.error(f"expected {wanted}, but found {quoted(rest[0]) if rest else 'the end'}.")

    def error(self, cause: str) -> PatternError:
        return PatternError(cause, self.position)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > _MAX_NESTING:
            raise self.error(f"the pattern is nested more than {_MAX_NESTING} deep.")
        yield
        self._depth -= 1

    def _skip(self, start: int) -> None:
        blank = self.blank.match(self.text, start)
        self.position = blank.end() if blank else start


def unquote(inside: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", inside)


def quote(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
