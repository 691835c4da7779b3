"""What the rules know of English words."""

import re
from functools import lru_cache

from lemminflect import getAllLemmas


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DUMMIES = _words("somebody someone something somewhere anybody anyone anything")
# These stand for any word of their kind, unless the premise has them too.
VAGUE = _words("he she it they thing person people do happen")
ARTICLES = _words("a an the this that these those some any")
NEGATIONS = _words("not n't never")
RELATIVE_PRONOUNS = _words("who whom whose which that")
# Their subject, not their object, is the subject of the clause that follows.
SUBJECT_CONTROL = _words("promise vow swear strike impress")
LINKING = _words("become remain seem stay prove")
# Their indirect object may stand alone: "Ann told Bob".
TELLING = _words("tell ask teach pay show promise feed serve owe write forgive cost charge")
# "For Bob" is their indirect object.
BENEFACTIVE = _words("bake book build buy cook fetch find get knit make order pour save sew sing")
# What is said of "most of the men" is said of men.
QUANTITIES = _words(
    "all any array both bunch couple deal dozen each either few group half handful hundred kind "
    "lot majority many million more most much number one pair part percent % plenty rest "
    "series set several some sort thousand total type variety which"
)
# A relative clause on one of these needs no gap: "the day we met".
CIRCUMSTANCES = _words(
    "time day night morning evening week month year moment minute instant way place reason "
    "fact idea belief news hope sign evidence"
)
# Their gerund may be said of the verb's object: "barred banks from selling".
CAUSAL_PREPOSITIONS = _words("against as for from in into of to with")

_VARIANTS = {
    variant: line.split()[0]
    for line in (
        "i me my myself",
        "we us our ourselves",
        "you your yourself yourselves",
        "he him his himself",
        "she her herself",
        "it its itself",
        "they them their themselves 'em",
        "not n't never",
        "who whom",
        "be 'm 're",
        "have 've 'd",
        "toward towards",
        "on upon",
    )
    for variant in line.split()
}
_AMBIGUOUS = {
    "'s": _words("be have"),
    "where": _words("where in at on"),
    "when": _words("when in at on during"),
}
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s)$")


@lru_cache(maxsize=65_536)
def lemmas(form: str) -> frozenset[str]:
    """Return every lemma that a lower-case form could have, since two parses may tag it apart."""
    if form in _VARIANTS:
        return frozenset({_VARIANTS[form]})
    if form in _AMBIGUOUS:
        return _AMBIGUOUS[form]
    known = [lemma for each in getAllLemmas(form).values() for lemma in each]
    return frozenset({form, *(known or [_ENDING.sub("", form), _ENDING.sub("e", form)])})
