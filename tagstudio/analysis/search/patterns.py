"""Reading a pattern in whichever language it is written."""

import re
from collections.abc import Callable, Collection

from tagstudio.analysis.search.grew_reader import is_grew, read_grew
from tagstudio.analysis.search.hits import Domain, Pattern
from tagstudio.analysis.search.notation import MAX_LENGTH, SLASHED, PatternError
from tagstudio.analysis.search.tregex_reader import read_tregex
from tagstudio.analysis.search.words import regular_expression, whole_words
from tagstudio.model.sentence import Layer

_TELLING: dict[Domain, str] = {  # features and labels that only one layer has
    "derivations": r"supertag|pos|operation|address|ADJ|CO|SUB|ROOT",
    "roles": r"roleset|([CR]-)?A(RG)?M(-\w+)?|[CR]-(V|A(RG)?\d)",
    "graphs": r"concept|var|value|(op|snt)\d+(-of)?|ARG\d+-of",
    "dependencies": r"upos|lemma|nsubj.*|obj|obl.*|amod|nmod.*|det|case|root|E:.*",
}
_GREW: dict[Layer, Domain] = {
    "dependencies": "dependencies",
    "graph": "graphs",
    "syntax": "derivations",
    "roles": "roles",
}


def read_pattern(
    text: str, domain: Domain | None = None, layers: Callable[[], Collection[Layer]] = lambda: _GREW
) -> Pattern:
    """Without a domain, go by the pattern's look, and then by the `layers` that there are."""
    if len(text) > MAX_LENGTH:
        raise PatternError(f"a pattern may be {MAX_LENGTH:,} characters long at most.", MAX_LENGTH)
    if domain in _GREW.values() or (domain is None and is_grew(text)):
        request = read_grew(text)
        told = (
            d for d, s in _TELLING.items() if any(re.fullmatch(s, w) for w in request.vocabulary)
        )
        request.domain = domain or next(told, None) or _first_held(layers(), request.vocabulary)
        return request
    if domain == "text":
        return regular_expression(text)
    if domain == "words" or (domain is None and _is_prose(text)):
        return whole_words(text)
    if domain is None and re.fullmatch(rf"[\w'’*-]+|{SLASHED}", text) and "syntax" not in layers():
        return regular_expression(text[1:-1]) if text[0] == "/" else whole_words(text)
    return read_tregex(text)


def _first_held(layers: Collection[Layer], vocabulary: Collection[str]) -> Domain:
    if any(re.fullmatch(r"ARG\d+", word) for word in vocabulary):  # two layers have these
        return "roles" if "roles" in layers and "graph" not in layers else "graphs"
    return next((domain for layer, domain in _GREW.items() if layer in layers), "dependencies")


def _is_prose(text: str) -> bool:
    """Whether it is nothing, or several words of which none looks like a label."""
    words = text.split()
    is_plain = all(re.fullmatch(r"(?![A-Z]{2}|__)[\w'’*-]+", word) for word in words)
    return is_plain and len(words) != 1
