"""The forms that a node can be voiced in. They are the states of the learned transducer."""

from collections.abc import Sequence
from enum import StrEnum


class Form(StrEnum):
    SENTENCE = "sentence"  # with its punctuation
    MAIN = "main"  # did he go
    CLAUSE = "clause"  # he went
    RELATIVE = "relative"  # who went
    INFINITIVE = "infinitive"  # to go
    BARE = "bare"  # go
    GERUND = "gerund"  # going
    PARTICIPLE = "participle"  # after a noun: going home, seen by him
    SUBJECT = "subject"
    OBJECT = "object"
    POSSESSIVE = "possessive"
    ATTRIBUTE = "attribute"  # before a noun: an adjective, a participle or another noun
    ADJECTIVE = "adjective"
    ADVERB = "adverb"


FINITE = frozenset({Form.MAIN, Form.CLAUSE, Form.RELATIVE})
NONFINITE = frozenset({Form.INFINITIVE, Form.BARE, Form.GERUND, Form.PARTICIPLE})
NOMINAL = frozenset({Form.SUBJECT, Form.OBJECT})

VERB, NOUN, ADJECTIVE, ADVERB = "verb", "noun", "adjective", "adverb"

_CATEGORIES = {"VB": VERB, "NN": NOUN, "JJ": ADJECTIVE, "RB": ADVERB}
_VERB_FORMS = {"TO": Form.INFINITIVE, "VB": Form.BARE, "VBG": Form.GERUND, "VBN": Form.ADJECTIVE}
_PHRASES = {"ADJP": Form.ADJECTIVE, "JJ": Form.ADJECTIVE, "ADVP": Form.ADVERB, "RB": Form.ADVERB}


def category_of(tag: str) -> str | None:
    """The open word class of a Penn tag. Proper nouns have none."""
    return None if tag.startswith("NNP") else _CATEGORIES.get(tag[:2])


def way_of(label: str, words: Sequence[str], tags: Sequence[str]) -> str:
    """Name the form and the marker of a phrase that follows its head: `object to`, `clause`."""
    marked = label in ("PP", "SBAR") and tags[0] in ("IN", "TO", "WRB") and len(tags) > 1
    marker = words[0].lower() if marked else ""
    tags = tags[marked:]
    if label == "PP":
        form = Form.GERUND if tags[0] == "VBG" else Form.OBJECT
    elif label.startswith(("S", "VP")):
        verb = next((tag for tag in tags if tag.startswith(("VB", "TO", "MD"))), "VBN")
        form = _VERB_FORMS.get(verb, Form.CLAUSE)
    else:
        form = _PHRASES.get(label, Form.OBJECT)
    return f"{form} {marker}".strip()
