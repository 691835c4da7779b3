"""PropBank's columns and Universal Propositions."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio import formats
from tagstudio.formats import ReadOptions, Unwritable, default_layout, read_document, read_record
from tagstudio.model.errors import FormatError
from tagstudio.model.role_edits import relabelled
from tagstudio.model.role_places import with_heads, with_spans
from tagstudio.model.roles import Argument, Predicate

ONTONOTES = """\
#begin document (nw/1); part 000
nw/1  0  0  Ada    NNP  (TOP(S(NP*)  -     -   -  Bo  (PERSON)  (ARG0*)  (7)
nw/1  0  1  likes  VBZ  (VP*         like  01  2  Bo  *         (V*)     -
nw/1  0  2  owls   NNS  (NP*))))     owl   -   1  Bo  *         (ARG1*)  -

#end document
"""
FLAGGED = "1 Ada _ _ _ _ 2 nsubj _ _ A0\n2 mag _ _ _ _ 0 root Y like.01 _\n".replace(" ", "\t")
LISTED = "# global.columns = ID FORM UP:PRED UP:ARGHEADS UP:ARGSPANS\n" + (
    "1 Die _ _ _\n2 Eule _ _ _\n3 jagt hunt.01 A0:2 A0:1-2\n".replace(" ", "\t")
)


def opened(folder, name, text, format=None):
    (folder / name).write_bytes(text.encode())
    document = read_document(folder / name, ReadOptions(format))
    records = list(document.records)
    assert "".join(r.before + r.source + r.after for r in records) == text
    return document.layout, records


def test_columns_give_a_tree_and_spans_and_a_predicate_of_two_words(tmp_path, texts):
    layout, (first, second) = opened(tmp_path, "a.txt", texts.columns)
    arguments = Argument("ARG0", None, (1, 2)), Argument("ARG1", None, (5, 7))
    assert layout.format == "propbank"
    assert first.sentence.roles.predicates[0] == Predicate(
        3, "give_up.07", arguments, (3, 4), "give"
    )
    assert str(first.sentence.syntax.tree).startswith("(TOP (S (NP (NN Barn) (NNS owls))")
    assert second.sentence.roles.predicates == ()


def test_heads_and_spans_become_each_other_by_a_tree_or_by_dependencies(tmp_path, texts):
    spans = opened(tmp_path, "a.gold_conll", texts.columns)[1][0].sentence
    heads = opened(tmp_path, "a.conllu", texts.up)[1][0].sentence
    both = with_heads(spans.roles, spans), with_spans(heads.roles, heads)
    assert [p.arguments for p in both[0].predicates] == [p.arguments for p in both[1].predicates]
    assert not any(row.extra for row in heads.dependencies.rows)


def test_a_copulas_argument_is_its_phrase_and_not_the_whole_clause(tmp_path):
    rows = "1 Ada _ _ _ _ 4 nsubj _ _ _ ARG1\n2 is _ _ _ _ 4 cop _ _ be.01 V\n"
    rows += (
        "3 an _ _ _ _ 4 det _ _ _ _\n4 owl _ _ _ _ 0 root _ _ _ ARG2\n5 . _ _ _ _ 4 punct _ _ _ _"
    )
    sentence = opened(tmp_path, "a.conllu", rows.replace(" ", "\t"))[1][0].sentence
    (predicate,) = with_spans(sentence.roles, sentence).predicates
    assert [each.span for each in predicate.arguments] == [(1, 1), (3, 4)]


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        ("a.v4_gold_conll", ONTONOTES, "(ARG0*)", "(ARG2*)"),
        ("a.conllu", FLAGGED, "A0", "ARG2"),
        ("a.conllup", LISTED, "A0", "ARG2"),
    ],
)
def test_an_edit_changes_only_its_own_cells_in_each_dialect(tmp_path, name, text, old, new):
    layout, (record,) = opened(tmp_path, name, text)
    (predicate,) = record.sentence.roles.predicates
    roles = relabelled(record.sentence.roles, predicate.token, predicate.arguments[0], "2")
    written = formats.write_record(replace(record.sentence, roles=roles), layout, record.source)
    assert predicate.roleset in ("like.01", "hunt.01")
    assert written.text.split() == record.source.replace(old, new).split()
    assert written.lost == ()


@pytest.mark.parametrize(
    ("format", "old", "new", "line", "cause"),
    [
        ("propbank", "(ARG0*", "*", 2, "closes a span that is not open"),
        ("propbank", "(V*)", "(V*", 5, "never closed"),
        ("propbank", "hunt.01", "-", 1, "predicates: 1; columns of arguments: 2"),
        ("propbank", "(PRT*)", "(PRT*", 1, "1 bracket is unclosed"),
        ("propbank", "0   3", "0   9", 4, "expected word 3"),
        ("up", "\tARG0\t_", "\tARG0", 4, "predicates: 2; columns of arguments: 1"),
        ("up", "\t_\tgive_up", "\tArgSpans=ARG0:1-9\tgive_up", 3, "outside the sentence"),
    ],
)
def test_a_broken_record_names_its_line_and_spares_the_next(
    tmp_path, texts, format, old, new, line, cause
):
    text = texts.up if format == "up" else texts.columns
    first, second = opened(tmp_path, "a", text.replace(old, new, 1), format)[1]
    assert (first.problem.line, cause in first.problem.cause) == (line, True)
    assert second.sentence.words == ("Oh",)


PIECES = [*"()*\t\n\r #:_-.,|=019²\xa0", "", "\n\n", "V", "C-V", "(V*", "-NONE-", "ArgSpans=A:1-2"]


@settings(max_examples=150)
@given(number=st.integers(0, 2**32))
def test_damaged_files_raise_only_our_errors(tmp_path_factory, texts, number):
    random = Random(number)
    text = random.choice([texts.columns, texts.up, ONTONOTES, FLAGGED, LISTED])
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(text))
        text = text[:place] + random.choice(PIECES) + text[place + random.choice([0, 1, 1, 5]) :]
    try:
        own, records = opened(tmp_path_factory.getbasetemp(), "damaged", text)
    except FormatError as refusal:
        assert refusal.cause
        return
    for record in (each for each in records if each.sentence):
        for layout in (own, *map(default_layout, ("propbank", "up", "jsonl"))):
            try:
                source = record.source if layout is own else None
                written = formats.write_record(record.sentence, layout, source)
            except Unwritable:
                continue
            assert read_record(written.text, layout, "again", 1).sentence


@pytest.mark.slow
@pytest.mark.parametrize("name", ["propbank-ewt/dev.gold_skel.gz", "up-english-ewt/*dev.conllu"])
def test_a_corpus_written_afresh_has_the_same_roles(corpora, name):
    document = read_document(next(corpora.glob(name)))
    for record in document.records:
        text = formats.write_record(record.sentence, document.layout).text
        assert read_record(text, document.layout, "", 1).sentence.roles == record.sentence.roles
