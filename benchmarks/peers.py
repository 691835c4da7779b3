"""Time one parser on sentences of gold tokens, in this process, and print its CPU seconds.

    python benchmarks/peers.py spacy|supar|PARSER/MODEL SENTENCES.json

`parsing.py` runs this in each parser's own environment. Loading is not timed.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Sentences = list[list[str]]
Parse = Callable[[Sentences], object]
_SUPAR_BATCH = 2000  # words


def spacy() -> Parse:
    """The small English model's tok2vec, tagger and parser."""
    import spacy
    from spacy.tokens import Doc

    unused = ["ner", "lemmatizer", "attribute_ruler", "senter"]
    nlp = spacy.load("en_core_web_sm", exclude=unused)
    return lambda sentences: list(nlp.pipe(Doc(nlp.vocab, words) for words in sentences))


def supar() -> Parse:
    """The default BiLSTM biaffine network, with random weights.

    Those would send every sentence through its tree repair, so that step is left out.
    """
    import torch
    from supar.models import BiaffineDependencyModel

    torch.set_num_threads(1)
    model = BiaffineDependencyModel(n_words=20_000, n_rels=50, n_chars=130, feat=["char"]).eval()

    def padded(rows: list[list[int]], width: int) -> list[list[int]]:
        return [row + [0] * (width - len(row)) for row in rows]

    @torch.no_grad()
    def parse_batch(batch: Sentences) -> None:
        batch = [["<root>", *words] for words in batch]
        length, letters = len(batch[-1]), min(20, max(len(w) for words in batch for w in words))
        numbers = padded([[2 + hash(w) % 19_000 for w in words] for words in batch], length)
        spelled = [
            padded([[2 + ord(c) % 128 for c in w[:letters]] for w in words], letters)
            + [[0] * letters] * (length - len(words))
            for words in batch
        ]
        words = torch.tensor(numbers)
        arcs, relations = model.decode(*model(words, [torch.tensor(spelled)]), words.ne(0))
        arcs.tolist(), relations.tolist()

    def parse(sentences: Sentences) -> None:
        batch: Sentences = []
        for words in sorted(sentences, key=len):
            if batch and len(words) * len(batch) > _SUPAR_BATCH:
                parse_batch(batch)
                batch = []
            batch.append(words)
        parse_batch(batch)

    return parse


def ours(name: str, model: str) -> Parse:
    import tagstudio

    parser = tagstudio.load_parser(name, model)
    if name == "joint":
        return lambda sentences: [str(parse.tree) for parse in parser.parse_many(sentences)]
    return parser.parse_many


def main(name: str, file: str) -> None:
    sentences = json.loads(Path(file).read_bytes())
    peers = {"spacy": spacy, "supar": supar}
    parse = peers[name]() if name in peers else ours(*name.split("/"))
    parse([["Ready", "."]])
    started = time.process_time()
    parse(sentences)
    print(time.process_time() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
