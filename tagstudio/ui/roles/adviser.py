"""What the Roles tab learns from a background process: proposals, senses and their roles."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QObject, Signal

from tagstudio.drawing import Ink
from tagstudio.drawing.roles import target_of
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.role_edits import put_predicate
from tagstudio.model.role_labels import MODIFIERS, NUMBERED, read_label
from tagstudio.model.roles import PARTICLE, Predicate, Roles
from tagstudio.operations import roles as operations
from tagstudio.operations.parsing import Parsed
from tagstudio.operations.roles import Senses
from tagstudio.store import SentenceView
from tagstudio.ui.asking import Latest
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_PREFIXES = {"C-": "further piece of", "R-": "relative pronoun for"}


@dataclass(frozen=True, slots=True)
class Offer:
    """A role or a sense, with what it means."""

    GAP: ClassVar[str] = "   "
    name: str
    meaning: str = ""

    def __str__(self) -> str:
        return f"{self.name}{self.GAP}{self.meaning[:70].replace('|', '/')}".rstrip()


class Adviser(QObject):
    advised = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.senses, self.worker = Senses(), Worker(self)
        self._looking = Latest(self.worker, self._take_senses)

    def follow(self, same: bool = True) -> None:
        """Look up the senses of the desk's sentence."""
        sentence = self._desk.sentence
        if not same:
            self.senses = Senses()
        roles = sentence.roles or Roles(sentence.words)
        path = self._desk.project.path if roles.words else None
        self._looking.ask(partial(operations.senses_for, path, roles) if path else None)

    def _take_senses(self, answer: Senses | TagStudioError) -> None:
        if isinstance(answer, TagStudioError):
            return self._refuse(answer)
        self.senses = answer
        return self.advised.emit()

    def senses_of(self, token: int) -> list[Offer]:
        return [Offer(each.roleset, each.meaning) for each in self.senses.by_token.get(token, ())]

    def senses_matching(self, token: int, typed: str) -> list[Offer]:
        return [each for each in self.senses_of(token) if typed.lower() in str(each).lower()]

    def numbered_roles(self, predicate: Predicate) -> list[Offer]:
        frame = self.senses.frames.of_roleset(predicate.roleset)
        if frame is None:
            return list(map(Offer, NUMBERED))
        return [Offer(role.removeprefix(":"), meaning) for role, meaning in frame.roles.items()]

    def roles_matching(self, predicate: Predicate, typed: str) -> list[Offer]:
        """The role that the text stands for comes first, and then those that hold it."""
        offers = self.numbered_roles(predicate) + [Offer(*each) for each in MODIFIERS.items()]
        offers.append(Offer(PARTICLE, "a particle that stands apart"))
        offers += [
            Offer(prefix + role, f"{meaning} {role}")
            for prefix, meaning in _PREFIXES.items()
            for role in dict.fromkeys(each.role for each in predicate.arguments)
            if role != "V"
        ]
        meant = read_label(typed) if len(typed.split()) == 1 else ""
        found = [
            each for each in offers if typed.lower() in str(each).lower() and each.name != meant
        ]
        exact = [each for each in offers if each.name == meant]
        return (exact or [Offer(meant)] * (meant != typed.strip())) + found

    def propose(self) -> None:
        view = self._desk.view
        if not (view and view.bare.words):
            raise EditRefused("This record has no words.")
        if "roles" in view.shown and view.shown["roles"].kind != "proposed":
            raise EditRefused(
                "This sentence has roles already. R proposes a predicate's arguments."
            )
        work = partial(operations.proposal, self._desk.project.setting("model"), view.bare.words)
        self._window.status.message.setText("Proposing roles…")
        self.worker.run(
            Task(work, partial(self._take_proposal, view), self._refuse, is_urgent=True)
        )

    def _take_proposal(self, asked: SentenceView, answer: tuple[str, Roles]) -> None:
        desk, (model, roles) = self._desk, answer
        self._window.status.message.clear()
        with desk.attempt():
            view = next(desk.project.views([asked.id]), None) if desk.is_open else None
            if view and view.bare.words == roles.words:
                desk.project.propose(model, [(view, "roles", roles)])
                desk.refresh()

    def fill(self, predicate: Predicate, is_asked: bool = True) -> None:
        """Have the parser find a predicate's arguments, unless the user goes on without it."""
        if view := self._desk.view:
            model = self._desk.project.setting("model")
            work = partial(operations.labelled, model, view.bare.words, predicate)
            done = partial(self._take_filled, view, predicate, is_asked)
            failed = self._refuse if is_asked else lambda _: None
            self.worker.run(Task(work, done, failed, topic="arguments", is_urgent=True))

    def _take_filled(
        self, asked: SentenceView, own: Predicate, is_asked: bool, found: Predicate
    ) -> None:
        desk, roles = self._desk, asked.sentence.roles
        if desk.view != asked or desk.is_held or roles is None:
            return
        filled, selection = operations.with_found(asked.sentence, own, found), desk.selection
        description = f"Propose the arguments of “{roles.text(own.extent)}”"
        edit = partial(desk.project.edit, asked, "roles", join=not is_asked)
        if desk.change(lambda: edit(put_predicate(roles, filled), description)):
            desk.select(target_of(filled) if selection and selection.kind == "part" else selection)

    def propose_document(self) -> None:
        documents = [self._window.documents.current]
        work = partial(operations.propose_missing, self._desk.project.path, documents)
        self._window.transfers.parsing.run(Task(work, self._proposed, self._refuse, "Proposing"))

    def _proposed(self, parsed: Parsed) -> None:
        self._desk.reload()
        said = f"Proposed roles for {parsed.sentences:,} of the document's sentences."
        all_there = "Every sentence of the document has roles."
        self._window.notice.say(said if parsed.sentences else all_there, Ink.CHANGED)

    def _refuse(self, error: TagStudioError) -> None:
        self._window.status.message.clear()
        self._desk.refuse(error)
