"""Verb groups: tense, aspect, modals, negation and do-support.

A group is an operator, which a question puts before the subject, then linking words, then a form
of the verb: "does n't | have to | go". Each pairing of link and form is one variant of a rule.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tagstudio.generation.english.forms import FINITE, Form
from tagstudio.generation.english.lexicon import Reading, inflect
from tagstudio.generation.english.options import Option, Zone
from tagstudio.generation.english.words import ANY_NUMBER, HEARER, PLURAL, SINGULAR, SPEAKER, Words

_OTHERS = ANY_NUMBER - SINGULAR
_NUMBERS = {"am": SPEAKER, "'m": SPEAKER, "are": HEARER | PLURAL, "'re": HEARER | PLURAL}
_NUMBERS |= {"is": SINGULAR, "'s": SINGULAR, "was": SPEAKER | SINGULAR, "were": HEARER | PLURAL}
_NUMBERS |= {"does": SINGULAR, "has": SINGULAR, "do": _OTHERS, "have": _OTHERS, "'ve": _OTHERS}
_BE = "am is are 'm 's 're"
_CLIPPED = {"will": "wo", "can": "ca"}


class Group(NamedTuple):
    name: str
    prior: float
    operators: str  # alternatives
    link: str
    tag: str  # of the verb; with "present" or "past" it is the operator itself


_PLAIN = (
    Group("present", 0, "", "", "present"),
    Group("past", 0, "", "", "past"),
    Group("present", 0, "do does", "", "VB"),
    Group("past", -0.3, "did", "", "VB"),
    Group("future", -2, "will 'll", "", "VB"),
    Group("future", -4, "shall", "", "VB"),
    Group("conditional", -3, "would", "", "VB"),
    Group("perfect", -2.5, "have has 've", "", "VBN"),
    Group("pluperfect", -3.5, "had", "", "VBN"),
    Group("progressive", -2, _BE, "", "VBG"),
    Group("past progressive", -3.5, "was were", "", "VBG"),
    Group("going", -5.5, _BE, "going to", "VB"),
)


def _modals(**priors: float) -> tuple[Group, ...]:
    return tuple(Group(word, prior, word, "", "VB") for word, prior in priors.items())


_HAVE_TO = (
    Group("have to", -1, "do does", "have to", "VB"),
    Group("had to", -2, "did", "have to", "VB"),
)
_MODALS = {
    "possible-01": _modals(can=0, could=-1, may=-2.5, might=-2.5),
    "not possible-01": _modals(can=0, could=-0.7),
    "obligate-01": _modals(must=0) + _HAVE_TO,
    "not obligate-01": _HAVE_TO,
    "recommend-01": _modals(should=0),
    "permit-01": _modals(may=0, can=-0.5),
    "infer-01": _modals(must=0),
    "not infer-01": _modals(need=0),
    "capable-01": _modals(can=0, could=-1),
    "likely-01": _modals(might=0, may=-1),
    "not likely-01": (Group("likely", 0, _BE, "likely to", "VB"),),
    "seem-01": (
        Group("present", 0, "do does", "seem to", "VB"),
        Group("past", 0, "did", "seem to", "VB"),
    ),
    "use-03": (Group("past", 0, "did", "use to", "VB"),),
}
_NONFINITE_LINKS = {
    "possible-01": "be able to",
    "capable-01": "be able to",
    "permit-01": "be allowed to",
}
_NONFINITE_LINKS |= {"likely-01": "be likely to", "seem-01": "seem to", "use-03": "use to"}
_NONFINITE_TAGS = {Form.INFINITIVE: "VB", Form.BARE: "VB", Form.GERUND: "VBG"}
_VARIANTS: dict[tuple[str, str], int] = {}


class Shape(NamedTuple):
    """What a verb group depends on."""

    form: Form
    modal: str
    negated: bool
    inverted: bool
    copular: bool  # its verb is "be", before a participle or another predicate


@cache
def verb_group(shape: Shape) -> tuple[list[Option], list[Option], dict[str, int]]:
    """Return the operators, the links, and the variants that take each form of the verb."""
    operators = []
    links: dict[str, int] = {}
    tags: dict[str, int] = {}
    for group, words, number, prior in _operators(shape):
        link, tag = _link(shape, group)
        variant = _VARIANTS.setdefault((link, tag), 1 << len(_VARIANTS))
        links[link] = links.get(link, 0) | variant
        tags[tag] = tags.get(tag, 0) | variant
        zone = Zone.INVERTED if shape.inverted else Zone.OPERATOR
        keys = (group.name, f"operator {' '.join(words)}")
        operators.append(Option(zone, prior, keys, words, number=number, variants=variant))
    linking = [Option(Zone.LINK, 0, (), tuple(k.split()), variants=v) for k, v in links.items()]
    return operators, linking, tags


def verb_forms(readings: list[Reading], tags: dict[str, int]) -> Iterator[Option]:
    """The options for a verb without its particle."""
    for (verb, *_), prior in readings:
        for tag, variants in tags.items():
            forms = {"present": {"VBP": _OTHERS, "VBZ": SINGULAR}, "past": {"VBD": ANY_NUMBER}}
            for exact, number in forms.get(tag, {tag: ANY_NUMBER}).items():
                words = (inflect(verb, exact),)
                yield Option(
                    Zone.HEAD, prior, (f"verb {verb}",), words, number=number, variants=variants
                )


def _link(shape: Shape, group: Group) -> tuple[str, str]:
    link, tag = group.link, group.tag
    if shape.copular and tag != "be":
        link, tag = f"{link} {inflect('be', tag)}".strip(), "be"
    return link, tag


def _operators(shape: Shape) -> Iterator[tuple[Group, Words, int, float]]:
    if shape.form not in FINITE:
        yield from _nonfinite(shape)
        return
    for group in _groups(shape):
        supported = shape.negated or shape.inverted
        if not (group.operators or supported):
            yield group, (), ANY_NUMBER, group.prior
        for operator in group.operators.split():
            number = _NUMBERS.get(operator, ANY_NUMBER)
            if operator in ("do", "does", "did") and not supported:
                if group.link:
                    tag = {"do": "VB", "does": "VBZ", "did": "VBD"}[operator]
                    verb = inflect(group.link.split()[0], tag)
                    yield group._replace(link="to"), (verb,), number, group.prior
            elif not (shape.inverted and operator[0] == "'"):
                for words, prior in _negate(operator, shape):
                    yield group, words, number, group.prior + prior - 1.5 * (operator[0] == "'")


def _groups(shape: Shape) -> tuple[Group, ...]:
    if shape.modal == "possible-01" and shape.negated:
        return _modals(may=0, might=0)
    if shape.modal == "obligate-01" and shape.negated:
        return _modals(must=0)
    if shape.modal:
        return _MODALS.get(shape.modal) or _MODALS[shape.modal.removeprefix("not ")]
    if not shape.copular:
        return _PLAIN
    simple = (Group("present", 0, _BE, "", "be"), Group("past", -0.7, "was were", "", "be"))
    others = (g for g in _PLAIN if g.name in ("future", "conditional", "perfect", "pluperfect"))
    return (*simple, *(group._replace(prior=group.prior - 1) for group in others))


def _negate(operator: str, shape: Shape) -> Iterator[tuple[Words, float]]:
    if not shape.negated:
        yield (operator,), 0
        return
    yield (operator, "not"), -3 * shape.inverted
    if operator[0] != "'" and operator not in ("am", "may", "might", "shall"):
        yield (_CLIPPED.get(operator, operator), "n't"), 0


def _nonfinite(shape: Shape) -> Iterator[tuple[Group, Words, int, float]]:
    words = ("not",) * shape.negated + ("to",) * (shape.form is Form.INFINITIVE)
    tag = _NONFINITE_TAGS.get(shape.form, "be" if shape.copular else "VBG")
    group = Group(shape.form, 0, "", "", tag)
    if shape.modal:
        verb, link = _NONFINITE_LINKS.get(shape.modal.removeprefix("not "), "have to").split(" ", 1)
        words += () if tag == verb == "be" else (inflect(verb, "VBG" if tag == "be" else tag),)
        if shape.negated and not shape.modal.startswith("not "):  # to be able *not* to go
            words, link = words[1:], link.removesuffix("to") + "not to"
        group = Group(shape.form, 0, "", link, "VB")
    elif shape.form is Form.BARE and shape.negated:
        yield group, ("do", "n't"), ANY_NUMBER, 0
        words = ("do", "not")
    yield group, words, ANY_NUMBER, 0
