import pytest

from tagstudio.amr.alignment import Aligner
from tagstudio.amr.spelling import cardinal, ordinal
from tagstudio.formats.graphs import parse_graph
from tagstudio.model.graph import aligned_tokens


def words_of(text, penman, aligner=None):
    """Each variable's and constant's word."""
    words = text.split()
    graph = (aligner or Aligner()).align(words, parse_graph(penman))
    marks = [(each.variable, each.alignment) for each in graph.instances]
    marks += [(edge.target, edge.target_alignment) for edge in graph.edges if edge.constant]
    return {name: words[token - 1] for name, mark in marks for token in aligned_tokens(mark)}


def test_inflections_pronouns_modals_and_negation_find_their_words():
    penman = "(p / possible-01 :polarity - :ARG1 (s / see-01 :ARG0 (m / mouse) :ARG1 (i / i)))"
    found = words_of("Mice could not see me", penman)
    assert found == {"p": "could", "-": "not", "s": "see", "m": "Mice", "i": "me"}


def test_a_name_and_its_type_stand_on_its_first_word():
    found = words_of("in New York", '(c / city :name (n / name :op1 "New" :op2 "York"))')
    assert found == {"c": "New", "n": "New", '"New"': "New", '"York"': "York"}


def test_a_repeated_concept_goes_to_the_word_near_its_neighbours():
    penman = "(c / chase-01 :ARG1 (d / dog :mod (s / small)) :ARG0 (d2 / dog :mod (b / big)))"
    found = words_of("the big Dogs chase all the small dogs", penman)
    assert (found["d2"], found["d"]) == ("Dogs", "dogs")


def test_an_annotators_alignment_is_kept():
    assert words_of("cats sleep", "(s / sleep-01~e.0 :ARG0 (c / cat))")["s"] == "cats"


def test_another_language_is_aligned_from_its_sembank():
    nouns, verbs = {"kissa": "cat", "koira": "dog"}, {"nukkuu": "sleep-01", "syö": "eat-01"}
    sembank = [
        ([noun, verb], parse_graph(f"(v / {verbs[verb]} :ARG0 (n / {nouns[noun]}))"))
        for noun in nouns
        for verb in verbs
    ]
    found = words_of("syö koira", "(v / eat-01 :ARG0 (n / dog))", Aligner(sembank))
    assert found == {"v": "syö", "n": "koira"}


@pytest.mark.parametrize(
    ("word", "values"),
    [
        ("1,200.5", (1200.5, None)),
        ("Twenty-one", (21, None)),
        ("twenty-third", (None, 23)),
        ("3rd", (None, 3)),
        ("1,2", (None, None)),
    ],
)
def test_numbers_are_read(word, values):
    assert (cardinal(word), ordinal(word)) == values
