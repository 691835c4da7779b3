from dataclasses import replace

import pytest

from tagstudio.analysis.pairing import Mismatch, pair
from tagstudio.formats.penman import parse_graph
from tagstudio.model.sentence import Sentence

OWLS, FOG, WORDLESS = Sentence(("Owls", "hunt")), Sentence(("Fog", "lifts")), Sentence(())
A, B = replace(OWLS, id="a"), replace(FOG, id="b")


def test_ids_pair_sentences_in_any_order():
    assert pair([A, WORDLESS, B], [B, A]) == [(0, 1), (2, 0)]


def test_order_decides_when_ids_are_absent_repeated_or_renumbered():
    renumbered = [replace(OWLS, id="b"), replace(FOG, id="c")]
    for system in ([OWLS, FOG], [A, replace(FOG, id="a")], renumbered):
        assert pair([A, B], system) == [(0, 0), (1, 1)]


def test_wordless_trees_are_passed_over():
    assert pair([WORDLESS, OWLS, FOG], [OWLS, WORDLESS, WORDLESS, FOG]) == [(1, 0), (2, 3)]
    assert pair([WORDLESS, OWLS, FOG], [None, None, FOG]) == [(1, None), (2, 2)]


def test_a_failed_parse_keeps_its_place():
    assert pair([OWLS, FOG], [None, FOG]) == pair([A, B], [None, B]) == [(0, None), (1, 1)]
    assert pair([None, FOG], [OWLS, FOG]) == pair([None, B], [A, B]) == [(1, 1)]


def test_penn_spellings_are_the_same_words():
    gold = Sentence(("(", "1/2", "12 500", '"'))
    assert pair([gold], [Sentence(("-LRB-", "1\\/2", "12_500", "``"))]) == [(0, 0)]


def test_a_graph_pairs_by_its_text_unless_it_is_aligned():
    graph = Sentence(("Ow", "ls", "hunt"), graph=parse_graph("(h / hunt-01)"))
    assert pair([OWLS], [graph]) == [(0, 0)]
    with pytest.raises(Mismatch):
        pair([OWLS], [replace(graph, graph=parse_graph("(h / hunt-01~e.2)"))])


@pytest.mark.parametrize(
    ("gold", "system", "places", "cause"),
    [
        ([OWLS, FOG], [FOG], (0, 0), 'word 1 is "Fog", not "Owls"'),
        ([OWLS], [Sentence(("Owls",))], (0, 0), "1 words, not 2"),
        ([OWLS, FOG], [OWLS], (1, None), "sentence 2 has no partner"),
        ([OWLS], [OWLS, FOG], (None, 1), "sentence 2 has no partner"),
        ([A, B], [B], (0, None), 'id "a"'),
        ([A], [B, A], (None, 0), 'id "b"'),
        ([A, B], [replace(OWLS, id="b"), A], (1, 0), 'word 1 is "Owls"'),
    ],
)
def test_the_first_mismatch_is_named(gold, system, places, cause):
    with pytest.raises(Mismatch, match=cause) as mismatch:
        pair(gold, system)
    assert (mismatch.value.gold, mismatch.value.system) == places


def test_a_partial_source_may_cover_some_ids():
    assert pair([A, B], [B], partial=True) == [(1, 0)]
