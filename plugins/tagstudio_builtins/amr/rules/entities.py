"""Units of several words: idioms, dates, numbers and names."""

import re
from collections.abc import Sequence

from tagstudio.plugin.graphs import cardinal, month, ordinal
from tagstudio_builtins.amr.rules import english
from tagstudio_builtins.amr.rules.building import Builder, Meaning
from tagstudio_builtins.amr.sketch import NAMED
from tagstudio_builtins.amr.words import Word

_ISO_DATE = re.compile(r"(\d{4})-(0\d|1[0-2])-([0-3]\d)", re.ASCII)
_CLOCK = re.compile(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?", re.ASCII)
_YEAR = re.compile(r"1\d{3}|20\d\d", re.ASCII)
_AFTERNOON = ("pm", "p.m.", "p.m")
_OF_THE_CLOCK = ("am", "a.m.", "a.m", "o'clock", *_AFTERNOON)
_TITLES = ("mr", "mrs", "ms", "dr", "miss", "sir")


def find_entities(builder: Builder) -> None:
    words, start = builder.words, 0
    while start < len(words):
        ahead = words[start : start + 24]
        for find in (_idiom, _clock, _date, _name, _number):
            if ahead[0] in builder.spent:
                break
            if found := find(builder, ahead):
                node, length = found
                head = min(ahead[:length], key=lambda word: sum(1 for _ in word.ancestry()))
                builder.entities[head] = Meaning.of(node)
                builder.spent |= set(ahead[:length]) - {head}
                start += length - 1
                break
        start += 1


def _idiom(builder: Builder, words: Sequence[Word]) -> tuple[int, int] | None:
    for length in (3, 2, 1):
        span = words[:length]
        concept = english.IDIOMS.get(" ".join(word.lower for word in span))
        is_phrase = sum(word.head not in span for word in span) == 1 and (
            span[-1].lower != "than" or span[-1].head in span
        )
        if concept and is_phrase and not (concept == "sort" and span[0].upos == "NOUN"):
            return builder.add(max(span, key=lambda w: len(w.form)), concept, "idiom"), len(span)
    return None


def _clock(builder: Builder, words: Sequence[Word]) -> tuple[int, int] | None:
    found, after = _CLOCK.fullmatch(words[0].form), words[1].lower if words[1:] else ""
    marked = after in _OF_THE_CLOCK
    hour = int(found[1]) if found else cardinal(words[0].form)
    if not (isinstance(hour, int) and 0 <= hour <= 23 and (marked or ":" in words[0].form)):
        return None
    if marked and after != "o'clock":
        hour = hour % 12 + 12 * (after in _AFTERNOON)
    time = builder.add(words[0], f'="{hour}:{(found and found[2]) or "00"}"', "date")
    follows_date = time and builder.label(time - 1) == "date-entity"
    if follows_date and words[0].place - builder.nodes[time - 2].place <= 2:
        builder.join(time - 1, ":time", time, "date")
        builder.spent |= set(words[: 1 + marked])
        return None
    builder.join(date := builder.add(words[0], "date-entity", "date"), ":time", time, "date")
    return date, 1 + marked


def _date(builder: Builder, words: Sequence[Word]) -> tuple[int, int] | None:
    parts: dict[str, tuple[Word, str]] = {}
    first, length = words[0], 1
    if found := _ISO_DATE.fullmatch(first.form):
        numbers = zip((":year", ":month", ":day"), found.groups(), strict=True)
        parts = {role: (first, f"={int(number)}") for role, number in numbers}
    elif first.lower not in (",", "of", "the"):
        for count, word in enumerate(words[:7], 1):
            if (part := _date_part(word)) and part[0] not in parts:
                parts[part[0]], length = (word, part[1]), count
            elif word.lower not in (",", "of", "the"):
                break
    if ":month" not in parts:
        part = _date_part(first)
        counts = first.relation == "nummod" and first.head and first.head.place > first.place
        is_year = part and part[0] == ":year" and not counts and first.relation != "obj"
        if not part or not (is_year or part[0] in (":weekday", ":decade")):
            return None
        parts, length = {part[0]: (first, part[1])}, 1
    nodes = {role: builder.add(word, label, "date") for role, (word, label) in parts.items()}
    date = builder.add(parts.get(":month", (first,))[0], "date-entity", "date")
    for role, node in nodes.items():
        builder.join(date, role, node, "date")
    return date, length


def _date_part(word: Word) -> tuple[str, str] | None:
    if word.upos == "PROPN" and month(word.form):
        return ":month", f"={month(word.form)}"
    if english.CALENDAR.get(word.lemma) == ":weekday":
        return ":weekday", word.lemma
    if _YEAR.fullmatch(word.form):
        return ":year", "=" + word.form
    if word.form.endswith("0s") and _YEAR.fullmatch(word.form[:-1]):
        return ":decade", "=" + word.form[:-1]
    day = ordinal(word.form) or (word.form.isdecimal() and cardinal(word.form))
    return (":day", f"={day}") if day and day <= 31 else None


def _number(builder: Builder, words: Sequence[Word]) -> tuple[int, int] | None:
    """Read `3.5 million` or `two hundred and twenty - one`."""
    if words[0].tag != "CD" or cardinal(words[0].form) is None:
        return None
    total: float = 0  # these stay whole numbers if they can, since a float would lose digits
    group, last, length = total, total, 0
    for count, word in enumerate(words, 1):
        value = cardinal(word.form)
        if value is None:
            if word.lower == "-" or (word.lower in ("and", ",") and last >= 100):
                continue
            break
        spelled = not word.form[-1].isdigit()
        if length and spelled and value >= 1000:
            total, group = total + (group or 1) * value, 0
        elif length and spelled and value in (12, 100) and 0 < group < 100 and last < 20:
            group *= value
        elif not length or (spelled and (last >= 100 or value < 10 < 20 <= last)):
            group += value
        else:
            break
        last, length = value if spelled else 0, count
    number = round(total + group, 9)
    text = str(int(number)) if number == int(number) else str(number)
    return builder.add(words[0], "=" + text, "number"), length


def _name(builder: Builder, words: Sequence[Word]) -> tuple[int, int] | None:
    first = words[0]
    if first.lower in english.DEMONYMS and not (words[1:] and words[1].upos == "PROPN"):
        if first.upos == "ADJ" and first.relation == "amod":
            name = [(english.DEMONYMS[first.lower], first.place)]
            return builder.add(first, "country" + NAMED, "demonym", name), 1
        return builder.add(first, "language" + NAMED, "name", [(first.form, first.place)]), 1
    if not _in_name(first) or first.lemma in english.OFFICERS:
        return None
    length = 1
    for count, word in enumerate(words[1:], 2):
        numbers = word.tag == "CD" and word.head in words[:length] and count == length + 1
        if (_in_name(word) or numbers) and _linked(word, words[:length]):
            length = count
        elif (
            word.lower not in ("-", "&", "of")
            or count > length + 1
            or (word.lower == "of" and words[length - 1].lower not in english.ENTITY_TYPES)
        ):
            break
    span = words[:length]
    name = [(word.form, word.place) for word in span if word.form != "-"]
    kind, why = _entity_type(span)
    if noun := _classifier(span):
        kind, why = noun.lemma, "classified name"
    return builder.add(first, kind + NAMED, why, name), length


def _in_name(word: Word) -> bool:
    starts = word.relation in ("amod", "compound") and word.head and word.head.upos == "PROPN"
    return word.upos == "PROPN" or bool(starts and word.place and word.form[0].isupper())


def _linked(word: Word, span: Sequence[Word]) -> bool:
    inside = ("compound", "flat", "amod", "nmod", "nummod", "conj")
    if word.head in span:
        return word.relation in inside
    return any(other.head in (word, word.head) and other.relation in inside for other in span)


def _classifier(span: Sequence[Word]) -> Word | None:
    """Find the noun in "the planet Vulcan" or "the city of Lyon"."""
    for word in span:
        noun = word.head
        if noun and noun not in span and noun.upos == "NOUN" and noun.lemma.isalpha():
            apposed = word.relation in ("appos", "flat") and noun.place == span[0].place - 1
            if apposed or (
                word.marker == "of" and noun.lemma in ("city", "town", "state", "island")
            ):
                return None if noun.lemma in english.RELATIVES | english.OFFICERS else noun
    return None


def _entity_type(span: Sequence[Word]) -> tuple[str, str]:
    for word in (span[-1], *span):
        if word.lower in english.ENTITY_TYPES:
            return english.ENTITY_TYPES[word.lower], "known name"
    if span[0].lower.rstrip(".") in _TITLES:
        return "person", "known name"
    if any(word.marker in ("in", "near") for word in span):
        return "city", "name"
    if len(span) == 1 and span[0].form.isupper():
        return "organization", "name"
    return "person", "name"
