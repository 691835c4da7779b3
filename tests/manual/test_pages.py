"""The manual's links lead somewhere, and its references are those of today's product."""

import json
import re
import runpy
from pathlib import Path

import pytest

from tagstudio.cli import COMMANDS
from tagstudio.plugin import discovery
from tagstudio_resources import FOLDER

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])


def text(page):
    return page.read_text(encoding="utf-8")


def links(page):
    """Yield each link's file and anchor."""
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text(page)):
        yield (page.parent / name if name else page), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page).lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_every_page_is_in_the_contents_and_every_picture_on_a_page():
    listed = {target for target, _ in links(DOCS / "README.md")}
    assert set(DOCS.glob("*.md")) - listed == {DOCS / "README.md"}
    assert set(DOCS.glob("pictures/*")) <= {target for page in PAGES for target, _ in links(page)}


def test_the_key_reference_is_current():
    written = runpy.run_path(ROOT / "tools/key_reference.py")["reference"]()
    assert text(DOCS / "keys.md") == written, "Run python tools/key_reference.py"


def test_every_command_is_listed_and_every_option_named_exists(run):
    names = {*COMMANDS, *discovery.commands()} - {"open"}
    assert names == set(
        re.findall(r"^\| `(?!tagstudio)([a-z-]+)", text(DOCS / "commands.md"), re.M)
    )
    helps = [run(name, "--help").out for name in names]
    for group in ("dag", "grammar"):
        inner = re.findall(r"^  ([a-z]+) ", run(group, "--help").out, re.MULTILINE)
        helps += [run(group, name, "--help").out for name in inner]
    options = set(re.findall(r"--[a-z][a-z-]*", "".join(helps)))
    for page in set(PAGES) - {DOCS / "figures.md", DOCS / "architecture.md"}:
        prose = re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)
        assert set(re.findall(r"--[a-z][a-z-]*", prose)) - options == set(), page.name


@pytest.mark.parametrize("model", sorted(FOLDER.glob("models/*/")), ids=lambda model: model.name)
def test_each_bundled_model_is_listed_with_its_size_and_licence(model):
    (row,) = re.findall(rf"^\| `{model.name}` \|.*", text(DOCS / "models.md"), re.MULTILINE)
    size = sum(file.stat().st_size for file in model.iterdir())
    assert f"| {size / 1e6:.0f} MB |" in row
    assert row.endswith(f"| {json.loads(text(model / 'manifest.json'))['licence']} |")
