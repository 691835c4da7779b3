"""Accuracy of the bundled models with gold tokens, and calibration of the window's probabilities.

    python benchmarks/accuracy.py [--split test] [--model fast]

Each corpus goes through `tagstudio parse` and `tagstudio evaluate`. Calibration is always on dev.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tagstudio.operations.parsing import load_parser
from tagstudio.operations.sources import read_sentences
from tagstudio.tag import derive

DATA = Path(os.environ["TAGSTUDIO_DATA"])
DOMAINS = ("dialogue", "forum", "law", "literature", "review")
SHOWN = ("f1", "exact", "function_f1", "supertag", "uas", "las", "upos", "lemma")


def corpora(split):
    yield "MASC", "joint", DATA / f"masc/{split}.mrg"
    yield "EWT", "dependencies", DATA / f"ud-english-ewt/en_ewt-ud-{split}.conllu"
    yield "CRAFT", "joint", next(DATA.glob(f"craft/{split}.tree*"))
    for domain in DOMAINS if split == "test" else ():
        yield f"MCTB {domain}", "joint", DATA / f"mctb/{domain}.cleaned.txt"


def tagstudio(*arguments):
    command = [Path(sys.executable).with_name("tagstudio"), *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def calibration_error(pairs):
    """Take (probability, is right) for each word's first choice. Use ten bins of equal width."""
    probabilities, right = np.array(pairs, float).T
    bins = np.minimum(probabilities * 10, 9).astype(int)
    return 100 * np.abs(np.bincount(bins, probabilities - right)).sum() / len(pairs)


def calibration(model):
    choices = {"supertags": [], "heads": [], "dependency heads": []}
    parser = load_parser("joint", model)
    for sentence in (s for s in read_sentences(DATA / "masc/dev.mrg") if s.words):
        gold, odds = (
            derive(sentence.syntax),
            parser.weigh(parser.parse(sentence.words).layers["syntax"]),
        )
        for name in ("supertags", "heads"):
            pairs = zip(getattr(odds, name), getattr(gold, name), strict=True)
            choices[name] += [(ranked[0][1], ranked[0][0] == right) for ranked, right in pairs]
    parser = load_parser("dependencies", model)
    for sentence in read_sentences(DATA / "ud-english-ewt/en_ewt-ud-dev.conllu"):
        pairs = zip(
            parser.rank_heads(sentence.words, (), 1), sentence.dependencies.heads, strict=True
        )
        choices["dependency heads"] += [(best[2], best[0] == right) for (best,), right in pairs]
    return ", ".join(f"{name} {calibration_error(pairs):.1f}" for name, pairs in choices.items())


def main():
    options = argparse.ArgumentParser()
    options.add_argument("--split", choices=["dev", "test"], default="dev")
    options.add_argument("--model", action="append")
    chosen = options.parse_args()
    for model in chosen.model or ["accurate", "fast"]:
        for name, parser, gold in corpora(chosen.split):
            with tempfile.TemporaryDirectory() as folder:
                out = Path(folder, "out.mrg" if parser == "joint" else "out.conllu")
                tagstudio("parse", gold, "--parser", parser, "--model", model, "-o", out)
                scores = tagstudio("evaluate", gold, out)
            listed = ", ".join(f"{key} {scores[key]:.2f}" for key in SHOWN if key in scores)
            print(f"{model}, {name}: {listed}", flush=True)
        print(f"{model}, expected calibration error: {calibration(model)}", flush=True)


if __name__ == "__main__":
    main()
