"""The manual's examples run, and its links lead somewhere."""

import logging
import re
import shutil
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from tagstudio.plugin import discovery

ROOT = Path(__file__).parents[1]


def example(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([\w./-]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_example_prints_a_tree_for_each_sentence(inputs, tmp_path, monkeypatch, capsys):
    shutil.copy(inputs / "outer_wrappers.mrg", tmp_path / "dev.mrg")
    monkeypatch.chdir(tmp_path)
    exec(example("commands.md"), {})
    assert capsys.readouterr().out.count("( (S ") == 4


def test_the_example_plugin_parses_though_another_is_broken(run, tmp_path, monkeypatch, caplog):
    (tmp_path / "flat_plugin.py").write_text(example("plugins.md"))
    (tmp_path / "in.txt").write_text("Owls (often) hunt")
    installed = [
        EntryPoint("bad", "missing:plugin", ""),
        EntryPoint("flat", "flat_plugin:plugin", ""),
    ]
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(discovery, "entry_points", lambda group: installed)
    monkeypatch.setattr(discovery, "plugins", discovery.plugins.__wrapped__)
    with caplog.at_level(logging.WARNING):
        status, out, _ = run("parse", "in.txt", "--parser", "flat")
    assert (status, out) == (0, "(S (X Owls) (X -LRB-) (X often) (X -RRB-) (X hunt))\n")
    assert 'The plugin "bad" was skipped' in caplog.text
