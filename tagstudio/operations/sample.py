"""The sample project. Every analysis in it is model-labelled."""

from dataclasses import replace
from pathlib import Path

from tagstudio.formats import ReadOptions, read_document
from tagstudio.operations.home import home_folder
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project
from tagstudio_resources import FOLDER

_FILES = FOLDER / "sample"
_FILE, _NAME = "Sample.tagstudio", "Sample (model-labelled)"
# Each file's author. The trees are the bundled parser's output, errors included.
_ANALYSES = {
    "trees.mrg": "joint/accurate",
    "dependencies.conllu": "language model",
    "roles.jsonl": "language model",
    "graphs.amr": "language model",
}


def is_sample(path: Path) -> bool:
    return path == home_folder() / _FILE


def sample_project() -> Path:
    """Return the user's own copy, with their earlier edits; make it if there is none."""
    path = home_folder() / _FILE
    if not path.exists():
        unfinished = path.with_name("Sample (unfinished).tagstudio")
        unfinished.unlink(missing_ok=True)
        with Project.open(unfinished, create=True) as project:
            _fill(project)
        unfinished.replace(path)
    return path


def _fill(project: Project) -> None:
    document = read_document(_FILES / "sentences.txt", ReadOptions(lines=True))
    with project.importing() as staging:
        staging.add(replace(document, name=_NAME), origin="sample.txt")
    views = {view.bare.words: view for view in project.views()}
    for file, author in _ANALYSES.items():
        project.propose(
            author,
            (
                (views[sentence.words], layer, value)
                for sentence in read_sentences(_FILES / file)
                for layer, value in sentence.layers.items()
            ),
        )
