import pytest

from tagstudio.amr.completion import complete_command, complete_text
from tagstudio.amr.frames import Frame, Frames
from tagstudio.amr.lexicon import Lexicon
from tagstudio.amr.sembank import Sembank
from tagstudio.amr.words import guess_words
from tagstudio.formats.penman import parse_graph

GRAPH = parse_graph("(w / want-01 :ARG0 (b / boy))")
WANT = Frame("want-01", "desire", ["wanting"], {":ARG0": "wanter", ":ARG1": "thing wanted"})
LEXICON = Lexicon(Frames([WANT]), common=["wander-01", "girl"])


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("w :", ":ARG1"),
        ("w ", ":ARG1"),
        (":loc", ":location"),
        ("b :arg0-", ":ARG0-of"),
        ("w :ARG1 gi", "girl"),
        ("w :ARG1 b", "b"),
        ("w :ARG1 wanting", "want-01"),
        ("w :ARG1 univ", "university"),
        ("w :mode i", "imperative"),
        ("w :ARG1 (x / wan", "wander-01"),
        ("top wan", "wander-01"),
        ("rep", "replace"),
        ("replace c", "concept at"),
        ("replace role at w ", ":ARG0 b"),
        ("replace role at w :ARG0 b with :", ":ARG1"),
        ("merge b ", "into"),
        ("move b to ", "w"),
    ],
)
def test_the_likeliest_word_comes_first(line, first):
    assert complete_command(line, GRAPH, LEXICON).suggestions[0].text == first


def test_a_role_in_the_text_is_explained_by_its_nodes_frame():
    typed, suggestions = complete_text("(w / want-01 :ARG0 (b / boy) :A", LEXICON, ")")
    assert (typed, suggestions[0]) == (":A", (":ARG1", "thing wanted"))


def test_the_projects_graphs_give_concepts_and_similar_sentences():
    sembank = Sembank()
    sembank.put("owls", ["The", "owls", "hunt"], parse_graph("(h / hunt-01 :ARG0 (o / owl))"))
    sembank.put("rain", ["The", "rain", "falls"], parse_graph("(r / rain-01)"))
    assert sembank.similar(["The", "owls", "sleep"], 5) == ["owls", "rain"]
    assert Lexicon(usage=sembank.usage).concepts("hun") == [("hunt-01", "1 here")]
    sembank.put("owls", [], None)
    assert sembank.similar(["owls"], 5) == Lexicon(usage=sembank.usage).concepts("hun") == []


def test_words_are_offered_as_frames_dates_and_names():
    assert LEXICON.for_words(["wants"], [{"wants", "want"}])[0] == "want-01"
    assert LEXICON.for_words(["4", "May"], [{"4"}, {"may"}])[0] == "date-entity 4 May"
    assert "city New York" in LEXICON.for_words(["New", "York"], [{"new"}, {"york"}])


def test_an_unaligned_node_is_given_the_word_that_spells_it():
    assert guess_words(GRAPH, ["Boys", "wanted", "it"]) == {"b": 1, "w": 2}
