"""What the commands on tokens and on whole sentences do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tagstudio.model.errors import EditRefused
from tagstudio.operations import correcting, recutting
from tagstudio.store import Change, SentenceView
from tagstudio.ui.dialogs import ask_text
from tagstudio.ui.inline import InlineField

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class TokenEditing:
    """One command's work on the sentence shown."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._desk = window, window.desk
        window.desk.leaving.emit()
        assert window.desk.view, "these commands need a sentence"
        self._view: SentenceView = window.desk.view

    def edit(self) -> InlineField:
        token = self._desk.selected_token()
        old = self._view.bare.words[token - 1]

        def store(typed: str) -> None:
            if typed.strip() and typed != old:
                self.respell(token, _forms(typed))

        return self._ask("The token; a space splits it", old, token, store)

    def split(self) -> None:
        field = self.edit()
        field.setCursorPosition(len(field.text()))
        self._say("Put a space where the token should be split, and press Enter.")

    def respell(self, token: int, forms: list[str]) -> None:
        self.apply(partial(recutting.edit_token, token=token, forms=forms), token)

    def delete(self) -> None:
        self.respell(self._desk.selected_token(), [])

    def insert(self, before: bool) -> None:
        token = self._desk.selected_token()

        def store(typed: str) -> None:
            edit = partial(recutting.insert_tokens, after=token - before, forms=_forms(typed))
            self.apply(edit, token + (not before))

        self._ask(f"A token to go {'before' if before else 'after'}", "", token, store)

    def merge(self) -> None:
        """Merge the words of the selected phrase or multiword token, or a word and the next."""
        selection = self._desk.selection
        is_stretch = selection and selection.kind in ("node", "row") and len(selection.tokens) > 1
        first = selection.tokens[0] if selection and is_stretch else self._desk.selected_token()
        last = selection.tokens[-1] if selection and is_stretch else first + 1
        if last > len(self._view.bare.words):
            raise EditRefused("This is the last token. Select the first of the two to merge.")
        self.apply(partial(recutting.merge_tokens, first=first, last=last), first)

    def split_sentence(self) -> None:
        self.apply(partial(recutting.split_sentence, token=self._desk.selected_token()), None)

    def join(self) -> None:
        self.apply(recutting.join_with_next, len(self._view.bare.words) + 1)

    def delete_sentence(self) -> None:
        self._desk.change(lambda: recutting.delete_sentence(self._desk.project, self._view))

    def add_sentence(self, before: bool) -> None:
        desk, view = self._desk, self._view

        def store(typed: str) -> None:
            if desk.change(lambda: recutting.insert_sentence(desk.project, view, typed, before)):
                self._window.documents.parse_like(view)

        where = "before" if before else "after"
        ask_text(self._window, "New sentence", f"A sentence to go {where} this one:", "", store)

    def apply(self, edit: Callable[..., Change | None], select: int | None) -> None:
        """Store an edit that takes the project, the view and the head rules."""
        desk = self._desk
        if self._window.corrector.is_repairing:
            raise EditRefused("The parser is still repairing this sentence.")
        # A proposal may have arrived since the command began, but the tokens must be the same.
        view = desk.project.view(self._view.id)
        view = view if view.tokenization == self._view.tokenization else self._view
        count = desk.count
        desk.select(None)
        if desk.change(lambda: edit(desk.project, view, rules=desk.rules)) and desk.view:
            numbers = range(view.number, view.number + 1 + (desk.count > count))
            self._parse_again([desk.project.view(number) for number in numbers])
        desk.select(select and min(select, len(desk.sentence.words)))

    def _parse_again(self, views: list[SentenceView]) -> None:
        """What the parser proposed for the old tokens, it can propose better for the new."""
        proposed = (
            v for v in views if "syntax" in v.shown and v.shown["syntax"].kind == "proposed"
        )
        if ids := [view.id for view in proposed if correcting.is_guess(view)]:
            self._window.corrector.propose(ids)

    def _ask(self, name: str, text: str, token: int, then: Callable[[str], None]) -> InlineField:
        canvas = self._window.editing.canvas_in_use
        if canvas.position_of(token) is None and self._window.annotate.canvas.isVisible():
            canvas = self._window.annotate.canvas
        field = InlineField(self._desk, canvas, name, text, then)
        field.open_at(token)
        return field

    def _say(self, advice: str) -> None:
        self._window.status.message.setText(advice)


def _forms(typed: str) -> list[str]:
    """A no-break space stays within its token, as in `12 500`."""
    return [form for form in typed.split(" ") if form]
