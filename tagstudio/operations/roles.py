"""Annotating semantic roles: what an edit adds by itself, and what a worker's process is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import cast

from tagstudio.amr.frames import Frame, Frames
from tagstudio.amr.spelling import forms_of
from tagstudio.model import role_edits
from tagstudio.model.role_places import Skeleton
from tagstudio.model.roles import Argument, Predicate, Roles, Span, overlap, tokens_of
from tagstudio.model.sentence import Sentence
from tagstudio.operations.frames import role_frames
from tagstudio.operations.parsing import Parsed, choose_model, default_parser, parse_project
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.plugin.roles import RoleParser
from tagstudio.store import DocumentInfo, Project

_REACH = 4  # how many words after its verb a particle is looked for


def new_argument(sentence: Sentence, predicate: Predicate, span: Span, label: str) -> Argument:
    """One word stands for the phrase that it heads, if the sentence has syntax to say which."""
    skeleton = Skeleton(sentence)
    head = skeleton.head_of(span)
    if span[0] < span[1]:
        return replace(_styled(sentence, Argument(label, head, span)), span=span)
    taken = {token for each in predicate.arguments for token in tokens_of(each.extent)}
    return _styled(sentence, Argument(label, head, skeleton.span_of(head, predicate, taken)))


def _styled(sentence: Sentence, argument: Argument) -> Argument:
    """Where all the other arguments are only heads, or only spans, so is a new one."""
    predicates = sentence.roles.predicates if sentence.roles else ()
    others = [each for predicate in predicates for each in predicate.arguments]
    if others and not any(each.span for each in others):
        return replace(argument, span=None)
    if others and not any(each.head for each in others):
        return replace(argument, head=None)
    return argument


def with_found(sentence: Sentence, own: Predicate, found: Predicate) -> Predicate:
    """Give a predicate the parser's arguments, and its sense and particle if it has no sense."""
    if not own.roleset:
        own = replace(found, span=own.span or found.span)
    arguments = (_styled(sentence, each) for each in found.arguments)
    kept = (each for each in arguments if not overlap(each.extent, own.extent))
    return own.with_arguments(kept)


def with_span(sentence: Sentence, predicate: Predicate, old: Argument, span: Span) -> Predicate:
    """Resize an argument. If its head is left out, the syntax finds another."""
    new = role_edits.resized(old, span)
    if new.head != old.head:
        new = replace(new, head=Skeleton(sentence).head_of(span))
    return role_edits.with_argument(predicate, new, old)


@dataclass(frozen=True, slots=True)
class Senses:
    """As much of PropBank's frames as one sentence needs."""

    by_token: dict[int, list[Frame]] = field(default_factory=dict)
    frames: Frames = field(default_factory=Frames)


def senses_for(path: Path, roles: Roles) -> Senses:
    """List each word's senses: those with a particle that follows it, then its lemmas' own."""
    with Project.open(path) as project:
        frames = role_frames(project)
    words, by_token = [word.lower() for word in roles.words], {}
    for token, word in enumerate(words, 1):
        lemmas, predicate = sorted(forms_of(word)), roles.predicate_at(token)
        phrasal = [f"{lemma}-{after}" for after in words[token:][:_REACH] for lemma in lemmas]
        found = [
            frame
            for name in (*phrasal, *lemmas)
            for frame in sorted(frames.evoked_by(name), key=partial(_distance, name))
        ]
        found += filter(None, [frames.of_roleset(predicate.roleset if predicate else "")])
        by_token[token] = list({frame.concept: frame for frame in found}.values())
    return Senses(by_token, Frames(frame for found in by_token.values() for frame in found))


def _distance(lemma: str, frame: Frame) -> tuple[bool, str]:
    return frame.concept.rpartition("-")[0] != lemma, frame.concept


def _parser(model: str | None) -> RoleParser:
    choose_model(model)
    return cast(RoleParser, default_parser("roles"))


def proposal(model: str | None, words: Sequence[str]) -> tuple[str, Roles]:
    parser = _parser(model)
    return parser.model, cast(Roles, parser.parse(words).layers["roles"])


def labelled(model: str | None, words: Sequence[str], predicate: Predicate) -> Predicate:
    return _parser(model).label(words, [replace(predicate, arguments=())]).predicates[0]


def propose_missing(
    path: Path, documents: Sequence[DocumentInfo], progress: Progress = no_progress
) -> Parsed:
    with Project.open(path) as project:
        model, ids = project.setting("model"), project.lacking("roles", documents)
    return parse_project(path, ids, _parser(model), progress)
