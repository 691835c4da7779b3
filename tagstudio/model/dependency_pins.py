"""Pins on dependencies: the heads and relations that a person has decided."""

from dataclasses import replace

from tagstudio.model.dependencies import Dependencies, Row, ancestry
from tagstudio.model.errors import EditRefused
from tagstudio.model.syntax import Pin


def honours(word: Row, pin: Pin) -> bool:
    return (pin.head is None or str(pin.head) == word.head) and pin.label in (None, word.deprel)


def pinned(dependencies: Dependencies, word: int, head: bool, label: bool) -> Dependencies:
    """Pin a word's present head, relation or both. What its earlier pin holds stays pinned."""
    earlier = next((pin for pin in dependencies.pins if pin.token == word), Pin(word))
    its_head, its_label = dependencies.heads[word - 1], dependencies.labels[word - 1]
    pin = Pin(
        word,
        head=its_head if head or earlier.head == its_head else None,
        label=its_label if label or earlier.label == its_label else None,
    )
    others = tuple(other for other in dependencies.pins if other.token != word)
    return replace(dependencies, pins=others if pin == Pin(word) else (*others, pin))


def released(dependencies: Dependencies, word: int) -> Dependencies:
    pins = tuple(pin for pin in dependencies.pins if pin.token != word)
    if pins == dependencies.pins:
        raise EditRefused(f"“{dependencies.words[word - 1].form}” is not pinned.")
    return replace(dependencies, pins=pins)


def conflicting(dependencies: Dependencies) -> list[int]:
    """Return words whose pins no tree can honour together: two roots, or a cycle."""
    wanted = {pin.token: 0 if pin.label == "root" else pin.head for pin in dependencies.pins}
    if len(roots := [word for word, head in wanted.items() if head == 0]) > 1:
        return roots[-2:]
    heads = tuple(wanted.get(word) for word in range(1, len(dependencies.heads) + 1))
    for word, head in wanted.items():
        if word in (above := list(ancestry(heads, head))):
            return sorted(set(above))
    return []
