"""Each example of the manual runs by itself, and prints what its `# →` comments say."""

import io
import logging
import re
import shlex
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import tagstudio
from tagstudio.plugin import discovery

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SLOW = re.compile(r"tagstudio (train|learn|dag learn)|train_parser|--workers")
# These open the window, or need a server, a download or a corpus, so only their usage is checked.
UNRUNNABLE = re.compile(r"^(demo|\S+\.\w+)$|://|finnish|masc/")


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def examples(language, holding):
    return [
        pytest.param(
            block, id=f"{page.stem}-{n}", marks=[pytest.mark.slow] * bool(SLOW.search(block))
        )
        for page in PAGES
        for n, block in enumerate(blocks(page, language), 1)
        if re.search(holding, block)
    ]


def commands(block):
    """Yield the standard input and the arguments of each `tagstudio` command."""
    for line in block.replace("\\\n", " ").splitlines():
        if found := re.match(r"(?:echo '(.*)' \| )?(?:\.venv/bin/)?tagstudio (.*)", line):
            yield found[1] or "", shlex.split(found[2], comments=True)


def missing(block, printed):
    return [shown for shown in re.findall(r"# → (.*)", block) if shown not in printed]


def install(monkeypatch, folder, **plugins):
    entries = [EntryPoint(name, value, "") for name, value in plugins.items()]
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(discovery, "entry_points", lambda group: entries)
    monkeypatch.setattr(discovery, "plugins", discovery.plugins.__wrapped__)


@pytest.mark.parametrize("block", examples("sh", r"tagstudio "))
def test_commands(block, run, files, monkeypatch):
    for project in re.findall(r"tagstudio import (\S+) \S+ *(?:#|\n)", block):
        (files / project).unlink()  # the example makes it
    if "pip install ./examples/branching" in block:
        install(monkeypatch, ROOT / "examples/branching", branching="tagstudio_branching:plugin")
    printed = ""
    for given, arguments in commands(block):
        if UNRUNNABLE.search(" ".join(arguments)):
            arguments.append("--help")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        before = set(files.iterdir())
        status, out, err = run(*arguments)
        assert status == 0, f"{shlex.join(arguments)}\n{err}"
        assert out or err or set(files.iterdir()) > before, shlex.join(arguments)
        printed += out
    assert missing(block, printed) == []


@pytest.mark.parametrize("block", examples("python", r"print\("))
def test_python(block, files, monkeypatch, capsys):
    monkeypatch.chdir(files)
    exec(block, {})
    printed = capsys.readouterr().out
    assert printed and missing(block, printed) == []


def test_the_example_plugin_parses_though_another_is_broken(run, tmp_path, monkeypatch, caplog):
    (example,) = blocks(ROOT / "docs/plugins.md", "python")
    (tmp_path / "flat_plugin.py").write_text(example)
    (tmp_path / "in.txt").write_text("Owls (often) hunt")
    install(monkeypatch, tmp_path, bad="missing:plugin", flat="flat_plugin:plugin")
    with caplog.at_level(logging.WARNING):
        status, out, _ = run("parse", "in.txt", "--parser", "flat")
    assert (status, out) == (0, "(S (X Owls) (X -LRB-) (X often) (X -RRB-) (X hunt))\n")
    assert 'The plugin "bad" was skipped' in caplog.text


def test_the_example_grammars_accept_their_sentences():
    english, counting = blocks(ROOT / "docs/own-grammars.md", "text")
    assert tagstudio.OwnGrammar(english).parse("John really likes Mary")
    assert tagstudio.OwnGrammar(counting).parse("aabbccdd")
