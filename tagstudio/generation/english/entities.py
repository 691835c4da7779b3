"""Fusing the subgraphs that stand for one noun: names, dates, amounts, kin and agents."""

from dataclasses import replace

from tagstudio.generation.english.forms import NOUN
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.merging import become, literal, rename
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import is_frame, month_word, ordinal_word

_AMOUNTS = {"temporal-quantity": "time", "monetary-quantity": "money"}
_DATE_HEADS = (":dayperiod", ":season", ":weekday")


def fuse_name(unit: Unit) -> None:
    if unit.concept == "name":
        parts = [c for c in unit.children if c.role.startswith(":op") and c.kind is Kind.LITERAL]
        if words := tuple(word for part in parts for word in part.words):
            unit.kind, unit.words = Kind.NAME, words
            unit.children = [child for child in unit.children if child not in parts]
    elif (name := unit.child(":name")) and name.kind is Kind.NAME:
        if name.children or name.negated or is_frame(unit.concept):
            return
        unit.kind, unit.words, unit.source = Kind.NAME, name.words, name.source
        unit.children.remove(name)


def fuse_entity(unit: Unit) -> None:
    value = unit.child(":value")
    if unit.kind is Kind.NAME:
        return
    if unit.concept.endswith("-quantity") and (measure := unit.child(":unit", ":scale", ":quant")):
        if measure.role == ":quant" and measure.kind is Kind.CONCEPT and unit.concept in _AMOUNTS:
            unit.concept = _AMOUNTS[unit.concept]
        else:
            become(unit, measure)
    elif unit.concept.endswith("-quantity"):
        unit.concept = _AMOUNTS.get(unit.concept, unit.concept.removesuffix("-quantity"))
    elif unit.concept.endswith("-entity") and value and value.words:
        endings = ("percent",) if unit.concept == "percentage-entity" else ()
        if unit.concept == "ordinal-entity":
            value.words = (ordinal_word(value.words[0]), *value.words[1:])
        value.words += endings
        value.concept = " ".join(value.words)
        become(unit, value)
    elif unit.concept == "rate-entity-91" and (period := unit.child(":ARG3", ":ARG2", ":ARG4")):
        if amount := unit.child(":ARG1"):
            period.role = ":prep-per"
            become(unit, amount)
        elif become(unit, period):
            unit.children.append(literal("every", ":mod"))
    elif unit.concept == "date-entity":
        _date(unit)


def _date(unit: Unit) -> None:
    parts = [
        part
        for role in (":month", ":day", ":year", ":decade", ":time")
        if (part := unit.child(role)) and part.kind is Kind.LITERAL and part.words
    ]
    for part in parts:
        if part.role == ":month":
            part.words = (month_word(part.words[0]), *part.words[1:])
    if weekday := unit.child(":weekday"):
        weekday.concept = weekday.concept.title()
    if parts:
        unit.kind, unit.source = Kind.NAME, parts[0].source
        unit.words = tuple(word for part in parts for word in part.words)
        unit.children = [child for child in unit.children if child not in parts]
    elif head := unit.child(*_DATE_HEADS) or next(filter(_is_concept, unit.children), None):
        become(unit, head)
    rename(unit, dict.fromkeys((*_DATE_HEADS, ":year"), ":mod"))
    for day in unit.children:
        if (unit.concept, day.concept) == ("night", "yesterday"):
            day.concept = "last"
        elif day.concept == "today" and unit.concept in ("morning", "afternoon", "evening"):
            day.concept = "this"


def _is_concept(unit: Unit) -> bool:
    return unit.kind is Kind.CONCEPT and not unit.gap


def fuse_relation(unit: Unit) -> None:
    """Turn the frames of kinship and office into nouns with possessors."""
    if unit.concept in ("have-rel-role-91", "have-org-role-91"):
        holder, title = unit.child(":ARG0"), unit.child(":ARG2")
        if title and title.is_overt:
            rename(unit, {":ARG0": ":domain", ":ARG1": ":poss", ":ARG3": ":topic"})
            gap = holder if holder and holder.kind is Kind.GAP else None
            if not (gap and unit.negated) and become(unit, title, gap) and gap:
                unit.role = ":title"
        else:
            unit.concept = "relate-01" if "rel" in unit.concept else "belong-01"
    elif unit.concept == "person" and unit.kind is Kind.CONCEPT and (title := unit.child(":title")):
        become(unit, title)
    elif unit.concept == "have-03" and (owner := unit.child(":ARG0")):
        for owned in (child for child in unit.children if child.role == ":ARG1"):
            echo = owned.child(":poss")  # "I have a sister", not "my sister"
            if echo and echo.kind is Kind.MENTION and echo.variables & owner.variables:
                owned.children.remove(echo)
    liked = unit.child(":ARG1-of")
    if liked and liked.concept == "favor-01" and (fan := liked.child(":ARG0")):
        liked.concept, liked.role, fan.role = "favorite", ":mod", ":poss"
        liked.children = [c for c in liked.children if c is not fan and c.kind is not Kind.GAP]
        unit.children.append(fan)


def fuse_result(unit: Unit, lexicon: Lexicon) -> None:
    """A thing that is chosen is a choice. Unmodified, it may also be "what is chosen"."""
    event = unit.child(":ARG1-of", ":ARG2-of")
    if unit.concept == "thing" and event and len(unit.children) > 1 and not event.modal:
        nouns = lexicon.readings(event.concept, NOUN)
        if lexicon.leaning(event.concept, NOUN) > 0.3 and become(unit, event):
            unit.concept = "-".join(nouns[0].words)
            unit.children = [child for child in unit.children if child is not event.gap]


def fuse_agent(unit: Unit, lexicon: Lexicon) -> None:
    deed = unit.child(":ARG0-of")
    if unit.concept == "person" and unit.kind is Kind.CONCEPT and deed and is_frame(deed.concept):
        others = [child for child in deed.children if child is not deed.gap]
        plain = all(
            c.role in (":ARG1", ":ARG2")
            and c.kind in (Kind.CONCEPT, Kind.NAME)
            and not c.children
            and not is_frame(c.concept)
            for c in others
        )
        if (
            plain
            and not (deed.negated or deed.modal)
            and (noun := lexicon.agent_noun(deed.concept))
        ):
            unit.concept, unit.source = noun, deed.source
            unit.children.remove(deed)
            unit.children += [replace(other, role=":mod") for other in others]
