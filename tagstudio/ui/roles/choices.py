"""The sidebar's list for the Roles tab: the current predicate's roles, and its senses."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import product

from PySide6.QtWidgets import QTreeWidgetItem

from tagstudio.drawing import Ink
from tagstudio.model.role_labels import MODIFIERS, number_of
from tagstudio.model.roles import Predicate
from tagstudio.ui import theme
from tagstudio.ui.graphs.rows import Rows
from tagstudio.ui.pages import Follower
from tagstudio.ui.roles.tab import RolesTab
from tagstudio.ui.widgets import column

_KEYS, _NEW_SENSES = 9, 4


class RoleChoices(Follower):
    def __init__(self, tab: RolesTab) -> None:
        super().__init__(tab.desk, follows_selection=True)
        self._tab, self._focus, self._adviser = tab, tab.focus, tab.adviser
        self.rows = Rows("Roles and senses", columns=2)
        self.setLayout(column(self.rows))
        self.setFocusProxy(self.rows)
        self.rows.chosen.connect(self._take)
        self.rows.itemClicked.connect(lambda row: self._take(self.rows.value_of(row)))
        self.rows.left.connect(tab.canvas.setFocus)
        self._adviser.advised.connect(self.catch_up)

    def _take(self, edit: Callable[[], object] | None) -> None:
        self._tab.canvas.setFocus()
        with self.desk.attempt():
            if edit:
                edit()

    def refresh(self) -> None:
        focus, token = self._focus, self.desk.token
        predicate = focus.predicate
        self.rows.clear()
        if predicate:
            self._list_roles(predicate)
        if predicate and (focus.is_on_predicate or not focus.span):
            self._list_senses(predicate)
        elif token and not focus.roles.predicate_at(token):
            self._list_new(token)
        if predicate and focus.span and not focus.is_on_predicate:
            self.rows.add_heading("Modifiers (L)")
            for label, meaning in MODIFIERS.items():
                self._add_role(predicate, label, meaning)
        if not (predicate or token):
            self.rows.add_heading("Select a word to see its senses.")

    def _list_roles(self, predicate: Predicate) -> None:
        if offers := self._adviser.numbered_roles(predicate):
            self.rows.add_heading(f"Roles of {self._focus.roles.sense(predicate)}")
        for offer in offers:
            self._add_role(predicate, offer.name, offer.meaning)

    def _add_role(self, predicate: Predicate, label: str, meaning: str) -> None:
        is_used = any(label in (each.label, number_of(each.label)) for each in predicate.arguments)
        edit = partial(self._tab.editing.set_role, label)
        self.rows.add_row([f" {label}{' ✓' * is_used}", meaning], edit)

    def _list_senses(self, predicate: Predicate) -> None:
        self.rows.add_heading(f"Senses of “{self._focus.roles.text(predicate.extent)}”")
        for rank, offer in enumerate(self._adviser.senses_of(predicate.token), 1):
            key = rank if rank <= _KEYS and self._focus.is_on_predicate else "  "
            text = f" {key}  {offer.name}{' ✓' * (offer.name == predicate.roleset)}"
            self._add_sense(text, offer.name, partial(self._tab.editing.set_sense, offer.name))
        self._add_line("Type a sense… (S)", self._tab.editing.ask_for_sense)

    def _list_new(self, token: int) -> None:
        add = self._tab.editing.add_predicate
        self.rows.add_heading(f"“{self._focus.roles.words[token - 1]}” as a predicate")
        senses = self._adviser.senses_of(token)[:_NEW_SENSES]
        for offer in senses:
            self._add_sense(f" {offer.name}", offer.name, partial(add, offer.name))
        self._add_line("Make it a predicate (V)", add)

    def _add_sense(self, text: str, roleset: str, edit: Callable[[], object]) -> None:
        frame = self._adviser.senses.frames.of_roleset(roleset)
        assert frame, "only the frames' senses are offered"
        roles = [f"{role[1:]} {meaning}" for role, meaning in frame.roles.items()]
        rows = [self.rows.add_row([text, frame.meaning], edit)]
        if roles:
            rows.append(self._add_line(f"     {' · '.join(roles)}", edit, Ink.MUTED))
        tip = f"<qt>{'<br>'.join(map(escape, [frame.meaning, *roles]))}</qt>"
        for row, cell in product(rows, range(2)):
            row.setToolTip(cell, tip)

    def _add_line(
        self, text: str, edit: Callable[[], object], ink: Ink = Ink.SELECTION
    ) -> QTreeWidgetItem:
        row = self.rows.add_row([f" {text}"], edit)
        row.setFirstColumnSpanned(True)
        row.setForeground(0, theme.colour(ink, self))
        return row
