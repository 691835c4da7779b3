import pytest

from tagstudio.formats.penn import parse_tree
from tagstudio.model.errors import EditRefused
from tagstudio.tag import default_rules, extract, replay
from tagstudio.tag.bracketing import set_tag, shift

TREE = "( (CODE <a>) (S (NP-SBJ (PRP It)) (VP (VBD sank) (NP (-NONE- *)) (ADVP (RB fast)))))"
SUNK = extract(parse_tree(TREE))
FAST = 3


def test_a_tag_must_suit_its_supertag():
    assert set_tag(SUNK, 2, "VBN", default_rules()).entry(2).pos == "VBN"
    with pytest.raises(EditRefused, match="anchored by N◇"):
        set_tag(SUNK, 2, "NN", default_rules())


def test_a_modifier_steps_through_its_places_and_back():
    raised, lowered = shift(SUNK, FAST, upwards=True), shift(SUNK, FAST, upwards=False)
    assert "(VP (VP (VBD sank) (NP (-NONE- *))) (ADVP" in str(replay(raised))
    assert "(VP (VBD sank) (ADVP (RB fast)) (NP (-NONE- *)))" in str(replay(lowered))
    assert shift(raised, FAST, upwards=False) == SUNK == shift(lowered, FAST, upwards=True)
    with pytest.raises(EditRefused, match="cannot go higher"):
        shift(raised, FAST, upwards=True)
    with pytest.raises(EditRefused, match="not a modifier"):
        shift(SUNK, 1, upwards=True)
