"""Closed classes of English words, and the concepts that stand for them."""

import re
from typing import NamedTuple

from tagstudio.amr.spelling import MONTHS, cardinal

Words = tuple[str, ...]

# What a verb agrees with, as bits.
SPEAKER, HEARER, SINGULAR, PLURAL = 1, 2, 4, 8
ANY_NUMBER = 15


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str
    number: int


PRONOUNS = {
    "i": Pronoun("I", "me", "my", "myself", SPEAKER),
    "you": Pronoun("you", "you", "your", "yourself", HEARER),
    "he": Pronoun("he", "him", "his", "himself", SINGULAR),
    "she": Pronoun("she", "her", "her", "herself", SINGULAR),
    "it": Pronoun("it", "it", "its", "itself", SINGULAR),
    "we": Pronoun("we", "us", "our", "ourselves", PLURAL),
    "they": Pronoun("they", "them", "their", "themselves", PLURAL),
    "one": Pronoun("one", "one", "one 's", "oneself", SINGULAR),
}


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MEN = _set("man boy king prince father dad brother son husband uncle gentleman guy boyfriend")
WOMEN = _set("woman girl queen princess mother mom sister daughter wife aunt lady girlfriend")
PEOPLE = MEN | WOMEN | _set("person child friend baby someone anyone everyone somebody anybody")
CONJUNCTIONS = _set("and or either neither slash amr-choice multi-sentence but")
DEMONSTRATIVES = {"this": "these", "that": "those"}
DETERMINERS = _set("this that some any each every another no either neither both which what")
QUANTIFIERS = _set("many much several few most more less enough")
PREDETERMINERS = _set("all such only just even quite half")
PLURALISING = _set("many several few both various numerous")
MEASURES = _set("lot a-lot kind sort type bit couple bunch plenty pair piece deal ton dozen")
# These take no article, and modifiers follow them.
INDEFINITES = _set(
    """something anything nothing everything someone anyone everyone somebody anybody nobody a-lot
    everybody no-one none here there now then today yesterday tomorrow tonight"""
)
INTERJECTIONS = _set("oh ah well yes yeah no wow okay ok phew hey hello hi hum please alas")
SAYING = _set(
    """say-01 ask-01 answer-01 reply-01 cry-01 add-01 exclaim-01 demand-01 remark-01 shout-01
    whisper-01 repeat-01 continue-02 sigh-02 inquire-01 retort-01 murmur-01 respond-01 go-on-25
    insist-01 explain-01 interrupt-01 declare-02 cry-out-03"""
)
WONDERING = SAYING | _set("know-01 wonder-01 tell-01 see-01 understand-01 learn-01 remember-01")
# Adverbs that stand before the verb rather than after its object.
MEDIAL = _set(
    """never ever always just also still already really only even often usually almost actual
    probable real sometimes definite certain simple rare seldom hardly nearly"""
)
FRONTAL = _set("then so however therefore perhaps maybe thus anyway of-course")
DEGREES = _set("very so too really quite pretty rather as more most less least how somewhat almost")
QUESTION_WORDS = {
    ":location": "where",
    ":destination": "where",
    ":direction": "where",
    ":time": "when",
    ":cause": "why",
    ":purpose": "why",
    ":manner": "how",
    ":degree": "how",
    ":frequency": "how often",
    ":duration": "how long",
    ":age": "how old",
    ":poss": "whose",
}
NEGATIONS = _set("not n't no never without")

_ORDINALS = "last _ first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty
    forty fifty sixty seventy eighty ninety"""
_NUMBER_WORDS = {str(cardinal(word)): word for word in _NUMBERS.split()}
_POWERS = {9: "billion", 6: "million", 3: "thousand", 2: "hundred"}
_SENSE = re.compile(r"(?<=.)-\d\d+$")


def is_frame(concept: str) -> bool:
    return bool(_SENSE.search(concept))


def lemma_of(concept: str) -> str:
    return _SENSE.sub("", concept)


def lemma_words(concept: str) -> Words:
    return tuple(lemma_of(concept).replace("-", " ").split()) or (concept,)


def constant_words(constant: str) -> Words:
    if constant == "-":
        return ("not",)
    if len(constant) > 1 and constant[0] == constant[-1] == '"':
        constant = re.sub(r"\\(.)", r"\1", constant[1:-1])
    return tuple(constant.split())


def number_words(digits: str) -> Words | None:
    """Spell a small or a round number."""
    if digits in _NUMBER_WORDS:
        return (_NUMBER_WORDS[digits],)
    for zeros, power in _POWERS.items():
        if len(digits) < 13 and digits.endswith("0" * zeros):
            multiple = ("a",) if digits[:-zeros] == "1" else number_words(digits[:-zeros])
            return (*multiple, power) if multiple else None
    return None


def ordinal_word(digits: str) -> str:
    if re.fullmatch("-1|[1-9]|10", digits):
        return _ORDINALS.split()[int(digits) + 1]
    if not digits.isdecimal():
        return digits
    endings = {} if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}
    return digits + endings.get(digits[-1], "th")


def month_word(digits: str) -> str:
    return MONTHS[int(digits) - 1].title() if re.fullmatch("0?[1-9]|1[0-2]", digits) else digits


def takes_an(word: str) -> bool:
    return bool(re.match("(?!uni|us[eu]|eu|one$|once)[aeiou]|hour|hon[eo]|heir|8", word.lower()))
