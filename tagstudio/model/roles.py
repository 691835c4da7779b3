"""Semantic roles as PropBank gives them: predicates, their senses and their arguments."""

from dataclasses import dataclass

Span = tuple[int, int]  # the first and the last token, counted from 1


@dataclass(frozen=True, slots=True)
class Argument:
    """A labelled head word, a labelled span, or a span with its head.

    The further pieces of a broken argument ("C-ARG1") or predicate ("C-V"), and relative
    pronouns ("R-ARG0"), are arguments of their own.
    """

    label: str
    head: int | None = None  # the content word, as in Universal Dependencies
    span: Span | None = None

    @property
    def extent(self) -> Span:
        """The span, or else the head alone."""
        return self.span or (self.head or 0, self.head or 0)

    @property
    def role(self) -> str:
        """The label without "C-" or "R-"."""
        return self.label[2:] if self.label.startswith(("C-", "R-")) else self.label


@dataclass(frozen=True, slots=True)
class Predicate:
    token: int
    roleset: str = ""  # "give_up.07"; empty until a sense is chosen
    arguments: tuple[Argument, ...] = ()  # from left to right
    span: Span | None = None  # only where it has several words side by side: "gave up"
    lemma: str = ""  # names its frame file: "give"

    @property
    def extent(self) -> Span:
        return self.span or (self.token, self.token)


@dataclass(frozen=True, slots=True)
class Roles:
    """A sentence's predicates, from left to right. To have none is an analysis too."""

    words: tuple[str, ...]
    predicates: tuple[Predicate, ...] = ()

    def predicate_at(self, token: int) -> Predicate | None:
        return next((each for each in self.predicates if each.token == token), None)


def tokens_of(span: Span) -> range:
    return range(span[0], span[1] + 1)


def overlap(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]
