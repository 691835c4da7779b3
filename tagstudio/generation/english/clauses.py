"""Clauses: active, passive and copular; statements, questions, commands and relative clauses."""

from collections.abc import Iterator

from tagstudio.generation.english.context import (
    TIMES,
    governor,
    is_question,
    mood,
    setting,
    shares_subject,
)
from tagstudio.generation.english.dependents import best_ways, dependent, silence, slot_for, voicing
from tagstudio.generation.english.fitness import UNFIT, fitness, is_controlled
from tagstudio.generation.english.forms import ADJECTIVE, FINITE, VERB, Form
from tagstudio.generation.english.lexicon import Lexicon, inflect
from tagstudio.generation.english.merging import is_bare
from tagstudio.generation.english.options import Layout, Option, Slot, Zone, choice, fixed
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.verbs import Shape, verb_forms, verb_group
from tagstudio.generation.english.voices import Voice, adjective_options, voices
from tagstudio.generation.english.words import ANY_NUMBER, PEOPLE, QUESTION_WORDS, SAYING, SINGULAR

_ANSWERING = ("reply-01", "answer-01", "respond-01", "retort-01")


def clause_layouts(lexicon: Lexicon, unit: Unit, form: Form) -> list[Layout]:
    clauses = (_Clause(lexicon, unit, form, voice) for voice in voices(lexicon, unit, form))
    return [layout for clause in clauses for layout in (clause.layout(), *clause.quotations())]


def _takes_clitic(subject: Unit) -> bool:
    light = subject.kind in (Kind.PRONOUN, Kind.MENTION, Kind.UNKNOWN) or subject.concept == "that"
    return light and not subject.children


class _Clause:
    def __init__(self, lexicon: Lexicon, unit: Unit, form: Form, voice: Voice) -> None:
        self.lexicon, self.unit, self.voice = lexicon, unit, voice
        self.category = ADJECTIVE if voice.name == "adjective" else VERB
        self.others = [child for child in unit.children if child is not voice.subject]
        self.asked = next((child for child in self.others if child.asks), None)
        subject = voice.subject
        addressed = not subject or (subject.concept in ("you", "we") and is_bare(subject))
        self.commands = (
            form is Form.MAIN and mood(unit) == "imperative" and addressed and not unit.modal
        )
        self.form = Form.BARE if self.commands else form
        asks = (self.asked or mood(unit) == "interrogative") and not (subject and subject.asks)
        self.inverted = bool(self.form is Form.MAIN and asks)

    def layout(self) -> Layout:
        unit, voice = self.unit, self.voice
        name = f"{voice.name} {voice.subject.role if voice.subject else voice.dummy}"
        unsaid = not voice.subject and self.form in FINITE and voice.dummy == "one"
        slots = [
            choice(name, voice.prior - 3 * unsaid, unit, self.form),
            *self._opener(),
            self._subject(),
        ]
        slots += self._verb_group()
        for child in self.others:
            slots += self._dependent(child)
        shares_number = self.form is Form.RELATIVE and voice.subject is unit.gap
        number = SINGULAR if self.form is Form.GERUND else ANY_NUMBER
        label = "SQ" if self.inverted else "SBAR" if self.form is Form.RELATIVE else "S"
        return Layout(
            label, slots, 0 if shares_number else number, has_verb_phrase=not self.inverted
        )

    def quotations(self) -> Iterator[Layout]:
        """Direct speech, after its verb or before it: `" Go , " said the king`."""
        unit, speaker = self.unit, self.voice.subject
        speech = unit.child(":ARG2" if unit.concept in _ANSWERING else ":ARG1")
        if unit.concept not in SAYING or self.form is not Form.MAIN or self.inverted:
            return
        if not (
            speech and speech.is_overt and speaker and speaker.role == ":ARG0"
        ) or speech.kind in (Kind.UNKNOWN, Kind.PRONOUN):
            return
        direct = any(
            part.mood or part.asks or part.concept in ("i", "you") for part in speech.walk()
        )
        prior = 2.0 if direct else 0.0
        marks = (
            {",": 0.0, "!": -1.0, "?": -5.0} if not is_question(speech) else {"?": 0.0, ",": -4.0}
        )
        before = [
            voicing(speech, Form.MAIN, Zone.FRONT, more + opened, quote, (mark, '"'))
            for mark, more in marks.items()
            for quote, opened in ((('"',), 0), ((), -5))
        ]
        after = [voicing(speech, Form.MAIN, Zone.CLOSE, 0, (mark, '"'), ('"',)) for mark in ":,"]
        rest = [
            slot for child in self.others if child is not speech for slot in self._dependent(child)
        ]
        verb = self._verb_group()
        follows = voicing(
            speaker,
            Form.SUBJECT,
            Zone.CLITIC,
            -3 * (speaker.size < 2 and speaker.kind is not Kind.CONCEPT),
        )
        subject = self._subject()
        either = subject._replace(options=[*subject.options, follows._replace(agrees=True)])
        for name, more, options, who in (
            ("quoted", 0, before, either),
            ("quoting", -1, after, subject),
        ):
            quote = slot_for(unit, VERB, speech, options)
            yield Layout(
                "S", [choice(name, prior + more, unit, self.form), quote, who, *verb, *rest]
            )

    def _opener(self) -> Iterator[Slot]:
        unit, gap = self.unit, self.unit.gap
        if self.form is Form.RELATIVE and gap:
            if word := QUESTION_WORDS.get(gap.role):
                words = {word: 0.0, "": -1.0}
            else:
                personal = gap.concept in PEOPLE
                words = {
                    "who": 3.0 * personal - 3,
                    "that": -1.0 * personal,
                    "which": -0.7 - 3 * personal,
                }
                words |= {"": 0.0} if gap is not self.voice.subject else {}
            options = [
                Option(Zone.OPENER, p, (f"relative {w}",), tuple(w.split()))
                for w, p in words.items()
            ]
            yield Slot(options, ("", gap.concept, gap.role))
        elif self.form is Form.CLAUSE and unit.mood == "interrogative" and not self.asked:
            yield Slot(
                [Option(Zone.OPENER, 0, (word,), (word,)) for word in ("if", "whether")], ("",)
            )
        elif self.commands and self.voice.subject and self.voice.subject.concept == "we":
            yield fixed(Zone.FRONT, "let", "us", source=self.voice.subject.source)

    def _subject(self) -> Slot:
        unit, subject, form = self.unit, self.voice.subject, self.form
        if self.commands or (subject and subject.kind is Kind.GAP):
            return Slot([Option(Zone.SUBJECT, 0)])
        if subject is None:
            words = (self.voice.dummy,) * (form in FINITE)
            options = [Option(Zone.SUBJECT, 0, ("dummy",), words, number=SINGULAR)]
            if form is Form.MAIN and not self.inverted:
                options.append(Option(Zone.SUBJECT, -2, ("no subject",), number=SINGULAR))
            return Slot(options, (self.voice.name, unit.concept))
        if form in FINITE:
            forms = (Form.SUBJECT, Form.GERUND, Form.ADJECTIVE)
            priors = {each: fitness(self.lexicon, subject, each) for each in forms}
            fitting = {each: p for each, p in priors.items() if p > max(priors.values()) - 2}
            options = [
                voicing(subject, f, Zone.SUBJECT, p)._replace(agrees=True)
                for f, p in fitting.items()
                if p > UNFIT
            ]
            options = options or [
                voicing(subject, Form.SUBJECT, Zone.SUBJECT)._replace(agrees=True)
            ]
            if not subject.is_overt and not self.inverted and shares_subject(unit, subject):
                options.append(
                    silence(subject, 0.5)._replace(child=(subject, Form.PARTICIPLE), agrees=True)
                )
        elif is_controlled(unit, subject):
            options = [silence(subject, 0)]
        else:
            options = [voicing(subject, Form.OBJECT, Zone.SUBJECT)]
            if form is Form.INFINITIVE:
                options.append(voicing(subject, Form.OBJECT, Zone.SUBJECT, -1, ("for",)))
            if not subject.is_overt:
                options.append(silence(subject, -1))
        return slot_for(unit, f"subject of {form}", subject, options)

    def _verb_group(self) -> list[Slot]:
        unit, voice = self.unit, self.voice
        is_be = voice.name == "active" and voice.readings[0].words == ("be",)
        shape = Shape(
            self.form, unit.modal, unit.negated, self.inverted, voice.name != "active" or is_be
        )
        operators, links, tags = verb_group(shape)
        subject = voice.subject
        if subject and not _takes_clitic(subject):
            operators = [each for each in operators if not "".join(each.words).startswith("'")]
        time = unit.child(":time")
        cues = [part.concept for part in time.walk()][:3] if time and time.size < 5 else []
        if tense := next((TIMES[cue] for cue in cues if cue in TIMES), None):
            operators = [o._replace(prior=o.prior + 3.5 * (o.keys[0] == tense)) for o in operators]
        contexts = (
            "tense",
            f"{self.form} {shape.copular} {self.inverted}",
            f"tense of {unit.concept}",
            f"tense with {voice.subject.concept if voice.subject else ''}",
            f"tense under {governor(unit)}",
            f"tense at {' '.join(cues[:1])} {bool(unit.child(':condition'))}",
            f"tense in {setting(unit)}",
        )
        slots = [Slot(operators, contexts), Slot(links)]
        if voice.name == "adjective":
            heads = adjective_options(unit, voice.readings)
        elif voice.name == "copula" or is_be:
            return slots
        else:
            best = voice.readings[0].words[1:]
            readings = [reading for reading in voice.readings if reading.words[1:] == best]
            if voice.name == "active":
                heads = list(verb_forms(readings, tags))
            else:
                heads = [
                    Option(Zone.HEAD, p, (), (inflect(words[0], "VBN"),)) for words, p in readings
                ]
            slots += [fixed(Zone.PARTICLE, *best)] if best else []
            slots += [fixed(Zone.NEAR, unit.degree)] if unit.degree else []
        return [*slots, Slot(heads, (unit.concept,), unit.source)]

    def _dependent(self, child: Unit) -> Iterator[Slot]:
        unit, lexicon = self.unit, self.lexicon
        argument = child.role.startswith(":ARG") or child.role not in QUESTION_WORDS
        if child is self.asked or (child.kind is Kind.GAP and self.form is not Form.PARTICIPLE):
            if child is self.asked:
                forms = (Form.OBJECT, Form.ADJECTIVE, Form.ADVERB)
                form = max(forms, key=lambda each: fitness(lexicon, child, each))
                yield slot_for(unit, "question", child, [voicing(child, form, Zone.QUESTION)])
            if child.role not in (":ARG4", ":predicate") and (
                argument or (child.is_overt and child.kind is not Kind.UNKNOWN)
            ):
                ways = best_ways(lexicon, unit, self.category, child).items()
                stranded = [
                    Option(
                        Zone.OBLIQUE, prior, (f"{child.role} stranded {' '.join(marker)}",), marker
                    )
                    for (form, marker), prior in ways
                    if form is Form.OBJECT
                ]
                yield slot_for(unit, self.category, child, stranded or [silence(child, 0)])
        else:
            slot = dependent(lexicon, unit, self.category, child)
            if child.role == ":predicate":
                slot = slot._replace(
                    options=[
                        o._replace(zone=min(o.zone, Zone.OBJECT), agrees=True) for o in slot.options
                    ]
                )
            yield slot
