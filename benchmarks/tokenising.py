"""Token and sentence F1 of the plain-text reader, on the raw text of a CoNLL-U file.

    python benchmarks/tokenising.py en_ewt-ud-dev.conllu

The text is rebuilt as the CoNLL 2018 shared task gave it: paragraphs, with no sentence breaks.
"""

import sys
import time
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from tagstudio.formats import Layout, read_document, text


def spans(pieces: Iterable[str]) -> set[tuple[int, int]]:
    """Locate pieces of a text by counting the characters that are not spaces."""
    lengths = (len("".join(piece.split())) for piece in pieces)
    return set(pairwise(accumulate(lengths, initial=0)))


def f1(gold: Sequence[str], system: Sequence[str]) -> float:
    return 200 * len(spans(gold) & spans(system)) / (len(gold) + len(system))


def main(path: str) -> None:
    gold = [record.sentence for record in read_document(path).records if record.sentence]
    raw = ""
    for sentence in gold:
        opens = any(line.startswith(("# newpar", "# newdoc")) for line in sentence.comments)
        raw += ("\n\n" if opens else " ") + str(sentence)
    started = time.process_time()
    sentences = [raw[start:end] for start, end in text.split(raw, Layout("text"))]
    tokens = [word for sentence in sentences for word in text.tokenize(sentence)]
    seconds = time.process_time() - started
    print(f"tokens    F1 {f1([word for sentence in gold for word in sentence.words], tokens):.2f}")
    print(f"sentences F1 {f1([str(sentence) for sentence in gold], sentences):.2f}")
    print(f"{len(tokens) / seconds:,.0f} tokens a second")


if __name__ == "__main__":
    main(sys.argv[1])
