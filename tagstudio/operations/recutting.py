"""Storing token edits, splits and joins, each as one undo step."""

from collections.abc import Sequence
from dataclasses import replace

from tagstudio.formats import default_layout, read_record
from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import Sentence
from tagstudio.operations import correcting, tokens
from tagstudio.operations.tokens import text
from tagstudio.store import Change, Project, SentenceView
from tagstudio.tag import HeadRules, derive


def edit_token(
    project: Project, view: SentenceView, token: int, forms: Sequence[str], rules: HeadRules
) -> Change | None:
    edited = tokens.edit_token(view.sentence, token, forms, rules)
    old, new = _quoted(view.bare.words[token - 1]), _quoted(*forms)
    verbs = f"Delete {old}", f"Change {old} to {new}", f"Split {old} into {new}"
    return store(project, [view], [edited], verbs[min(len(forms), 2)], rules)


def insert_tokens(
    project: Project, view: SentenceView, after: int, forms: Sequence[str], rules: HeadRules
) -> Change | None:
    edited = tokens.insert_tokens(view.sentence, after, forms, rules)
    return store(project, [view], [edited], f"Insert {_quoted(*forms)}", rules)


def merge_tokens(
    project: Project, view: SentenceView, first: int, last: int, rules: HeadRules
) -> Change | None:
    edited = tokens.merge_tokens(view.sentence, first, last, rules)
    description = f"Merge {_quoted(*view.bare.words[first - 1 : last])}"
    return store(project, [view], [edited], description, rules)


def split_sentence(
    project: Project, view: SentenceView, token: int, rules: HeadRules
) -> Change | None:
    halves = tokens.split_sentence(view.sentence, token, rules, project.unused_id(view))
    description = f"Split the sentence before {_quoted(view.bare.words[token - 1])}"
    return store(project, [view], halves, description, rules)


def join_with_next(project: Project, view: SentenceView, rules: HeadRules) -> Change | None:
    later = map(project.view, range(view.number + 1, view.document.first + view.document.size))
    following = next((each for each in later if not each.is_absent), None)
    if following is None:
        raise EditRefused("This is the last sentence of its document.")
    joined = tokens.join_sentences(view.sentence, following.sentence, rules)
    return store(project, [view, following], [joined], "Join two sentences", rules)


def insert_sentence(project: Project, view: SentenceView, typed: str, before: bool) -> Change:
    """Add a sentence beside another, tokenised as that one's document is."""
    sentence = typed_sentence(typed, view.document.layout.tokenized)
    named = replace(sentence, id=project.unused_id(view), comments=text.heading(view.bare))
    return project.insert_sentence(view, text.with_text(named, named.text), before)


def delete_sentence(project: Project, view: SentenceView) -> Change:
    if view.problem:
        return project.mend(view, "")
    return project.recut([view], [], f"Delete sentence {view.number}")


def typed_sentence(typed: str, tokenized: bool = False) -> Sentence:
    record = read_record(typed, replace(default_layout("text"), tokenized=tokenized), "", 1)
    if record.sentence is None:
        raise EditRefused(f"That cannot be added: {record.problem and record.problem.cause}")
    return record.sentence


def store(
    project: Project,
    views: Sequence[SentenceView],
    sentences: Sequence[Sentence],
    description: str,
    rules: HeadRules,
) -> Change | None:
    if [view.sentence for view in views] == list(sentences):
        return None
    return project.recut(views, [_vouched(each, views, rules) for each in sentences], description)


def _vouched(sentence: Sentence, views: Sequence[SentenceView], rules: HeadRules) -> Sentence:
    """Remember that work was imported or accepted, so that later repairs stay minimal."""
    syntax, dependencies = sentence.syntax, sentence.dependencies
    for view in views:
        old = view.shown.get("syntax")
        if syntax and old and old.kind != "proposed" and syntax != old.value:
            is_newly_vetted = old.status == "accepted" or not syntax.baseline
            if is_newly_vetted and not correcting.is_guess(view):
                syntax = replace(syntax, baseline=derive(syntax, rules))
        old = view.shown.get("dependencies")
        if dependencies and old and old.status == "accepted":
            dependencies = replace(dependencies, is_guess=False)
    return replace(sentence, syntax=syntax, dependencies=dependencies)


def _quoted(*forms: str) -> str:
    return f"“{' '.join(forms)[:60]}”"
