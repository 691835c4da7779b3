"""What a parser of semantic roles may offer beyond `parse_many`, and what it may need."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from tagstudio.analysis.masks import is_masked
from tagstudio.model.role_places import with_heads, with_spans
from tagstudio.model.roles import PARTICLE, Predicate, Roles
from tagstudio.plugin.interface import Parser

__all__ = ["PARTICLE", "RoleParser", "is_masked", "with_heads", "with_spans"]


class RoleParser(Parser):
    @abstractmethod
    def label_many(
        self, sentences: Iterable[tuple[Sequence[str], Sequence[Predicate]]]
    ) -> Iterator[Roles]:
        """Find the arguments of given predicates, and the sense of any that has no roleset."""

    def label(self, words: Sequence[str], predicates: Sequence[Predicate]) -> Roles:
        return next(self.label_many([(words, predicates)]))
