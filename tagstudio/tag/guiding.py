"""The order in which an annotator is led through a derivation."""

from collections.abc import Collection

from tagstudio.model.derivation import Derivation


def next_to_check(derivation: Derivation, passed: Collection[int]) -> int | None:
    """Return the first word not yet passed, from the root downwards, or None after the last."""
    dependents = derivation.dependents()
    order = list(dependents[0])
    for token in order:
        order += dependents[token]
    order += range(1, len(derivation.entries) + 1)  # an unfinished derivation may have a cycle
    return next((token for token in order if token not in passed), None)
