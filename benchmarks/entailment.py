"""Scores and speed of `tagstudio entail`, with the best parses alone and with their near rivals.

    python benchmarks/entailment.py [PAIRS.tsv ...]

Without a file, it judges the bundled example. Loading and compiling are not timed.
"""

import sys
import time
from pathlib import Path

from tagstudio_builtins.entailment.judging import Judge
from tagstudio_builtins.entailment.pairs import EXAMPLE, describe, read_pairs, score

Judge()("Owls hunt mice.", "Mice hunt owls.")
for path in map(Path, sys.argv[1:] or [EXAMPLE]):
    pairs = read_pairs(path)
    for name, best_only in (("best parses", True), ("with rivals", False)):
        judge, start = Judge(best_only=best_only), time.process_time()
        answers = [(pair.gold, bool(judge(pair.premise, pair.hypothesis))) for pair in pairs]
        speed = len(pairs) / (time.process_time() - start)
        scores = score(answers)
        print(f"{path.name}, {name}: {speed:.0f} pairs a second.", scores and describe(scores))
