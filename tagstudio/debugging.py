"""The Python interface to the parsers' views, and to parsers side by side."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from tagstudio import api
from tagstudio.model.sentence import Sentence
from tagstudio.operations import contrasting, tracing
from tagstudio.plugin import Trace
from tagstudio.tag import default_rules

Given = api.Sentence | Sequence[str]


def trace(
    view: str,
    sentence: Given | None = None,
    model: str | PathLike[str] | None = None,
    **values: Any,
) -> Trace:
    """Run a plugin's view on a sentence or its words, or on the `values` of its form."""
    given = None if sentence is None else _value(sentence)
    return tracing.trace(view, given, None if model is None else str(model), values)


def contrast(
    sentences: Iterable[Given], parsers: Sequence[str], view: str | None = None
) -> contrasting.Survey:
    """Run parsers, each `NAME` or `NAME:MODEL`, and say how far they agree."""
    chosen = list(map(contrasting.Contender.named, dict.fromkeys(parsers)))
    numbered = enumerate(map(_value, sentences), 1)
    return contrasting.survey(numbered, chosen, contrasting.view_for(chosen, view), default_rules())


def _value(given: Given) -> Sentence:
    return given._value if isinstance(given, api.Sentence) else Sentence(api._checked(given))
