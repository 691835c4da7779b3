"""The options for a head's dependent: its form, its marker and its place."""

from collections.abc import Iterable, Iterator

from tagstudio.generation.english.fitness import UNFIT, fitness, subject_of
from tagstudio.generation.english.forms import ADJECTIVE, FINITE, NOUN, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.markers import Way, ways_of
from tagstudio.generation.english.options import Option, Slot, Zone
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import (
    DEGREES,
    FRONTAL,
    INTERJECTIONS,
    MEDIAL,
    Words,
    lemma_of,
)
from tagstudio.model.graph import is_inverse

_MOST_WAYS = 7
_WORST_WAY = -4.5
_FRONTED = {":condition": 0.3, ":concession": -0.5, ":time": -1.2, ":location": -3.0}
_FRONTED |= {":purpose": -2.5, ":cause": -2.5, ":manner": -2.5, ":contrast": 0.0, ":mod": -1.5}
_CLAUSES = (*FINITE, Form.INFINITIVE, Form.BARE, Form.GERUND)

Place = tuple[Zone, float, Words]  # with a prior, and the punctuation after it


def voicing(
    child: Unit, form: Form, zone: Zone, prior: float = 0, marker: Words = (), after: Words = ()
) -> Option:
    keys = (f"{child.role} {form} {' '.join(marker)}", f"{child.role} {zone.name} {''.join(after)}")
    marked = any(word.isalpha() for word in marker)
    label = ("SBAR" if form in _CLAUSES and form is not Form.GERUND else "PP") if marked else ""
    return Option(zone, prior, keys, marker, (child, form), after, label)


def slot_for(head: Unit, category: str, child: Unit, options: Iterable[Option]) -> Slot:
    size = min(child.size, 6).bit_length()
    contexts = (
        category,
        f"{category} {head.concept}",
        f"{category} with {child.concept}",
        f"{category} with {child.kind} {size}",
    )
    return Slot(list(options), contexts)


def silence(child: Unit, prior: float) -> Option:
    return Option(Zone.HEAD, prior, (f"{child.role} silent", *["unsaid"] * (prior < 0)))


def best_ways(lexicon: Lexicon, head: Unit, category: str, child: Unit) -> dict[Way, float]:
    """The likeliest ways to voice a child after its head. There is always one."""
    ways = _inverse_ways(category, child) if child.gap else None
    ways = ways or ways_of(lexicon, head.concept, category, child.role)
    fits = {form: fitness(lexicon, child, form) for form in {form for form, _ in ways}}
    priors = {
        way: prior + fits[way[0]] - 20 * (fits[way[0]] <= UNFIT) for way, prior in ways.items()
    }
    ranked = sorted(priors, key=priors.__getitem__, reverse=True)[:_MOST_WAYS]
    best = priors[ranked[0]]
    return {way: priors[way] - best for way in ranked if priors[way] - best > _WORST_WAY}


def _inverse_ways(category: str, child: Unit) -> dict[Way, float]:
    reduces = child.gap is subject_of(child) or child.role == ":ARG1-of"
    if category != NOUN:
        ways = {(Form.ADVERB, ()): 0.0, (Form.RELATIVE, (",",)): -2.0}
        return ways | ({(Form.PARTICIPLE, (",",)): -2.0} if reduces else {})
    ways = {(Form.RELATIVE, ()): 0.0, (Form.RELATIVE, (",",)): -2.0}
    subject = child.child(":ARG0")
    if not (subject and subject.is_overt):
        ways[Form.INFINITIVE, ()] = -2.5
    return ways | (
        {(Form.PARTICIPLE, ()): -0.3 - 2 * bool(subject and subject is not child.gap)}
        if reduces
        else {}
    )


def dependent(
    lexicon: Lexicon, head: Unit, category: str, child: Unit, clause: bool = True
) -> Slot:
    """The slot of a dependent of a verb, an adjective or an adverb."""
    options = list(_special(child))
    if not options:
        for (form, marker), prior in best_ways(lexicon, head, category, child).items():
            for zone, more, after in _places(
                lexicon, head, category, child, (form, marker), clause
            ):
                options.append(voicing(child, form, zone, prior + more, marker, after))
        if not child.is_overt:
            described = not clause and child is subject_of(head)
            options.append(silence(child, 4 if described else -3.5 if category == VERB else -1))
    return slot_for(head, category, child, options)


def is_aside(child: Unit) -> bool:
    """Whether a child stands outside its head's phrase, or is not voiced at all."""
    return any(True for _ in _special(child))


def _special(child: Unit) -> Iterator[Option]:
    if child.kind is Kind.GAP or (child.kind is Kind.MENTION and is_inverse(child.role)):
        yield silence(child, 0)
    elif child.role in (":opener", ":li"):
        yield voicing(child, Form.ADVERB, Zone.OPENER)
        yield voicing(child, Form.ADVERB, Zone.OPENER, -2, after=(",",))
    elif child.role == ":after":
        yield voicing(child, Form.ADVERB, Zone.NEAR)
    elif child.role == ":tag":
        yield voicing(child, Form.ADVERB, Zone.CLOSE, marker=(",",))
    elif child.role in (":polite", ":vocative") or (
        child.role == ":mod"
        and (lemma_of(child.concept) in INTERJECTIONS or child.mood == "expressive")
        and not child.children
    ):
        form = Form.OBJECT if child.role == ":vocative" else Form.ADVERB
        polite = child.role == ":polite"
        yield voicing(child, form, Zone.OPENER, -polite, after=(",",))
        yield voicing(child, form, Zone.OPENER, polite - 1.5)
        yield voicing(child, form, Zone.CLOSE, -2.5, marker=(",",))


def _places(
    lexicon: Lexicon, head: Unit, category: str, child: Unit, way: Way, clause: bool
) -> list[Place]:
    form, marker = way
    word, role = lemma_of(child.concept), child.role
    if (role.startswith(":ARG") and not child.gap) or role in (":wh", ":predicate"):
        return _argument_places(lexicon, head, child, way)
    if form is Form.ADVERB and not marker and child.kind is not Kind.PREPOSITION and child.size < 4:
        if category != VERB and (role in (":degree", ":quant") or word in DEGREES or not clause):
            late = word in ("enough", "at-all") or role in (":time", ":location", ":direction")
            return [(Zone.DEGREE, -4 * late, ()), (Zone.NEAR, -4 * (not late), ())]
        return _adverb_places(word, role, category)
    last = Zone.LATE if form in _CLAUSES or form is Form.PARTICIPLE else Zone.ADJUNCT
    if role in (":direction", ":destination", ":source", ":topic", ":accompanier", ":instrument"):
        last = min(last, Zone.OBLIQUE) if form not in _CLAUSES else last
    places: list[Place] = [(last, 0, ())]
    if last is Zone.ADJUNCT and any(
        other.size > 2 for other in head.children if other is not child
    ):
        places += [(Zone.LATE, -0.5, ()), (Zone.NEAR, -2, ())]
    if clause and role in _FRONTED and marker[:1] != (",",):
        places += [(Zone.FRONT, _FRONTED[role] - 0.5 * (form not in _CLAUSES), (",",))]
        places += [(Zone.FRONT, _FRONTED[role] - 1.5 * (form in _CLAUSES), ())]
    if category == ADJECTIVE and role in (":degree", ":quant", ":mod") and not marker:
        places.append((Zone.DEGREE, 0.5, ()))
    return places


def _argument_places(lexicon: Lexicon, head: Unit, child: Unit, way: Way) -> list[Place]:
    form, marker = way
    if form in _CLAUSES:
        return [(Zone.COMPLEMENT, 0, ())]
    if marker or form is not Form.OBJECT:
        return [(Zone.OBLIQUE, 0, ())]
    receives = lexicon.roles(head.concept).get(child.role) in ("GOL", "DIR")
    if child.size < 2 and child.kind in (Kind.PRONOUN, Kind.MENTION) and child.role == ":ARG1":
        return [(Zone.CLITIC if not head.child(":ARG2") else Zone.OBJECT, 0, ())]
    if child.role != ":ARG1" and head.child(":ARG1"):  # give *Ann* it, but call it *Ann*
        return [(Zone.CLITIC if receives else Zone.NEAR, -0.5 * (child.kind is Kind.CONCEPT), ())]
    return [(Zone.OBJECT, 0, ()), *([(Zone.COMPLEMENT, -1.5, ())] if child.size > 3 else [])]


def _adverb_places(word: str, role: str, category: str) -> list[Place]:
    if word in FRONTAL and role != ":degree":
        priors = (0.0, -1.5, -3.0, -2.0, -4.0, -2.0)
    elif word in MEDIAL:
        priors = (-3.0, -3.5, -1.5, 0.0, -4.0, -3.0)
    elif role in (":direction", ":location", ":destination"):
        priors = (-4.0, -5.0, -6.0, -6.0, 0.0, -1.0)
    else:
        priors = (-2.5, -3.0, -3.5, -1.5 - (role == ":time") + (category != VERB), -0.5, 0.0)
    zones = (Zone.FRONT, Zone.FRONT, Zone.EARLY, Zone.MEDIAL, Zone.NEAR, Zone.LATE)
    places: list[Place] = [
        (zone, prior, (",",) if rank == 1 else ())
        for rank, (zone, prior) in enumerate(zip(zones, priors, strict=True))
    ]
    return [place for place in places if place[1] > -4.5]
