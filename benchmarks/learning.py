"""What 200 corrections teach: `python benchmarks/learning.py CORPORA [DOMAIN...]`.

A project has 600 random sentences of an MCTB domain. It accepts the gold trees of 200, and learns
as the button does. The models before and after are scored on the domain's other 400 sentences,
which the project never saw, and on MASC's development set.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from tagstudio.operations.adapting import plan_lesson, take_lesson
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.importing import import_files
from tagstudio.operations.sources import read_sentences
from tagstudio.operations.training import score_model
from tagstudio.store import Project
from tagstudio.tag import default_rules

CORRECTED, IN_PROJECT = 200, 600
DOMAINS = ("dialogue", "forum", "law", "literature", "review")


def learn(trees, path):
    write_sentences(trees, path.with_suffix(".mrg"))
    import_files(path, [path.with_suffix(".mrg")])
    with Project.open(path) as project:
        for view in list(project.views())[:CORRECTED]:
            project.set_status(view, ["syntax"], "accepted")
    started, computed = time.perf_counter(), time.process_time()
    lesson = take_lesson(plan_lesson(path))
    elapsed, computed = time.perf_counter() - started, time.process_time() - computed
    print(f"{path.stem}: {elapsed:.0f} s, of CPU {computed:.0f} s. {lesson}", flush=True)
    return lesson.card


def compare(title, card, gold):
    before, after = (
        score_model(model, ["joint"], gold, default_rules())["joint"]
        for model in (card.rival, card.location)
    )
    for measure in ("f1", "supertag", "las"):
        old, new = before[measure], after[measure]
        removed = (new - old) / (100 - old)
        print(f"  {title:9}{measure:9}{old:6.2f} → {new:6.2f}, errors {-removed:+.0%}", flush=True)


def main(corpora, domains, folder):
    os.environ["TAGSTUDIO_HOME"] = str(folder)
    masc = [each for each in read_sentences(corpora / "masc" / "dev.mrg") if each.words]
    for domain in domains:
        trees = list(read_sentences(corpora / "mctb" / f"{domain}.cleaned.txt"))
        random.Random(0).shuffle(trees)
        card = learn(trees[:IN_PROJECT], folder / f"{domain}.tagstudio")
        compare("the rest", card, trees[IN_PROJECT:])
        compare("MASC dev", card, masc)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2:] or DOMAINS, Path(scratch))
