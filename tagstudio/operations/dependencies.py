"""Correcting dependencies. A corrected arc is stored at once as a pin, and the parser repairs."""

from dataclasses import dataclass, replace

from tagstudio.formats.columns import bare_rows
from tagstudio.model import dependency_edits as edits
from tagstudio.model import dependency_pins as pins
from tagstudio.model.dependencies import BLANK, Dependencies, attach_word, relabel_word
from tagstudio.model.errors import EditRefused
from tagstudio.operations import recutting, tokens
from tagstudio.operations.dependency_parsing import PARSER
from tagstudio.operations.tokens import text
from tagstudio.store import Change, Project, SentenceView
from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class Amendment:
    description: str
    edited: Dependencies
    # What the parser should repair, if anything: the arcs as they were, under the new pins.
    to_repair: Dependencies | None = None


def editable(view: SentenceView) -> Dependencies:
    """Return the dependencies shown or, to start from nothing, rows that hold only the words."""
    if not view.bare.words:
        raise EditRefused("This record has no words.")
    dependencies = view.sentence.dependencies or Dependencies(bare_rows(view.bare))
    analysis = view.shown.get("dependencies")
    if analysis and analysis.kind == "proposed":
        return replace(dependencies, is_guess=analysis.author.startswith(f"{PARSER}/"))
    is_vetted = analysis and (analysis.status == "accepted" or analysis.kind == "imported")
    return replace(dependencies, is_guess=False) if is_vetted else dependencies


def choose_arc(old: Dependencies, word: int, head: int, label: str | None = None) -> Amendment:
    edited = attach_word(old, word, head)
    if label:
        edited = relabel_word(edited, word, label)
    target = quoted(old, str(head)) if head else "the root"
    description = f"Attach {quoted(old, str(word))} to {target}"
    return _pinning(description, old, pins.pinned(edited, word, head=True, label=bool(label)))


def choose_relation(old: Dependencies, word: int, label: str) -> Amendment:
    """Pin a relation, and with it the arc that it labels."""
    edited = pins.pinned(relabel_word(old, word, label), word, head=True, label=True)
    return _pinning(f"Label {quoted(old, str(word))} {label}", old, edited)


def release_pin(old: Dependencies, word: int) -> Amendment:
    return _pinning(f"Release the pin on {quoted(old, str(word))}", old, pins.released(old, word))


def ask_for_repair(old: Dependencies) -> Amendment:
    return Amendment("Repair the dependencies", old, old)


def _pinning(description: str, old: Dependencies, edited: Dependencies) -> Amendment:
    """A tree that someone is building from nothing is left to them, until they ask."""
    wants_repair = None not in old.heads and not pins.conflicting(edited)
    return Amendment(description, edited, replace(old, pins=edited.pins) if wants_repair else None)


def set_cell(old: Dependencies, id: str, column: str, typed: str) -> Amendment:
    edited, typed = edits.set_cell(old, id, column, typed), typed.strip() or BLANK
    description = f"Set {column} of {quoted(old, id)} to {typed[:40]}"
    if column in ("HEAD", "DEPREL") and typed == BLANK:
        kept = tuple(pin for pin in old.pins if str(pin.token) != id)
        return Amendment(description, replace(edited, pins=kept))
    if column == "HEAD":
        return choose_arc(old, int(id), int(typed))
    return (
        choose_relation(old, int(id), typed)
        if column == "DEPREL"
        else Amendment(description, edited)
    )


def store(project: Project, view: SentenceView, amendment: Amendment) -> Change:
    """Store dependencies. A change to a multiword token or to spacing changes the text too."""
    old = replace(view.sentence, dependencies=editable(view))
    new = replace(old, dependencies=amendment.edited)
    has_same_tokens = text.surface(old) == text.surface(new)
    new = text.respaced(old, new) if has_same_tokens else text.following(old, new)
    assert new.dependencies
    if new.text == old.text:
        return project.edit(view, "dependencies", new.dependencies, amendment.description)
    return project.recut([view], [new], amendment.description)


def expand_word(
    project: Project, view: SentenceView, word: int, forms: list[str], rules: HeadRules
) -> Change | None:
    """Make a word a multiword token, such as `du` for `de le`. The text stays as it is."""
    old = replace(view.sentence, dependencies=editable(view))
    if len(forms) < 2:
        raise EditRefused("Type the words that it stands for, with spaces between them.")
    assert old.dependencies
    token = old.dependencies.multiword_over(word) or old.dependencies.row(str(word))
    new = tokens.edit_token(old, word, forms, rules)
    assert new.dependencies
    last = token.tokens[-1] + len(forms) - 1
    grouped = edits.group_words(new.dependencies, token.tokens[0], last, token.form)
    new = text.following(old, replace(new, dependencies=grouped))
    description = f"Make {quoted(old.dependencies, str(word))} a multiword token"
    return recutting.store(project, [view], [new], description, rules)


def is_open(view: SentenceView) -> bool:
    """Whether a proposal would be seen, as no imported or human dependencies come before it."""
    shown = view.shown.get("dependencies")
    return shown is None or shown.kind == "proposed"


def propose(project: Project, view: SentenceView, model: str, proposal: Dependencies) -> None:
    """Store a proposal. In UD either all of a file's sentences have an enhanced graph, or none."""
    if view.document.size > 1:
        neighbour = project.view(view.number + (-1 if view.position else 1)).sentence.dependencies
        if neighbour and any(row.deps != BLANK for row in neighbour.rows):
            proposal = edits.with_basic_copied(proposal)
    project.propose(model, [(view, "dependencies", proposal)])


def differing(one: Dependencies, other: Dependencies) -> list[int]:
    pairs = enumerate(zip(one.words, other.words, strict=True), 1)
    return [word for word, (a, b) in pairs if (a.head, a.deprel) != (b.head, b.deprel)]


def quoted(dependencies: Dependencies, id: str) -> str:
    return f"“{dependencies.row(id).form[:40]}”"
