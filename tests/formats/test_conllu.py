from dataclasses import replace

import conllu
import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats import Layout, Unwritable, header, read_document, read_record, write_record
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.sentence import Sentence

CONLLU = Layout("conllu")


def table(*rows):
    return "\n".join(row if row.startswith("#") else row.replace(" ", "\t") for row in rows)


def test_multiword_tokens_and_empty_nodes_are_rows_but_not_words(sample):
    records = sample("multiword_and_empty_nodes.conllu")
    assert [len(r.sentence.words) for r in records] == [5, 7]
    assert [write_record(r.sentence, CONLLU) for r in records] == [(r.source, ()) for r in records]


def test_odd_words_keep_their_characters(sample):
    assert [r.sentence.words for r in sample("odd_tokens.conllu")] == [
        ("12 500", "bees", "swarmed"),
        ("Type", "#", "or", "_"),
        ("cafe\u0301", "קטן"),
    ]


def test_windows_line_endings_reach_no_column(sample):
    first, second = (r.sentence for r in sample("bom_crlf_no_final_newline.conllu"))
    assert (first.id, first.text, len(second.words)) == ("s1", "Owls hunt.", 3)
    assert [row.misc for row in first.dependencies.rows] == ["_", "SpaceAfter=No", "_"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("space_for_tab.conllu", "9 columns found, 10 expected"),
        ("head_cycle.conllu", "cycle: 1-2"),
        ("head_out_of_range.conllu", "head 9 does not exist"),
    ],
)
def test_a_broken_sentence_says_why(sample, name, cause):
    assert cause in sample(name)[1].problem.cause


def test_blank_columns_are_no_analysis_and_a_repeated_id_is_warned_of(sample):
    blank, partial, _ = sample("unannotated_duplicate_ids.conllu")
    assert blank.sentence.layers == {}
    assert partial.sentence.dependencies.heads == (2, None, None)
    assert '"u1" is also used on line 1' in partial.warnings[0].cause


@given(st.lists(st.integers(0, 6), min_size=1, max_size=5))
def test_heads_are_accepted_exactly_when_they_form_a_forest(heads):
    text = table(*(f"{n} w _ _ _ _ {head} dep _ _" for n, head in enumerate(heads, 1)))
    arcs = networkx.DiGraph(list(enumerate(heads, 1)))
    valid = max(heads) <= len(heads) and networkx.is_directed_acyclic_graph(arcs)
    assert (read_record(text, CONLLU, "a", 1).problem is None) == valid


def test_an_edit_changes_only_its_own_cell(sample):
    record = sample("multiword_and_empty_nodes.conllu")[0]
    first, *rest = record.sentence.dependencies.rows
    edited = replace(
        record.sentence, dependencies=Dependencies((replace(first, lemma="goat"), *rest))
    )
    written = write_record(edited, CONLLU, record.source)
    assert written.text == record.source.replace("Goats\t_", "Goats\tgoat")


def test_plus_columns_are_kept_or_named_as_lost(tmp_path):
    rows = table("# text = Gave up", "1 Gave 0 1:VPC", "2 up 1 1")
    declaration = "# global.columns = ID FORM HEAD PARSEME:MWE\n"
    (tmp_path / "a.conllu").write_text(declaration + rows)
    document = read_document(tmp_path / "a.conllu")
    (record,) = document.records

    assert record.before == header(document.layout) == declaration
    assert record.sentence.dependencies.heads == (0, 1)
    assert write_record(record.sentence, document.layout) == (rows, ())
    assert write_record(record.sentence, CONLLU).lost == ("column PARSEME:MWE",)


def test_unnamed_columns_survive_even_when_empty(read):
    rows = table(
        "# text = Owls hunt", "1 Owls _ _ _ _ 2 nsubj _ _ _ ", "2 hunt _ _ _ _ 0 root _ _ hunt.01 V"
    )
    assert write_record(read("a.conllu", rows, format="conllu")[0].sentence, CONLLU) == (rows, ())


def test_a_spreadsheets_quotes_and_padding_are_undone(read):
    rows = '"# text = "", a"\t\t\n' + table(
        '1 """" _ _ _ _ 0 root _ _', '2 "," _ _ _ _ 1 punct _ _'
    )
    sentence = read("a.conllu", rows)[0].sentence
    assert (sentence.text, sentence.words) == ('", a', ('"', ","))


def test_conllx_names_what_it_cannot_hold(sample, read):
    sentence = sample("multiword_and_empty_nodes.conllu")[0].sentence
    text, lost = write_record(sentence, Layout("conllx"))
    assert lost == ("comments", "multiword tokens", "column MISC")
    assert read("a.conll", text)[0].sentence.dependencies.heads == sentence.dependencies.heads


@pytest.mark.parametrize(
    ("row", "format", "extra"),
    [
        ("1 Go go V VB _ 0 ROOT 0 ROOT", "conllx", (("PHEAD", "0"), ("PDEPREL", "ROOT"))),
        ("1 Go go V VB _ 0 ROOT", "conllx", ()),
        ("1 Go go V VB _ 0 root _ SpaceAfter=No", "conllu", ()),
    ],
)
def test_a_conll_file_is_read_by_its_own_columns(tmp_path, row, format, extra):
    (tmp_path / "a.conll").write_text(table(row))
    document = read_document(tmp_path / "a.conll")
    assert document.layout.format == format
    assert next(document.records).sentence.dependencies.rows[0].extra == extra


def test_bare_words_get_an_id_their_text_and_its_spacing():
    text = write_record(Sentence(("Do", "n't", "go"), "Don't go"), CONLLU, number=7).text
    (parsed,) = conllu.parse(text)
    assert parsed.metadata == {"sent_id": "7", "text": "Don't go"}
    assert [token["misc"] for token in parsed] == [{"SpaceAfter": "No"}, None, None]
    assert read_record(text, CONLLU, "a", 1).sentence.layers == {}


def test_a_tab_in_a_word_is_never_written():
    with pytest.raises(Unwritable, match="tab"):
        write_record(Sentence(("a\tb",)), CONLLU)
