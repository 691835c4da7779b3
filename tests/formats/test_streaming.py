import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.formats import (
    EncodingError,
    Layout,
    Unwritable,
    conllu,
    encodings,
    read_document,
    read_record,
    reading,
    stream_document,
)
from tagstudio.model.dependencies import Dependencies, Row
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence

INPUTS = Path(__file__).parents[1] / "inputs"


def outcomes(records):
    return [(record.line, record.sentence, str(record.problem)) for record in records]


@pytest.mark.parametrize("file", sorted(INPUTS.glob("*.*")), ids=lambda file: file.name)
def test_a_file_streams_as_the_records_that_it_has_whole(file, tmp_path, monkeypatch):
    data = file.read_bytes()
    if len(data) > 3000:
        pytest.skip("its records are longer than the margin below")
    (copy := tmp_path / file.name).write_bytes(data * 12)
    try:
        whole = outcomes(read_document(copy).records)
    except FormatError:
        with pytest.raises(FormatError):
            stream_document(copy)
        return
    monkeypatch.setattr(encodings, "_BLOCK", 2 * len(data) + 7)
    monkeypatch.setattr(reading, "_UNSETTLED", 2 * len(data))
    read, pieces = stream_document(copy)
    assert outcomes(map(read, pieces)) == whole


def test_a_wrong_byte_late_in_a_file_is_found_before_any_record(tmp_path, monkeypatch):
    monkeypatch.setattr(encodings, "_BLOCK", 64)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("Café.\n".encode() * 500 + b"Caf\xe9.\n"))
    with pytest.raises(EncodingError, match=":501: "):
        stream_document(tmp_path / "a.txt.gz")


cells = st.sampled_from(["a", "a", "a", "_", "", " ", "#", '"', "a\rb", "\ufeff", "\x1a"])


@given(
    st.lists(st.tuples(cells, st.sampled_from("001_3x"), cells), min_size=1, max_size=2),
    st.lists(st.sampled_from(["# note", "# note", "note", "# a\n\nb", ""]), max_size=1),
)
def test_a_record_that_surely_reads_back_does(words, comments):
    rows = [
        Row(str(n), form, head=head, misc=misc) for n, (form, head, misc) in enumerate(words, 1)
    ]
    forms = tuple(row.form for row in rows)
    sentence = Sentence(forms, None, "1", tuple(comments), None, Dependencies(tuple(rows)))
    try:
        text = conllu.write(sentence, Layout("conllu"), "", None).text
    except Unwritable:
        return
    if conllu.surely_reads_back(sentence, text):
        again = read_record(text, Layout("conllu"), "record", 1).sentence
        assert again.dependencies.heads == sentence.dependencies.heads


def test_an_endless_line_is_not_split_again_at_every_block(tmp_path, monkeypatch):
    (file := tmp_path / "a.txt").write_text("a " * 10_000)
    looked_at, plain_view = [], reading._plain_view
    monkeypatch.setattr(encodings, "_BLOCK", 100)
    monkeypatch.setattr(reading, "_plain_view", lambda t: looked_at.append(len(t)) or plain_view(t))

    with pytest.raises(FormatError, match="more than 1,000 tokens"):
        stream_document(file)
    assert sum(looked_at) < 4 * 20_000
