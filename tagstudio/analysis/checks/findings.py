"""What a check reports."""

from collections.abc import Sequence
from typing import NamedTuple

from tagstudio.analysis.search.hits import Domain, Part

CHECKS = ("derivations", "traces", "ud", "roles", "amr", "variation", "parser")
CERTAIN = 100.0  # the weight of a broken rule; that of a doubt is always less


class Finding(NamedTuple):
    check: str
    weight: float  # roughly the logarithm of the odds that it is a mistake, plus a constant
    message: str
    domain: Domain
    part: Part
    related: Sequence[int] = ()  # words where the same mistake may show too


def word(token: int) -> Part:
    return Part("word", token, (token,), {})


def cited(words: Sequence[str], tokens: Sequence[int]) -> str:
    text = " ".join(words[token - 1] for token in tokens)
    return f"“{text}”" if len(text) <= 44 else f"“{text[:22]}…{text[-20:]}”"
