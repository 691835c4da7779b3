"""Train spaCy's small architecture on a UD treebank, and parse its test split with gold tokens.

    PEERS/bin/python benchmarks/peers_spacy_on_ewt.py TRAIN DEV TEST OUT.conllu
    tagstudio evaluate TEST OUT.conllu

`en_core_web_sm` follows another annotation scheme, so only a retrained one can be compared.
The pipeline is spaCy's own "efficiency" configuration of a tagger and a parser. Training lasts
twelve minutes of one core, and the epoch that is best on DEV parses TEST.
"""

import gzip
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

SECONDS = 12 * 60
Rows = list[list[str]]


def read(path: str) -> Iterator[Rows]:
    """Yield the columns of each sentence's syntactic words."""
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        for block in file.read().strip().split("\n\n"):
            rows = [line.split("\t") for line in block.split("\n")]
            yield [row for row in rows if row[0].isdigit()]


def one_sentence(nlp: Language, rows: Rows) -> Doc:
    starts = [True] + [False] * (len(rows) - 1)
    return Doc(nlp.vocab, [row[1] for row in rows], sent_starts=starts)


def example(nlp: Language, rows: Rows) -> Example:
    gold = Doc(
        nlp.vocab,
        [row[1] for row in rows],
        tags=[row[4] for row in rows],
        heads=[int(row[6]) - 1 if row[6] != "0" else place for place, row in enumerate(rows)],
        deps=[row[7] if row[6] != "0" else "ROOT" for row in rows],
    )
    return Example(one_sentence(nlp, rows), gold)


def parsed(nlp: Language, sentences: list[Rows]) -> Iterator[Rows]:
    for doc in nlp.pipe(one_sentence(nlp, rows) for rows in sentences):
        rows = []
        for word in doc:
            arc = ("0", "root") if word.head.i == word.i else (str(word.head.i + 1), word.dep_)
            rows.append([str(word.i + 1), word.text, "_", "_", word.tag_, "_", *arc, "_", "_"])
        yield rows


def attachment_score(nlp: Language, sentences: list[Rows]) -> float:
    right = [
        gold[6:8] == guess[6:8]
        for golds, guesses in zip(sentences, parsed(nlp, sentences), strict=True)
        for gold, guess in zip(golds, guesses, strict=True)
    ]
    return 100 * sum(right) / len(right)


def main(train: str, dev: str, test: str, out: str) -> None:
    spacy.util.fix_random_seed(0)
    config = init_config(lang="en", pipeline=["tagger", "parser"], optimize="efficiency")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    settings = spacy.registry.resolve(
        {key: nlp.config.interpolate()["training"][key] for key in ("batcher", "optimizer")}
    )
    examples = [example(nlp, rows) for rows in read(train)]
    held_out, best, epoch = list(read(dev)), 0.0, 0
    nlp.initialize(lambda: examples)
    while time.process_time() < SECONDS:
        epoch += 1
        random.shuffle(examples)
        for batch in settings["batcher"](examples):
            nlp.update(batch, drop=config["training"]["dropout"], sgd=settings["optimizer"])
        score = attachment_score(nlp, held_out)
        print(f"epoch {epoch}, {time.process_time():.0f} s: dev LAS {score:.1f}", flush=True)
        if score > best:
            best = score
            blocks = ("\n".join(map("\t".join, rows)) for rows in parsed(nlp, list(read(test))))
            Path(out).write_text("\n\n".join(blocks) + "\n\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
