"""What the keys and the mouse do to the dependencies."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tagstudio.drawing import Target
from tagstudio.drawing.dependencies import target_of
from tagstudio.formats.columns import cells_of
from tagstudio.model import dependency_edits as edits
from tagstudio.model.dependencies import BLANK, Arc, Dependencies, Row
from tagstudio.model.errors import EditRefused
from tagstudio.model.labels import COLUMN_KINDS
from tagstudio.operations import dependencies
from tagstudio.operations.dependencies import Amendment, quoted
from tagstudio.operations.rendering import View
from tagstudio.operations.tokens import checked_form
from tagstudio.ui.dependencies.corrector import ArcCorrector
from tagstudio.ui.inline import InlineField
from tagstudio.ui.labels import complete_labels, vet_label
from tagstudio.ui.tokens.editing import TokenEditing

if TYPE_CHECKING:
    from collections.abc import Callable

    from tagstudio.ui.window import MainWindow


def row_id(target: Target | None) -> str | None:
    """Return the id of the row that a selection, made in any view, stands for."""
    if target and target.kind in ("row", "enhanced"):
        return str(target.key).split(" ")[0]
    return str(target.token) if target and target.token else None


class ArcEditing(QObject):
    """Methods raise EditRefused when they do not apply; the action table shows that."""

    def __init__(self, window: MainWindow, corrector: ArcCorrector) -> None:
        super().__init__(corrector)
        self._window, self._corrector, self._desk = window, corrector, window.desk
        self._canvas = window.annotate.tabs.canvases[View.DEPENDENCIES]
        self._enhancing: str | None = None  # the node whose further head is being picked
        window.annotate.picker.toggled.connect(self._follow_picker)

    @property
    def _row(self) -> Row:
        return self._corrector.current.row(
            row_id(self._desk.selection) or str(self._desk.selected_token())
        )

    @property
    def _enhanced_arc(self) -> Arc | None:
        selection = self._desk.selection
        if selection is None or selection.kind != "enhanced":
            return None
        _, head, label = str(selection.key).split(" ", 2)
        return head, label

    def step(self, rightwards: int) -> None:
        """Move along the words and the empty nodes."""
        nodes, selection = self._corrector.current.nodes, self._desk.selection
        ids, step = [row.id for row in nodes], rightwards * self._canvas.reading_direction
        if (here := row_id(selection)) in ids:
            index = max(0, min(len(ids) - 1, ids.index(here) + step))
        elif selection and selection.tokens:
            index = ids.index(str(selection.tokens[0]))
        else:
            index = 0 if step > 0 else -1
        self._desk.select(target_of(nodes[index]))

    def select_least_certain(self) -> None:
        certainty = self._corrector.certainty()
        if not certainty:
            raise EditRefused("The parser has not scored this sentence.")
        pinned = {pin.token for pin in self._corrector.current.pins}
        words = sorted({*range(1, len(certainty) + 1)} - pinned, key=lambda w: certainty[w - 1])
        following = words.index(self._desk.token) + 1 if self._desk.token in words else 0
        self._desk.select(words[following % len(words)] if words else None)

    def pick_head(self, enhanced: bool) -> None:
        row = self._row
        if row.is_multiword:
            raise EditRefused("Select one of this token's words.")
        word, count = int(row.id) if row.is_word else 0, len(self._desk.sentence.words)
        self._window.annotate.picker.begin(self._canvas, word, count)
        self._enhancing = row.id if enhanced or not row.is_word else None

    def _follow_picker(self, is_picking: bool) -> None:
        if not is_picking:  # its pick, if there is one, is about to arrive
            QTimer.singleShot(0, self, self._stop_enhancing)

    def _stop_enhancing(self) -> None:
        if self._window.annotate.picker.canvas is None:
            self._enhancing = None

    def attach(self, word: int, head: int) -> None:
        """Take a drag or a picked letter. With Shift, a drag adds an enhanced arc."""
        has_shift = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        enhancing, self._enhancing = self._enhancing, None
        with self._desk.attempt():
            if enhancing or (has_shift and self._canvas.underMouse()):
                return self.enhance(enhancing or str(word), str(head))
            self._desk.select(word)
            self._corrector.amend(dependencies.choose_arc(self._corrector.current, word, head))
        return None

    def choose_ranked(self, rank: int) -> None:
        word, ranking = self._desk.selected_token(), self._corrector.ranking
        if ranking and rank <= len(ranking[word - 1]):
            head, label, _ = ranking[word - 1][rank - 1]
            self._corrector.amend(
                dependencies.choose_arc(self._corrector.current, word, head, label)
            )

    def ask_for(self, column: str) -> None:
        row, arc = self._row, self._enhanced_arc
        if column == "DEPREL" and arc:
            return self.enhance(row.id, arc[0], arc)
        if not edits.has_cell(row, column):
            raise EditRefused(f"“{row.form}” has no {column}. Press Ctrl+D to see what it has.")
        over_arc = column == "DEPREL" and Target.of_token(int(row.id), "arc")
        store = partial(self.set_cell, row.id, column)
        return self._ask(column, cells_of(row)[column], over_arc or target_of(row), store)

    def set_cell(self, id: str, column: str, typed: str) -> bool:
        """Say whether the text is dealt with, or must be put right."""
        desk, old = self._desk, self._corrector.current
        with desk.attempt():
            if column == "FORM" and old.row(id).is_word:
                TokenEditing(self._window).respell(int(id), [typed])
                return True
            amendment = dependencies.set_cell(old, id, column, typed)  # refuse before asking
            if kind := COLUMN_KINDS.get(column):
                was = cells_of(old.row(id))[column]
                if (
                    text := vet_label(self._window, desk.project, kind, typed.strip(), was)
                ) is None:
                    return False
                amendment = dependencies.set_cell(self._corrector.current, id, column, text)
            return self._corrector.amend(amendment)
        return False

    def enhance(self, id: str, head: str, replaced: Arc | None = None) -> None:
        """Ask for the relation of an enhanced arc, and add it."""
        row = self._corrector.current.row(id)

        def store(typed: str) -> None:
            old = self._corrector.current
            # Enhanced relations add case markers freely, as in obl:because_of, and have ref.
            stem, colon, subtype = typed.strip().partition(":")
            vetted = vet_label(self._window, self._desk.project, "relations", stem, old="ref")
            if vetted is None:
                return
            edited = edits.add_enhanced(old, id, (head, vetted + colon + subtype), replaced)
            self._desk.select(target_of(row))
            self._amend(f"Set an enhanced head of {quoted(old, id)}", edited)

        usual = "root" if head == "0" else BLANK if row.head == "0" else row.deprel
        text = replaced[1] if replaced else usual
        self._ask("DEPREL", text, self._desk.selection if replaced else target_of(row), store)

    def toggle_enhanced_graph(self) -> None:
        old = self._corrector.current
        if any(row.deps != BLANK for row in old.rows):
            self._amend("Remove the enhanced graph", edits.without_enhanced(old))
        else:
            self._amend("Copy the tree to the enhanced graph", edits.with_basic_copied(old))

    def add_empty_node(self) -> None:
        row = self._row
        after = str(row.tokens[-1]) if row.tokens else row.id

        def store(form: str) -> None:
            old = self._corrector.current
            edited = edits.add_empty_node(old, after, checked_form(form or BLANK))
            if self._amend(f"Add an empty node after {quoted(old, after)}", edited):
                self._desk.select(target_of(edited.rows[old.rows.index(old.row(after)) + 1]))

        self._ask("The empty node's form", "", target_of(row), store)

    def group(self) -> None:
        old, word = self._corrector.current, max(self._row.tokens, default=0)
        last = (old.multiword_over(word) or old.row(str(word or 1))).tokens[-1] + 1
        self._amend("Make a multiword token", edits.group_words(old, word, last))

    def expand(self) -> None:
        word = self._desk.selected_token()

        def store(typed: str) -> None:
            edit = partial(dependencies.expand_word, word=word, forms=typed.split())
            TokenEditing(self._window).apply(edit, word)

        self._ask("Its words, with spaces", "", word, store)

    def dissolve(self) -> None:
        word = min(self._row.tokens, default=0)
        edited = edits.dissolve_multiword(self._corrector.current, word)
        self._desk.select(word)
        self._amend("Dissolve a multiword token", edited)

    def remove(self) -> None:
        """Remove the selected enhanced arc, empty node or multiword token, or a word's pin."""
        row, arc, old = self._row, self._enhanced_arc, self._corrector.current
        if arc:
            edited = edits.set_enhanced(old, row.id, [each for each in row.enhanced if each != arc])
            self._desk.select(target_of(row))
            self._amend(f"Remove an enhanced head of {quoted(old, row.id)}", edited)
        elif row.is_multiword:
            self.dissolve()
        elif row.is_word:
            self.release(int(row.id))
        else:
            self._desk.select(None)
            self._amend(f"Delete the empty node {row.id}", edits.delete_empty_node(old, row.id))

    def release(self, word: int) -> None:
        with self._desk.attempt():
            self._corrector.amend(dependencies.release_pin(self._corrector.current, word))

    def repair(self) -> None:
        self._corrector.amend(dependencies.ask_for_repair(self._corrector.current), insists=True)

    def propose(self) -> None:
        view, current = self._desk.view, self._corrector.current
        if view and dependencies.is_open(view):
            self._window.documents.proposer.propose(view)
        elif None in current.heads:
            self.repair()
        else:
            raise EditRefused("This sentence has dependencies already. Press R to repair them.")

    def delete_all(self) -> None:
        if view := self._desk.view:
            self._desk.change(lambda: self._desk.project.delete_layer(view, "dependencies"))

    def _amend(self, description: str, edited: Dependencies) -> bool:
        return self._corrector.amend(Amendment(description, edited))

    def _ask(
        self, name: str, text: str, at: Target | int | None, then: Callable[[str], object]
    ) -> None:
        field = InlineField(self._desk, self._canvas, name, "" if text == BLANK else text, then)
        field.open_at(at)
        if kind := COLUMN_KINDS.get(name):
            complete_labels(field, self._desk.project.labels(), kind).offer_all()
