"""The selected word's pins, its ranked heads and supertags, and a search of the whole grammar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QMenu

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Supertag, format_address
from tagstudio.operations.correcting import RANKED
from tagstudio.tag.properties import features
from tagstudio.tag.wording import quoted
from tagstudio.ui.corrector import Edit
from tagstudio.ui.editing import head_edit, supertag_edit
from tagstudio.ui.head_picker import letters_for
from tagstudio.ui.pages import Follower
from tagstudio.ui.tag.cards import Cards, Offer
from tagstudio.ui.tag.pin_list import PinList
from tagstudio.ui.tag.search import Search
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, column, holding, label, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_ADVICE = (
    "Press Space to check the words from the root downwards, which takes the fewest corrections."
    "\n\nOr click a word, or press U for the least certain one."
)


class Alternatives(Follower):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.desk, follows_selection=True)
        self._window, self._corrector, self._previews = window, window.corrector, window.previews
        self.heads, self.supertags = Cards("Ranked heads", 80), Cards("Ranked supertags", 125)
        self.pins, self.search = PinList(window), Search(window, self)
        self._title, self._site = ElidedLabel(), ElidedLabel()
        self.hint = label(muted=True, wrap=True)
        self._lay_out()
        for cards in (self.heads, self.supertags):
            cards.pointed.connect(self.point_at)
            cards.chosen.connect(self.choose)
        self.supertags.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.supertags.customContextMenuRequested.connect(self._open_menu)
        self._corrector.ranked.connect(self.catch_up)
        self._previews.pointed.connect(self._unmark)

    def _lay_out(self) -> None:
        commands, font = self._window.commands, self._title.font()
        font.setBold(True)
        self._title.setFont(font)
        self._site.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.heads.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.heads.setFixedHeight(2 * self.fontMetrics().height() + 14)
        attachment = row(self._site, command_button(commands["site"], "Site"), spacing=0)
        attachment.setContentsMargins(10, 0, 6, 0)
        typing = row(self.search, command_button(commands["build"], "Build"), spacing=2)
        typing.setContentsMargins(8, 4, 6, 4)
        self._choices = holding(column(attachment, self.heads, typing, self.supertags, spacing=0))
        heading = column(self._title, self.hint, spacing=4)
        heading.setContentsMargins(10, 8, 6, 2)
        layout = column(heading, spacing=0)
        layout.addWidget(self._choices, 1000)
        self.pins.setContentsMargins(10, 2, 6, 2)
        layout.addWidget(self.pins)  # last, so that a new pin moves no card from under the mouse
        layout.addStretch(1)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)

    def refresh(self) -> None:
        token, derivation, corrector = self.desk.token, self.desk.derivation, self._corrector
        self.pins.refresh()
        self._choices.setVisible(bool(token and derivation))
        if not (token and derivation):
            self._title.setText("Alternatives")
            self.heads.fill([])
            self.supertags.fill([])
            return self._hint(corrector.excuse or _ADVICE)
        self._title.setText(f"Alternatives for {quoted(derivation, token)}")
        self._site.setText(_attachment(derivation, token))
        self.heads.fill(self._heads(derivation, token))
        self.supertags.fill(self._supertags(derivation.entry(token).supertag, token))
        if self.search.found == []:
            return self._hint("No supertag matches. Press Esc, then B to build one.")
        return self._hint(corrector.excuse or ("" if corrector.odds else "The parser is starting…"))

    def _hint(self, text: str) -> None:
        self.hint.setText(text)
        self.hint.setVisible(bool(text))

    def _heads(self, derivation: Derivation, token: int) -> list[Offer]:
        odds, current = self._corrector.odds, derivation.entry(token).attachment.head
        ranked = dict(odds.heads[token - 1]) if odds else {}
        heads = list(ranked)[: self.heads.columns]
        if current not in heads:
            heads[self.heads.columns - 1 :] = [current]
        keys = {head: key for key, head in letters_for(token, len(derivation.entries)).items()}
        names = ("the root", *derivation.words)
        return [
            Offer(head, names[head], f"H {keys.get(head, 0)}", ranked.get(head), head == current)
            for head in heads
        ]

    def _supertags(self, current: Supertag, token: int) -> list[Offer]:
        odds, found = self._corrector.odds, self.search.found
        ranked = dict(odds.supertags[token - 1]) if odds else {}
        keys = {tag: str(rank) for rank, tag in enumerate(list(ranked)[:RANKED], 1)}
        if found is not None:
            return [Offer(tag, str(tag), "", ranked.get(tag), tag == current) for tag in found]
        listed = [*keys] if current in keys else [current, *keys]
        return [
            Offer(tag, str(tag), keys.get(tag, "now"), ranked.get(tag), tag == current)
            for tag in listed
        ]

    def choose_ranked(self, rank: int) -> None:
        self._window.editing.derivation()
        token, odds = self.desk.selected_token(), self._corrector.odds
        if not odds:
            raise EditRefused("The parser has not ranked this word's supertags yet.")
        if rank > len(odds.supertags[token - 1]):
            raise EditRefused(f"There is no alternative {rank}. Press S to search, or B to build.")
        self._corrector.correct(supertag_edit(token, odds.supertags[token - 1][rank - 1][0]))

    def choose(self, offer: Offer) -> None:
        builder = self._window.annotate.tools.name == "Builder"
        if builder and isinstance(offer.choice, Supertag):
            self._window.annotate.tools.tool("Builder").start_from(offer.choice)  # type: ignore[attr-defined]
        else:
            self._corrector.correct(self._edit(offer))

    def browse(self, cards: Cards, step: int) -> None:
        """Preview the next head or supertag, or the one before."""
        self._window.editing.derivation()
        self.desk.selected_token()
        self.point_at(cards.following(step))

    def point_at(self, offer: Offer | None) -> None:
        if self._window.annotate.tools.name not in ("", "Preview") or self.desk.is_held:
            return
        if offer is None or offer.is_current:
            self._previews.end()
        elif isinstance(offer.choice, Supertag):
            described = ", ".join(features(offer.choice))
            self._previews.point_at(self._edit(offer), f"{offer.text}  ·  {described}")
        else:
            self._previews.point_at(self._edit(offer), f"attached to {offer.text}")
        self.heads.mark(offer)
        self.supertags.mark(offer)

    def _unmark(self) -> None:
        self.heads.mark(None)
        self.supertags.mark(None)

    def _edit(self, offer: Offer) -> Edit:
        token, choice = self.desk.selected_token(), offer.choice
        return head_edit(token, choice) if isinstance(choice, int) else supertag_edit(token, choice)

    def _open_menu(self, point: QPoint) -> None:
        index = self.supertags.indexAt(point)
        if index.isValid():
            offer, menu = self.supertags.offers[index.row()], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for text, name in (("Build from this", "build"), ("Why not this?", "why")):
                menu.addAction(text, partial(self._run_on, offer, name))
            menu.popup(self.supertags.viewport().mapToGlobal(point))

    def _run_on(self, offer: Offer, command: str) -> None:
        self.point_at(offer)
        self._window.commands[command].trigger()


def _attachment(derivation: Derivation, token: int) -> str:
    link = derivation.entry(token).attachment
    if link.address is None:
        return "Not placed yet" if link.head else "The root"
    node = derivation.entry(link.head).supertag.nodes[link.address]
    verb = {"adjoin": "Adjoins", "substitute": "Substitutes"}.get(link.operation, "Co-anchors")
    level = f", level {link.level}" if link.level else ""
    return f"{verb} at {node.label} ({format_address(link.address)}){level}"
