"""Drafting graphs for a project, with what its accepted graphs have taught."""

import json
from functools import cache
from pathlib import Path

from tagstudio.plugin.discovery import find_parser
from tagstudio.plugin.graphs import GraphParser
from tagstudio_resources import FOLDER


@cache
def _bundled_drafter() -> GraphParser:
    parser = find_parser("amr").load(None)
    assert isinstance(parser, GraphParser), "the amr parser drafts graphs"
    return parser


def project_drafter(path: Path) -> GraphParser:
    """Return this process's one drafter, having learnt from the project."""
    learn_from_project(parser := _bundled_drafter(), path)
    return parser


def learn_from_project(parser: GraphParser, path: Path) -> None:
    from tagstudio.store import Project

    with Project.open(path) as project:
        accepted = project.stream("graph", statuses=["accepted"], best=True)
        sentences = [found.sentence for found in accepted]
    parser.learn_graphs(sentences)


@cache
def common_concepts() -> list[str]:
    """Return the concepts that the bundled model knows, commonest first."""
    return json.loads((FOLDER / "models" / "amr" / "concepts.json").read_bytes())
