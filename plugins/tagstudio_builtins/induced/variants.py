"""The ways to weigh and search a sentence's graph: ours, and the eight of Olney's experiment."""

from itertools import product
from typing import NamedTuple

CONTEXTS = ("local", "global")


class Variant(NamedTuple):
    context: str | None  # whose substitutes weigh the arcs; ours has word classes instead
    is_projective: bool
    has_prior: bool

    @property
    def name(self) -> str:
        parts = ["projective"] * self.is_projective + ["prior"] * self.has_prior
        return "+".join([self.context, *parts]) if self.context else "ours"


OURS = Variant(None, is_projective=True, has_prior=False)
_OLNEYS = (Variant(*each) for each in product(CONTEXTS, (False, True), (False, True)))
VARIANTS = {variant.name: variant for variant in (OURS, *_OLNEYS)}
