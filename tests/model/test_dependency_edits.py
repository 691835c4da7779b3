import pytest

from tagstudio.model import dependency_edits as edits
from tagstudio.model.dependencies import Dependencies, Row, attach_word, relabel_word
from tagstudio.model.dependency_pins import conflicting, pinned
from tagstudio.model.errors import EditRefused

OWLS = Dependencies(
    (
        Row("1", "Owls", head="2", deprel="nsubj"),
        Row("2", "hunt", head="0", deprel="root"),
        Row("3", "mice", head="2", deprel="obj", misc="SpaceAfter=No"),
        Row("4", ".", head="2", deprel="punct"),
    )
)


def column(dependencies, name):
    return [getattr(row, name) for row in dependencies.rows]


def test_features_are_sorted_as_ud_wants():
    edited = edits.set_cell(OWLS, "1", "FEATS", "NumType=Card|Number=Plur|Case=Nom,Acc|")

    assert edited.row("1").feats == "Case=Acc,Nom|Number=Plur|NumType=Card"


@pytest.mark.parametrize(
    ("id", "name", "text", "cause"),
    [
        ("1", "FEATS", "Plur", "Features are written"),
        ("1", "UPOS", "NO UN", "cannot hold spaces"),
        ("1", "LEMMA", "a\tb", "tab"),
        ("1", "HEAD", "²", "word's number"),
        ("1", "HEAD", "9", "cannot depend"),
        ("1", "DEPS", "1:nsubj", "another node"),
        ("1", "DEPS", "2:root", "goes with the head 0"),
        ("2", "DEPREL", "obj", "is the root"),
    ],
)
def test_a_cell_refuses_what_is_not_conllu(id, name, text, cause):
    with pytest.raises(EditRefused, match=cause):
        edits.set_cell(OWLS, id, name, text)


def test_calling_a_word_root_makes_it_the_root():
    assert relabel_word(OWLS, 3, "root").heads == (2, 3, 0, 2)


def test_the_first_enhanced_arc_brings_a_whole_graph_that_stays_connected():
    enhanced = edits.add_enhanced(OWLS, "1", ("3", "nmod"))

    assert column(enhanced, "deps") == ["2:nsubj|3:nmod", "0:root", "2:obj", "2:punct"]
    with pytest.raises(EditRefused, match="cut “mice” off"):
        edits.set_enhanced(enhanced, "3", [])
    assert edits.without_enhanced(enhanced) == OWLS


def test_empty_nodes_are_numbered_in_order_and_leave_no_orphans():
    one = edits.set_cell(edits.add_empty_node(OWLS, "2", "eat"), "3", "DEPS", "2.1:obj")
    two = edits.add_empty_node(one, "2", "and")
    assert (column(two, "id")[2:4], two.row("3").deps) == (["2.1", "2.2"], "2.2:obj")

    assert edits.delete_empty_node(two, "2.2").row("3").deps == "2:obj"


def test_a_multiword_token_takes_over_the_spacing_and_gives_it_back():
    grouped = edits.group_words(OWLS, 2, 3)

    assert grouped.rows[1] == Row("2-3", "huntmice", misc="SpaceAfter=No")
    assert column(edits.group_words(grouped, 3, 4), "id") == ["1", "2-4", "2", "3", "4"]
    assert edits.dissolve_multiword(grouped, 3) == OWLS


def test_pins_that_make_a_cycle_or_two_roots_are_named():
    def pin(dependencies, word, head):
        return pinned(attach_word(dependencies, word, head), word, head=True, label=False)

    assert conflicting(pin(pin(OWLS, 4, 3), 1, 3)) == []
    assert conflicting(pin(pin(pin(OWLS, 4, 3), 1, 3), 3, 1)) == [1, 3]
    assert conflicting(pin(pin(OWLS, 1, 0), 3, 0)) == [1, 3]
