"""A token edit: some neighbouring tokens give way to others."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Splice:
    """Replaces the tokens `first` to `last` by `forms`. If `last` is `first - 1`, it inserts."""

    first: int
    last: int
    forms: tuple[str, ...]

    @property
    def old(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def new(self) -> range:
        return range(self.first, self.first + len(self.forms))

    @property
    def main(self) -> int:
        """Which of the forms, from 0, takes over the old analysis."""
        return next((at for at, form in enumerate(self.forms) if not is_punctuation(form)), 0)

    def moved(self, token: int) -> range:
        """Return the tokens that an old one has become."""
        if token in self.old:
            return self.new
        token += len(self.new) - len(self.old) if token >= self.first else 0
        return range(token, token + 1)

    def words(self, old: tuple[str, ...]) -> tuple[str, ...]:
        return (*old[: self.first - 1], *self.forms, *old[self.last :])


def is_punctuation(form: str) -> bool:
    return all(unicodedata.category(each).startswith("P") or each == "`" for each in form)
