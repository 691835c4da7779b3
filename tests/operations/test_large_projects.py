"""What keeps a large project quick gives the same answers as reading all of it."""

from collections import deque

import pytest

from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations import supertag_cache
from tagstudio.operations.browsing import Census
from tagstudio.operations.gold import corrected
from tagstudio.operations.importing import import_files
from tagstudio.operations.rendering import NothingToDraw, sentence_at
from tagstudio.store import Project


@pytest.fixture
def path(tmp_path):
    trees = [f"(S (NP-SBJ (NNS Owls) (CD {n})) (VP (VBP hunt)))" for n in range(600)]
    trees.append("(S (`` ``) (NP-SBJ (NNP Zoé)) (VP (MD ca) (RB n't)) ('' ''))")
    (tmp_path / "owls.mrg").write_text("\n".join(trees), encoding="utf-8")
    import_files(tmp_path / "owls.tagstudio", [tmp_path / "owls.mrg"])
    return tmp_path / "owls.tagstudio"


def counted(path):
    census = Census(path)
    deque(census.count(), 0)
    return census.words


def test_a_later_launch_derives_only_the_trees_that_have_changed(path, monkeypatch):
    first, derive, derived = counted(path), supertag_cache.derive, []
    monkeypatch.setattr(supertag_cache, "derive", lambda *a: derived.append(a) or derive(*a))
    assert (counted(path), derived) == (first, [])

    with Project.open(path) as project:
        view = project.view(1)
        syntax = view.sentence.syntax
        other = Syntax(Tree("SQ", syntax.tree.children))
        project.edit(view, "syntax", other, "Relabel")
    assert counted(path) != first
    assert len(derived) == 1


@pytest.mark.parametrize("others", [0, 50])
def test_corrected_parses_are_found_whatever_their_spaces_and_quotes(path, others):
    texts = ["“Zoé can't”", "Owls 7 hunt", "owls 8 hunt", *(f"No {n}" for n in range(others))]

    found = corrected(path, texts)

    assert {text: len(each.words) for text, each in found.items()} == {texts[0]: 5, texts[1]: 3}


def test_a_sentence_is_found_by_its_number(path):
    assert sentence_at(path, 600).words == ("Owls", "599", "hunt")
    with pytest.raises(NothingToDraw, match="no sentence 602; it holds 601"):
        sentence_at(path, 602)
