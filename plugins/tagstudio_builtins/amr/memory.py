"""The labels that each word has had in the sembanks learnt from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tagstudio_builtins.amr.sketch import IN_NAME, NAMED, NOTHING, Sketch
from tagstudio_builtins.amr.words import Word

MAIN, FURTHER, TYPES = "main", "further", "types"  # the keys of overall counts


class Memory:
    def __init__(self, counts: Mapping[str, Mapping[str, int]] | None = None) -> None:
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        for key, labels in (counts or {}).items():
            self.counts[key] = Counter(labels)

    def __getitem__(self, key: str) -> Counter[str]:
        return self.counts.get(key) or Counter()

    def note(self, facts: Iterable[tuple[str, str]], times: int = 1) -> None:
        for key, label in facts:
            self.counts[key][label] += times
            if not self.counts[key][label]:
                del self.counts[key][label]

    def commonest(self, key: str, count: int) -> list[str]:
        ranked = sorted(self[key].items(), key=lambda item: (-item[1], item[0]))
        return [label for label, _ in ranked[:count]]

    def evidence(self, key: str, label: str, among: str | None = None) -> str:
        """Say roughly how often a key has been seen, and how much of that was with the label."""
        seen, total = self[key][label], self[among or key].total()
        share = 0 if not seen else 1 + min(int(5 * seen / max(total, seen)), 4)
        return f"{min(total.bit_length(), 4)}:{share}"


def keys_of(words: Sequence[Word], word: Word) -> tuple[str, str, str, str]:
    """Return the keys of a word's form, its lemma, and its form with each neighbour's."""
    before = words[word.place - 1].lower if word.place else ""
    after = words[word.place + 1].lower if word.place + 1 < len(words) else ""
    lemma = f"lemma {word.lemma} {word.upos}"
    return (
        f"form {word.lower}",
        lemma,
        f"after {before} {word.lower}",
        f"before {word.lower} {after}",
    )


def facts_of(words: Sequence[Word], sketch: Sketch) -> Iterator[tuple[str, str]]:
    labels = sketch.main_labels()
    for word in words:
        label = labels.get(word.place, NOTHING)
        keys = keys_of(words, word)
        # With a parse, the neighbours add little and would double the memory's size.
        yield from ((key, label) for key in (*keys[: 2 if word.tag else 4], MAIN))
        if label.endswith(NAMED) and label != IN_NAME:
            yield TYPES, label
    for place, label in {node.key for node in sketch.nodes if not node.main}:
        yield FURTHER, label
        yield f"beside {labels[place]}", label
        yield f"also {words[place].lower}", label
    for source, role, _, _ in sketch.links:
        yield f"roles {sketch.nodes[source].label}", role
