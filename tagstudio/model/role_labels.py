"""PropBank's role labels, and reading them as people type them."""

import re

from tagstudio.model.errors import EditRefused

NUMBERED = tuple(f"ARG{number}" for number in range(6))
MODIFIERS = {  # the commonest first
    "ARGM-TMP": "time",
    "ARGM-ADV": "other adverbial",
    "ARGM-MOD": "modal verb",
    "ARGM-NEG": "negation",
    "ARGM-LOC": "place",
    "ARGM-MNR": "manner",
    "ARGM-ADJ": "modifier of a noun",
    "ARGM-DIS": "discourse marker",
    "ARGM-EXT": "extent",
    "ARGM-PRP": "purpose",
    "ARGM-CAU": "cause",
    "ARGM-DIR": "direction",
    "ARGM-GOL": "goal",
    "ARGM-PRD": "secondary predicate",
    "ARGM-COM": "companion",
    "ARGM-REC": "reciprocal",
    "ARGM-LVB": "light verb",
    "ARGM-PRR": "a light verb's true predicate",
    "ARGM-CXN": "construction",
    "ARGM-DSP": "direct speech",
    "ARGM-PNC": "purpose, in older corpora",
}
_KNOWN = re.compile(r"(?:[CR]-)?A(?:RG)?(?:[0-6A](?:-[A-Z]{3})?|M-([A-Z]{3}))|C-V")


def is_known(label: str) -> bool:
    """Both spellings count: ARG0 and ARGM-TMP, and CoNLL-2005's A0 and AM-TMP."""
    found = _KNOWN.fullmatch(label)
    return bool(found and (not found[1] or f"ARGM-{found[1]}" in MODIFIERS))


def number_of(label: str) -> str | None:
    """Return "ARG1" for ARG1, A1 or ARG1-DSP, and None for any other kind of label."""
    found = re.match(r"A(?:RG)?(\d)", label)
    return f"ARG{found[1]}" if found else None


def read_label(typed: str) -> str:
    """Read "0" as ARG0 and "r-loc" as R-ARGM-LOC. A label of another scheme stays as typed."""
    prefix, rest = re.fullmatch(r"([CR]-)?(.*)", typed.strip().upper(), re.DOTALL).groups("")  # type: ignore[union-attr]
    if len(typed.split()) != 1:
        raise EditRefused("A role is one word, such as ARG0 or ARGM-TMP.")
    if rest == "V":
        return "C-V"
    spellings = (prefix + start + rest for start in ("", "ARG", "ARGM-"))
    return next(filter(is_known, spellings), typed.strip())
