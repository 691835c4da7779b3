import os
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import settings

from tagstudio.cli import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"
Outcome = namedtuple("Outcome", "status out err")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the slow tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep the recent projects and the sample of whoever runs the tests out of reach."""
    monkeypatch.setenv("TAGSTUDIO_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def inputs():
    """The folder of awkward files, whose outcomes `expected.tsv` lists."""
    return Path(__file__).parent / "inputs"


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, for slow tests."""
    if "TAGSTUDIO_DATA" not in os.environ:
        pytest.skip("set TAGSTUDIO_DATA to the folder of corpora")
    return Path(os.environ["TAGSTUDIO_DATA"])


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return Outcome(exit.value.code, *capsys.readouterr())

    return run
