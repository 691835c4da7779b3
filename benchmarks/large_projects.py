"""Build the projects of 50,000 and 500,000 sentences that the other scripts time.

    TAGSTUDIO_DATA=… python benchmarks/large_projects.py FOLDER

FOLDER/usual and FOLDER/tenfold each get the six files and `project.tagstudio`. Its first document
holds three fifths of the sentences. Two annotators have accepted a hundredth of them, and a system
has proposed trees for a twentieth.
"""

import gzip
import os
import sys
from itertools import islice
from pathlib import Path

from tagstudio.cli import main as tagstudio
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.importing import import_files
from tagstudio.store import Project

PROJECT = "project.tagstudio"
FILES = {
    "masc.mrg": "masc/train.mrg.gz",
    "ewt.conllu": "ud-english-ewt/en_ewt-ud-train.conllu.gz",
    "roles.conllu": "up-english-ewt/en_ewt-up-dev.conllu",
    "craft.mrg": "craft/dev.tree",
    "dev.mrg": "masc/dev.mrg",
    "bio.amr": "amr-bio/dev.txt",
}


def write_files(folder: Path, times: int) -> None:
    folder.mkdir(parents=True)
    for name, source in FILES.items():
        content = Path(os.environ["TAGSTUDIO_DATA"], source).read_bytes()
        content = gzip.decompress(content) if source.endswith(".gz") else content
        (folder / name).write_bytes((content.rstrip() + b"\n\n") * times)


def annotate(path: Path, annotator: str, differs_every: int) -> None:
    with Project.open(path, annotator=annotator) as project:
        trees = (view for view in project.views() if view.bare.words and view.sentence.syntax)
        for view in list(islice(trees, project.count() // 100)):
            if view.number % differs_every == 0:
                wrapped = Syntax(Tree("X", (view.sentence.syntax.tree,)))
                view = project.edit(view, "syntax", wrapped, "Wrap the tree").view
            project.set_status(view, ["syntax"], "accepted")


def propose(folder: Path) -> None:
    system = folder / "system.mrg"
    system.write_bytes((folder / "dev.mrg").read_bytes().replace(b"(ADVP", b"(ADJP"))
    command = ["import", str(folder / PROJECT), str(system), "--attach", "--as", "system"]
    try:
        tagstudio([*command, "--document", "dev.mrg"])
    except SystemExit as end:
        if end.code:
            raise


def main() -> None:
    for name, times in ("usual", 1), ("tenfold", 10):
        folder = Path(sys.argv[1], name)
        write_files(folder, times)
        print(import_files(folder / PROJECT, [folder / file for file in FILES]).sentences)
        annotate(folder / PROJECT, "first", 7)
        annotate(folder / PROJECT, "second", 11)
        propose(folder)


if __name__ == "__main__":
    main()
