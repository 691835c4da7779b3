"""What the keys and the mouse do to semantic roles. Methods raise EditRefused."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tagstudio.analysis.checks.findings import cited
from tagstudio.drawing import Target
from tagstudio.drawing.roles import target_of
from tagstudio.model import role_edits as edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.role_labels import read_label
from tagstudio.model.role_places import Skeleton
from tagstudio.model.roles import Argument, Predicate, Roles, Span, tokens_of
from tagstudio.operations import roles as operations
from tagstudio.ui.desk import Desk
from tagstudio.ui.inline import InlineField
from tagstudio.ui.labels.completion import Completion
from tagstudio.ui.roles.adviser import Adviser, Offer
from tagstudio.ui.roles.canvas import RoleCanvas
from tagstudio.ui.roles.focus import Focus


class RoleEditing:
    def __init__(self, desk: Desk, focus: Focus, adviser: Adviser, canvas: RoleCanvas) -> None:
        self._desk, self._focus, self._adviser, self._canvas = desk, focus, adviser, canvas

    def add_predicate(self, roleset: str = "") -> None:
        """Mark the selected words. The parser then fills in the rest, in the same undo step."""
        roles, span = self._focus.roles, self._focus.needed_span()
        if old := next(filter(None, map(roles.predicate_at, tokens_of(span))), None):
            if span not in (old.extent, (old.token, old.token)):
                self.resize(old, None, span)
            return self._desk.select(target_of(self._focus.roles.predicate_at(old.token) or old))
        new = edits.with_extent(Predicate(span[0], roleset), span)
        if self._store(new, None, f"Make {self._quoted(span)} a predicate"):
            self._adviser.fill(new, is_asked=False)
        return None

    def press_number(self, number: int) -> None:
        """Give the selection a numbered role or, on a predicate, take the sense of that rank."""
        predicate = self._focus.needed_predicate()
        if not self._focus.is_on_predicate:
            return self.set_role(f"ARG{number}")
        senses = self._adviser.senses_of(predicate.token)
        if not 1 <= number <= len(senses):
            raise EditRefused(
                f"No sense {number} is listed. Select an argument's words, or press S."
            )
        return self.set_sense(senses[number - 1].name)

    def set_role(self, typed: str) -> None:
        predicate, old = self._focus.needed_predicate(), self._focus.argument
        span, label = self._focus.needed_span(), read_label(typed)
        if self._focus.is_on_predicate:
            raise EditRefused("That is the predicate. Select the words of its argument first.")
        sentence = self._desk.sentence
        new = old or operations.new_argument(sentence, predicate, span, label)
        new = replace(new, label=label)
        described = f"Make {self._quoted(new.extent)} {label} of {self._quoted(predicate.extent)}"
        self._store(edits.with_argument(predicate, new, old), new, described)

    def set_sense(self, typed: str) -> None:
        token = self._focus.needed_predicate().token
        predicate = edits.relabelled(self._focus.roles, token, None, typed).predicate_at(token)
        assert predicate, "a new sense removes nothing"
        self._store(predicate, None, f"Give {self._quoted(predicate.extent)} {predicate.roleset}")

    def ask_for_label(self) -> None:
        """Open a field for the selection's role or, on a predicate, its sense."""
        predicate, argument = self._focus.needed_predicate(), self._focus.argument
        self._focus.needed_span()
        if self._focus.is_on_predicate:
            return self.ask_for_sense()
        place = target_of(predicate, argument) if argument else self._desk.selection
        offers = partial(self._adviser.roles_matching, predicate)
        return self._ask("Role", argument.label if argument else "", place, offers, self.set_role)

    def ask_for_sense(self) -> None:
        predicate = self._focus.needed_predicate()
        offers = partial(self._adviser.senses_matching, predicate.token)
        self._ask("Sense", predicate.roleset, target_of(predicate), offers, self.set_sense)

    def _ask(
        self,
        name: str,
        text: str,
        place: Target | None,
        offers: Callable[[str], list[Offer]],
        then: Callable[[str], None],
    ) -> None:
        def take(typed: str) -> None:
            if typed.strip():
                then(typed.partition(Offer.GAP)[0])

        field = InlineField(self._desk, self._canvas, name, text, take)
        completion = Completion(field, lambda typed: list(map(str, offers(typed))))
        field.open_at(place)
        completion.offer_all()

    def move_end(self, rightwards: int, is_start: bool = False) -> None:
        """Move an end of the selected bar or, without one, select more words or fewer."""
        step, bar = (
            rightwards * self._canvas.reading_direction,
            self._focus.bar_at(self._desk.selection),
        )
        if bar is None:
            return self._focus.extend(step)
        first, last = (bar[1] or bar[0]).extent
        span = (first + step, last) if is_start else (first, last + step)
        if 1 <= span[0] <= span[1] <= len(self._focus.roles.words):
            self.resize(*bar, span)
        return None

    def resize(self, predicate: Predicate, old: Argument | None, span: Span) -> None:
        if old is None:
            edited = edits.with_extent(predicate, span)
        else:
            edited = operations.with_span(self._desk.sentence, predicate, old, span)
        new = next((each for each in edited.arguments if old and each.extent == span), None)
        self._store(
            edited, new, f"Put {old.label if old else 'the predicate'} on {self._quoted(span)}"
        )

    def move_head(self, token: int | None = None) -> None:
        """Make a word the argument's head: the one given or selected, or else the next."""
        predicate, old = self._focus.needed_predicate(), self._focus.argument
        if old is None:
            raise EditRefused("Select an argument, or the word in it that should be its head.")
        first, last = old.extent
        following = first + (old.head + 1 - first) % (last + 1 - first) if old.head else None
        head = (
            token
            or self._desk.token
            or following
            or Skeleton(self._desk.sentence).head_of(old.extent)
        )
        new = replace(old, head=head)
        described = f"Make {self._quoted((head, head))} the head of {old.label}"
        self._store(edits.with_argument(predicate, new, old), new, described)

    def remove(self) -> None:
        predicate, argument = self._focus.needed_predicate(), self._focus.argument
        name = self._quoted(predicate.extent)
        if argument:
            edited = edits.without_argument(predicate, argument)
            if self._edit(
                edits.put_predicate(self._focus.roles, edited), f"Remove {argument.label} of {name}"
            ):
                self._focus.select_words(*argument.extent)
        elif self._focus.is_on_predicate:
            roles = edits.remove_predicate(self._focus.roles, predicate.token)
            self._edit(roles, f"Remove the predicate {name}")
            self._desk.select(predicate.token)
        else:
            raise EditRefused("Select the bar to remove: click it, or press Space.")

    def clear(self) -> None:
        self._edit(Roles(self._focus.roles.words), "Say that there are no predicates")

    def delete_all(self) -> None:
        if view := self._desk.view:
            self._desk.change(lambda: self._desk.project.delete_layer(view, "roles"))

    def _store(self, predicate: Predicate, selected: Argument | None, description: str) -> bool:
        is_stored = self._edit(edits.put_predicate(self._focus.roles, predicate), description)
        if is_stored:
            self._desk.select(target_of(predicate, selected))
        return is_stored

    def _edit(self, roles: Roles, description: str) -> bool:
        if not roles.words:
            raise EditRefused("This record has no words.")
        self._desk.edit("roles", lambda _: roles, description)
        return self._desk.sentence.roles == roles

    def _quoted(self, span: Span) -> str:
        return cited(self._focus.roles.words, tokens_of(span))
