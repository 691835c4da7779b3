"""The order in which an annotator is led through a derivation."""

from collections.abc import Collection

from tagstudio.model.derivation import Derivation


def next_to_check(derivation: Derivation, passed: Collection[int]) -> int | None:
    """Return the first word not yet passed, or None after the last.

    The order goes down from the root, and finishes each phrase before the next.
    """
    dependents = derivation.dependents()
    # An unfinished derivation may have a cycle, whose words come last.
    pending = [*range(len(derivation.entries), 0, -1), *reversed(dependents[0])]
    seen = set()
    while pending:
        token = pending.pop()
        if token not in passed:
            return token
        if token not in seen:
            seen.add(token)
            pending += reversed(dependents[token])
    return None
