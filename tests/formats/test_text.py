import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats import default_layout
from tagstudio.formats.text import _chunks, looks_like_lines, offsets, split, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, and they won’t.", "I ca n't , and they wo n’t ."),
        ("She cannot've gone; we're gonna see.", "She cannot 've gone ; we 're gon na see ."),
        ("O'Neil's dogs' well-known e-mail", "O'Neil 's dogs ' well - known e-mail"),
        ('"Stop!" (he said)...', '" Stop ! " ( he said ) ...'),
        (
            "Dr. J. Lee paid $1,200.50 (5%) at 9:30pm.",
            "Dr. J. Lee paid $ 1,200.50 ( 5 % ) at 9:30 pm .",
        ),
        ("The U.S. firm AT&T, e.g., said no.", "The U.S. firm AT&T , e.g. , said no ."),
        ("See (https://a.example/b-c?d=1&e).", "See ( https://a.example/b-c?d=1&e ) ."),
        ("Ask a.b-c@d.example and/or me :)", "Ask a.b-c@d.example and / or me :)"),
        ("cafe\u0301s, नमस्ते! 👍🏽", "cafe\u0301s , नमस्ते ! 👍🏽"),
        ("I do n't like John 's _real_ file_name", "I do n't like John 's _ real _ file_name"),
    ],
)
def test_tokens_follow_the_treebanks(text, tokens):
    assert tokenize(text) == tuple(tokens.split())


@given(st.text("aI1 .,'’-_/:@()nts\u0301\u200d\n", max_size=25) | st.text(max_size=25))
def test_tokens_are_the_users_own_characters(text):
    words = tokenize(text)
    assert all(words)
    assert "".join(words) == "".join(text.split())
    assert tuple(text[start:end] for start, end in offsets(text, words)) == words


def test_words_that_the_text_spells_otherwise_share_its_span():
    text = 'Près du port, "ici"'
    spans = offsets(text, ["Près", "de", "le", "port", ",", "``", "ici", "''"])
    assert [text[a:b] for a, b in spans] == ["Près", "du", "du", "port", ",", '"', "ici", '"']


@given(st.text("ab ", max_size=10), st.lists(st.text("abc", min_size=1, max_size=2), max_size=8))
def test_every_word_gets_a_span_inside_the_text(text, words):
    spans = offsets(text, words)
    assert len(spans) == len(words)
    assert list(spans) == sorted(spans)
    assert all(0 <= start <= end <= len(text) for start, end in spans)


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Lee met J. R. Hart at 5 p.m. on Friday.| They left the U.S.| Then it rained.",
        '"Why?" she asked.| "Because."| He left (see Fig. 2).| Wait... what?',
        "The tide turned and the\n  ferry left.| Gulls followed\nit.",
        "Harbour notes|\n  \nThe tide turned.",
        "Bring:|\n1. A rope.|\n2. A lamp.",
        "潮が変わった。|「船が出た。」と言った。",
    ],
)
def test_running_text_is_split_into_sentences(read, marked):
    records = read("a.txt", marked.replace("|", ""))
    assert [r.sentence.text for r in records] == [" ".join(s.split()) for s in marked.split("|")]


def test_lines_are_sentences_when_asked(sample):
    assert [r.sentence.text for r in sample("bom_crlf_blank_lines.txt", lines=True)] == [
        "The kettle whistled.",
        "Wait\x85the tide turns.",
        "Gulls follow the ferry.",
        "The kettle whistled.",
    ]


def test_given_tokens_are_taken_as_they_are(read):
    (record,) = read("a.txt", "Don't  re-do -LRB- 12\xa0500 -RRB-. Ever", tokenized=True)
    assert record.sentence.words == ("Don't", "re-do", "(", "12\xa0500", ").", "Ever")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The tide turned.\nGulls follow the ferry\nWe left.", True),
        ("the tide turned\ngulls follow the ferry\nwe left", True),
        ("The tide turned at noon and the ferry, which had\nwaited all morning, left.", False),
        ("The tide turned. We left.\nGulls followed. It rained.", False),
    ],
)
def test_one_sentence_a_line_is_recognised(text, expected):
    assert looks_like_lines(text) == expected


PIECES = [*"。.?)*,", "owl", "The", "Dr.", "1.", ":D", ":(", "-", "\n", "\t", *" " * 9]


@given(st.lists(st.sampled_from(PIECES), min_size=60, max_size=200).map("".join))
def test_passing_over_the_middle_of_a_line_moves_no_boundary(text):
    with mock.patch("tagstudio.formats.text._CHUNK", re.compile(r"(\S+)")):
        word_by_word = list(split(text, default_layout("text")))
    assert list(split(text, default_layout("text"))) == word_by_word


def test_an_endless_sentence_is_not_examined_word_by_word():
    assert [word for _, word in _chunks("Owls " + "hunt and " * 1000 + "eat")] == ["Owls", "eat"]
