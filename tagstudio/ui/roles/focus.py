"""What the shared selection means in the Roles tab, and moving it."""

from tagstudio.drawing import Target
from tagstudio.drawing.roles import target_of
from tagstudio.model.errors import EditRefused
from tagstudio.model.roles import Argument, Predicate, Roles, Span, overlap, tokens_of
from tagstudio.ui.desk import Desk


class Focus:
    """One predicate stays current while words are selected, since they become its arguments."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._token, self._anchor = 0, 0

    @property
    def roles(self) -> Roles:
        sentence = self._desk.sentence
        return sentence.roles or Roles(sentence.words)

    def forget(self) -> None:
        self._token = 0

    def bar_at(self, target: Target | None) -> tuple[Predicate, Argument | None] | None:
        for predicate in self.roles.predicates if target and target.kind == "part" else ():
            for argument in (None, *predicate.arguments):
                if target_of(predicate, argument) == target:
                    return predicate, argument
        return None

    @property
    def predicate(self) -> Predicate | None:
        """That of the bar last selected, or else the first."""
        if bar := self.bar_at(self._desk.selection):
            self._token = bar[0].token
        return self.roles.predicate_at(self._token) or next(iter(self.roles.predicates), None)

    @property
    def span(self) -> Span | None:
        """The words selected, in whichever view."""
        tokens = self._desk.selection.tokens if self._desk.selection else ()
        return (min(tokens), max(tokens)) if tokens else None

    @property
    def argument(self) -> Argument | None:
        """The one whose bar is selected, or whose words are, or that holds the one word."""
        if bar := self.bar_at(self._desk.selection):
            return bar[1]
        predicate, span = self.predicate, self.span
        for each in predicate.arguments if predicate and span and not self.is_on_predicate else ():
            if span and (
                each.extent == span or (span[0] == span[1] and overlap(each.extent, span))
            ):
                return each
        return None

    @property
    def is_on_predicate(self) -> bool:
        if bar := self.bar_at(self._desk.selection):
            return bar[1] is None
        predicate, span = self.predicate, self.span
        return bool(predicate and span and {*span} <= {*tokens_of(predicate.extent)})

    def needed_predicate(self) -> Predicate:
        if (predicate := self.predicate) is None:
            raise EditRefused("There is no predicate yet. Select its word and press V, or press P.")
        return predicate

    def needed_span(self) -> Span:
        if (span := self.span) is None:
            raise EditRefused("Select words first: click one, drag across several, or press →.")
        return span

    def select_words(self, anchor: int, end: int, predicate: int = 0) -> None:
        self._anchor, self._token = anchor, predicate or self._token
        tokens = tuple(tokens_of((min(anchor, end), max(anchor, end))))
        self._desk.select(Target("words", tokens, tokens) if anchor != end else end)

    def extend_to(self, token: int) -> None:
        span = self.span or (token, token)
        self.select_words(self._anchor if self._anchor in span else span[0], token)

    def extend(self, step: int) -> None:
        first, last = self.needed_span()
        end = first if self._anchor == last else last
        self.extend_to(max(1, min(len(self.roles.words), end + step)))

    def step_bar(self, step: int, predicates_only: bool = False) -> None:
        """Select the next bar, going through each predicate and then its arguments."""
        current, argument = self.needed_predicate(), self.argument
        bars = [
            target_of(predicate, each)
            for predicate in self.roles.predicates
            for each in (None, *(() if predicates_only else predicate.arguments))
        ]
        here = target_of(current, None if predicates_only else argument)
        is_first = self._desk.selection is None and step > 0
        self._desk.select(bars[(bars.index(here) + step * (not is_first)) % len(bars)])
