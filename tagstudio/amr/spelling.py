"""How well a concept or constant is spelled by a word: the aligner's first guess."""

import re
from functools import lru_cache
from os.path import commonprefix

MONTHS = ("january", "february", "march", "april", "may", "june", "july", "august",
          "september", "october", "november", "december")  # fmt: skip
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FIRST_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_CARDINALS = (
    {word: value for value, word in enumerate(_UNITS.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"dozen": 12, "hundred": 100, "thousand": 1000}
    | {"million": 10**6, "billion": 10**9, "trillion": 10**12}
)
_ORDINALS = {word: value for value, word in enumerate(_FIRST_ORDINALS.split(), 1)} | {
    "thirtieth": 30,
    "hundredth": 100,
    "thousandth": 1000,
}
_DIGITS = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,12})?", re.ASCII)
_SENSE = re.compile(r"(?<=.)-\d\d+$")

# Concepts that English expresses with words unlike their names.
_CUES = {
    "i": "me my mine myself im",
    "you": "your yours yourself yourselves u ur",
    "he": "him his himself",
    "she": "her hers herself",
    "it": "its itself",
    "we": "us our ours ourselves 's",
    "they": "them their theirs themselves",
    "this": "these",
    "that": "those thats",
    "person": "people",
    "-": "not n't nt no never without neither nor none nothing nobody cannot dont non",
    "amr-unknown": "what who whom whose which where when why how whats",
    "amr-choice": "or",
    "truth-value": "whether if",
    "possible": "can could may might able ca cannot perhaps maybe unable impossible",
    "obligate": "must have has had got ought necessary",
    "recommend": "should ought",
    "infer": "must",
    "permit": "may can",
    "contrast": "but however while yet whereas",
    "have-concession": "but though although yet however nevertheless",
    "cause": "because so since therefore thus why due for hence",
    "resemble": "like as",
    "ever": "never",
    "fear": "afraid",
    "good": "well better best",
    "bad": "worse worst",
    "equal": "as",
    "include": "of among",
    "be-located-at": "is are am was were be been 's 're 'm",
    "rate-entity": "every per each",
}
_CUED = {stem: frozenset(words.split()) for stem, words in _CUES.items()}


def stem_of(concept: str) -> str:
    """Return a concept without its sense, or a constant without its quotes, in lower case."""
    quoted = concept.startswith('"')
    return (concept[1:-1] if quoted else _SENSE.sub("", concept)).lower()


def cardinal(word: str) -> float | None:
    """Return the value of `12`, `1,200.5`, `twelve` or `twenty-one`."""
    if _DIGITS.fullmatch(word):
        digits = word.replace(",", "")
        return float(digits) if "." in digits else int(digits)
    parts = [_CARDINALS.get(part) for part in word.lower().split("-")]
    if len(parts) == 2 and parts[0] and parts[1] and parts[1] < 10 < parts[0] < 100:
        return parts[0] + parts[1]
    return parts[0] if len(parts) == 1 else None


def ordinal(word: str) -> int | None:
    """Return the value of `3rd`, `third` or `twenty-third`."""
    if digits := re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)", word.lower()):
        return int(digits[1])
    tens, _, last = word.lower().rpartition("-")
    if last in _ORDINALS and (not tens or tens in _CARDINALS):
        return _CARDINALS.get(tens, 0) + _ORDINALS[last]
    return None


def month(word: str) -> int | None:
    short = word.lower().rstrip(".")
    named = (n for n, name in enumerate(MONTHS, 1) if short in (name, name[:3]))
    return 9 if short == "sept" else next(named, None)


@lru_cache(maxsize=50_000)
def forms_of(word: str) -> frozenset[str]:
    """Return a lower-case word with its lemmas, and the number that it names."""
    from lemminflect import getAllLemmas

    lemmas = (lemma for found in getAllLemmas(word).values() for lemma in found)
    values = (cardinal(word), ordinal(word), month(word))
    return frozenset({word, *lemmas, *(str(value) for value in values if value is not None)})


@lru_cache(maxsize=500_000)
def likeness(concept: str, word: str) -> float:
    """Return 1 if the word spells the concept, less if it resembles or suggests it, else 0."""
    stem, word = stem_of(concept), word.lower()
    forms = forms_of(word)
    if stem in forms or word in _CUED.get(stem, ()):
        return 1.0
    if concept.endswith("-91"):
        return 0.0
    first, *others = stem.split("-")
    if others and first and first in forms:
        return 0.8
    if first.isdigit():
        return 0.3 if cardinal(word) is not None or first in re.split(r"\D", word) else 0.0
    shared = max(len(commonprefix([first, form])) for form in forms)
    if shared >= 3 and shared >= len(first) - 1:
        return 0.5 if shared > 3 else 0.2
    if shared >= 4:
        return 0.4 * shared / len(first)
    return 0.3 if len(first) > 3 and first[:-1] in word else 0.0
