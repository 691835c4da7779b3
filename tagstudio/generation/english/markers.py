"""The prepositions and conjunctions that may mark each role, with the forms that they take."""

import math
from collections import Counter
from functools import cache

from tagstudio.generation.english.forms import ADJECTIVE, NOUN, Form
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.words import Words

Way = tuple[Form, Words]

# Likeliest first. "_" is no marker, and "+" joins words.
_ADJUNCTS = {
    ":time": "object _ in at on during for; clause when as while; gerund when while _; adverb _",
    ":location": "object in on at from over; adverb _; clause where",
    ":manner": "adverb _; object with in by; gerund by _; clause as+if; adjective _",
    ":purpose": "infinitive _ in+order; object for; clause so+that so; gerund for",
    ":condition": "clause if when; object with in+case+of; gerund if; adverb _",
    ":concession": "clause although though even+if; object despite; adverb _",
    ":cause": "clause because since; object because+of for from with; gerund from; adverb _",
    ":cause-of": "clause ,+so so+that ,+and+so; infinitive _; object ,+causing",
    ":concession-of": "main ,+but but ,+yet; object ,+but",
    ":contrast": "clause while; object unlike",
    ":contrast-of": "main ,+but but; object ,+but; adverb ,+but",
    ":condition-of": "main , ,+then",
    ":purpose-of": "clause ,+for+which",
    ":result": "infinitive _; clause that _; object for",
    ":topic": "object about on of in; gerund about; clause about",
    ":direction": "adverb _; object to toward into at",
    ":destination": "object to into for; adverb _",
    ":source": "object from of; adverb _ from",
    ":path": "object through over along across; adverb _",
    ":duration": "object for in _; adverb _ for",
    ":extent": "object _ for; adverb _",
    ":frequency": "adverb _; object _",
    ":beneficiary": "object for to",
    ":accompanier": "object with; adverb _",
    ":instrument": "object with by on",
    ":medium": "object in on",
    ":example": "object such+as like; gerund like; clause ,+for+example",
    ":consist-of": "object of; attribute _",
    ":part": "object with",
    ":subevent-of": "object in at during; clause when; gerund while",
    ":subevent": "object in with; gerund _",
    ":compared-to": "object than as; clause than as",
    ":poss": "object of",
    ":of": "object of among",
    ":age": "object aged at; adverb _",
    ":name": "object named",
    ":range": "object in",
    ":degree": "adverb _; object _",
    ":quant": "adverb _; object _",
    ":ord": "adverb _",
    ":mod": "adverb _; object _ in as; adjective _; main _",
    ":domain": "infinitive _; clause that _; gerund _; object as",
    ":wh": "object _",
    ":predicate": "object _; adjective _; adverb _; clause that; infinitive _; gerund _",
}
_OTHER = "object with _; adverb _; clause that; infinitive _; adjective _"
_ARGUMENT = "; clause _ that; infinitive _; gerund _; adjective _; adverb _"
_FUNCTIONS = {
    "GOL": "to for into",
    "LOC": "in on at",
    "DIR": "from to",
    "SRC": "from of",
    "PRD": "as _ to",
    "MNR": "with in by",
    "COM": "with to",
    "EXT": "by _",
    "PRP": "for to",
    "PPT": "_ with of to",
}
_DECAY = 0.45  # from one marker to the next
_DEFAULT_WEIGHT = 1.5  # these tables count as this many examples


def ways_of(lexicon: Lexicon, concept: str, category: str, role: str) -> dict[Way, float]:
    """Return the log-probability of each way to voice a role after its head."""
    counts: Counter[Way] = Counter()
    for name, count in lexicon.ways(concept, category, role).items():
        form, *marker = name.split()
        # Only an argument may be a clause without a marker. Any other is the parser's mistake.
        if form not in ("subject", "passive") and (name != Form.CLAUSE or role.startswith(":ARG")):
            counts[Form(form), tuple(marker)] += count
    defaults = _parse(_defaults(lexicon, concept, category, role))
    shares = {way: _DEFAULT_WEIGHT * share for way, share in defaults.items()}
    for way, count in counts.items():
        shares[way] = shares.get(way, 0) + count
    for (form, words), share in list(shares.items()):
        if form is Form.OBJECT and words and words != ("to",):
            shares.setdefault((Form.GERUND, words), share / 4)
    best = max(shares.values())
    return {way: math.log(share / best) for way, share in shares.items()}


def _defaults(lexicon: Lexicon, concept: str, category: str, role: str) -> str:
    if role.startswith((":prep-", ":conj-")):
        marker = role[6:].replace("-", "+")
        return f"object {marker}; clause {marker}; adverb {marker}; adjective {marker}"
    if not role.startswith(":ARG"):
        return _ADJUNCTS.get(role, _OTHER)
    if role == ":ARG0":
        return "object by of with; gerund by; clause that"
    markers = _FUNCTIONS.get(lexicon.roles(concept).get(role, ""), "to with _ for")
    if role == ":ARG1":
        markers = "_ about to"
    if category == NOUN:
        return f"object of {markers.replace('_', 'for')}; clause that; infinitive _; adverb _"
    if category == ADJECTIVE:
        markers = markers.replace("_", "of with")
    return f"object {markers}{_ARGUMENT}"


@cache
def _parse(table: str) -> dict[Way, float]:
    ways: dict[Way, float] = {}
    for place, entry in enumerate(table.split("; ")):
        form, *markers = entry.split()
        for rank, marker in enumerate(markers):
            words = () if marker == "_" else tuple(marker.split("+"))
            ways.setdefault((Form(form), words), _DECAY**rank * (0.5 if place else 1))
    return ways
