"""Time agreement, assignment, the dashboard and adjudication's keys on a treebank.

python benchmarks/annotators.py GOLD SYSTEM

The two files stand for two annotators, who have both done every sentence.
"""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tagstudio.analysis.disputes import RIGHT, Dispute
from tagstudio.operations.annotators import open_disputes
from tagstudio.operations.assigning import assign
from tagstudio.operations.comparing import compare_annotators
from tagstudio.operations.dashboard import dashboard
from tagstudio.operations.evaluating import paired
from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tagstudio.tag import default_rules


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def main(gold, system):
    pairs = [each for each in paired(gold, system) if each[1].words and each[2]]
    layer = next(iter(pairs[0][1].layers))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "team.tagstudio"
        import_files(path, [gold])
        with Project.open(path, annotator="second") as project:
            edits = [(project.view(n), layer, theirs.layers[layer]) for n, _, theirs in pairs]
            project.edit_many(edits, "Annotate")
            print(f"{len(pairs):,} sentences")
            print(f"assign: {timed(assign, project, ['a', 'b', 'c'], 20)[1]:.2f} s")
            for work in (compare_annotators, open_disputes, dashboard):
                print(f"{work.__name__}: {timed(work, project)[1]:.2f} s")
    choices = []
    gc.freeze()  # as the window does
    for _, ours, theirs in pairs[:500]:
        dispute = Dispute.between(ours.layers[layer], theirs.layers[layer], default_rules())
        for index in dispute.undecided:
            dispute, seconds = timed(dispute.taking, [index], RIGHT)
            choices.append(seconds * 1000)
    print(f"a choice: median {statistics.median(choices):.1f} ms, most {max(choices):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
