import csv
import gzip
import io
import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio import formats
from tagstudio.formats import EncodingError, Layout, ReadOptions, Unwritable, read_document
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence

INPUTS = Path(__file__).parents[1] / "inputs"
with (INPUTS / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
READABLE = [row["file"] for row in EXPECTED if row["outcome"] != "refuse"]


def rebuilt(layout, records):
    text = "".join(r.before + r.source + r.after for r in records)
    return formats.bom_bytes(layout) + formats.encode(text, layout)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_each_awkward_file_has_its_expected_outcome(row):
    path, options = INPUTS / row["file"], ReadOptions(lines=True)
    if row["outcome"] == "refuse":
        with pytest.raises(FormatError) as refusal:
            read_document(path, options)
        assert refusal.value.line == int(row["line"] or 0)
        return
    document = read_document(path, options)
    records = list(document.records)
    assert document.layout.format == row["format"]
    assert sum(r.sentence is not None for r in records) == int(row["sentences"])
    assert [str(r.problem.line) for r in records if r.problem] == row["line"].split()
    assert rebuilt(document.layout, records) == path.read_bytes()
    assert Layout(**json.loads(json.dumps(asdict(document.layout)))) == document.layout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("truncated.mrg", "brackets are unclosed"),
        ("audio_file.amr", "not a text file"),
        ("empty.txt", "no sentences were found"),
        ("windows_1252.txt", "not UTF-8.*--encoding"),
    ],
)
def test_a_refusal_says_why(name, cause):
    with pytest.raises(FormatError, match=cause):
        read_document(INPUTS / name)


@pytest.mark.parametrize("encoding", ["cp1252", "windows-1252", "latin-1"])
def test_a_chosen_encoding_reads_and_writes_the_same_bytes(encoding):
    document = read_document(
        INPUTS / "windows_1252.txt", ReadOptions(encoding=encoding, lines=True)
    )
    records = list(document.records)
    assert records[1].sentence.words == ("The", "café", "is", "n’t", "open", ".")
    assert rebuilt(document.layout, records) == (INPUTS / "windows_1252.txt").read_bytes()
    with pytest.raises(Unwritable, match="no character"):
        formats.write_record(Sentence(("猫",)), document.layout)


def test_an_unknown_encoding_is_named():
    with pytest.raises(EncodingError, match='"runic" is not a known encoding'):
        read_document(INPUTS / "windows_1252.txt", ReadOptions(encoding="runic"))


def test_a_small_file_that_unpacks_to_gigabytes_is_refused(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a" * 2**20) * 5000)

    with pytest.raises(FormatError, match="200 times its size"):
        read_document(tmp_path / "a.txt.gz")


def test_no_break_spaces_do_not_hide_a_graphs_sentence(tmp_path):
    (tmp_path / "a.amr").write_bytes("#\xa0::snt\xa0Owls\xa0hunt\n(h / hunt-01)\n".encode())

    assert next(read_document(tmp_path / "a.amr").records).sentence.words == ("Owls", "hunt")


def test_gzip_is_read_from_files_and_standard_input(tmp_path, monkeypatch):
    data = gzip.compress((INPUTS / "cycles.amr").read_bytes())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    (tmp_path / "a.AMR.gz").write_bytes(data)
    (tmp_path / "cut.amr.gz").write_bytes(data[:-20])

    assert formats.format_for("a.AMR.gz") == "penman"
    assert [len(list(read_document(p).records)) for p in ("-", tmp_path / "a.AMR.gz")] == [3, 3]
    with pytest.raises(FormatError, match="cut short"):
        read_document(tmp_path / "cut.amr.gz")


@pytest.mark.parametrize("row", [r for r in EXPECTED if r["file"] in READABLE], ids=READABLE)
def test_content_tells_the_format_without_an_extension(row, tmp_path):
    (tmp_path / "file.txt").write_bytes((INPUTS / row["file"]).read_bytes())
    assert read_document(tmp_path / "file.txt").layout.format == row["format"]


@pytest.mark.parametrize(
    "prose",
    [
        "(See the note.) The tide turned.",
        "(a) Gulls follow the ferry.\n(b) The kettle whistled (twice).",
        "(Applause (loud noise)) Thank you all.",
        "(and / or) is ugly.",
        "# Harbour notes\nThe tide turned.",
        "1\tThe tide turned.\n2\tGulls follow.",
        "{sic} he wrote.",
    ],
)
def test_prose_that_starts_like_something_else_is_prose(prose, tmp_path):
    (tmp_path / "file.txt").write_text(prose)
    assert read_document(tmp_path / "file.txt").layout.format == "text"


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\r\r\n", "  \n"])
@pytest.mark.parametrize("name", ["outer_wrappers.mrg", "odd_tokens.conllu", "cycles.amr"])
def test_line_endings_change_no_sentence(read, sample, name, newline):
    text = (INPUTS / name).read_text(encoding="utf-8")
    found = read(name, "\ufeff" + text.replace("\n", newline) + newline + "\ufeff" + text)
    clean = [(r.sentence.words, r.sentence.layers) for r in sample(name)]
    assert [(r.sentence.words, r.sentence.layers) for r in found] == clean * 2


@pytest.mark.parametrize("name", READABLE)
def test_an_unchanged_sentence_is_written_as_its_source(name):
    document = read_document(INPUTS / name, ReadOptions(lines=True))
    for record in (r for r in document.records if r.sentence):
        written = formats.write_record(record.sentence, document.layout, record.source)
        assert written.text == record.source


def test_a_broken_record_can_be_mended(sample):
    broken = sample("missing_close_in_middle.mrg")[1]
    layout = formats.default_layout("penn")

    still = formats.read_record(broken.source, layout, "a.mrg", broken.line)
    mended = formats.read_record(broken.source.replace("oven)", "oven))"), layout, "a.mrg", 2)
    doubled = formats.read_record(mended.source + "\n" + mended.source, layout, "a.mrg", 2)

    assert str(still.problem).startswith("a.mrg:2: 1 bracket is unclosed")
    assert mended.sentence.words == ("The", "oven", "cooled", ".")
    assert "found 2" in doubled.problem.cause


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.mrg", "(S " + "(N a)" * 1001 + ")", "1,000 tokens"),
        ("a.mrg", "(S " * 151 + "a" + ")" * 151, "150 deep"),
        ("a.mrg", "(S " * 100_000 + "a" + ")" * 100_000, "150 deep"),
        ("a.mrg", "(N " + "é" * 600_000 + ")", "1 MB"),
        ("a.txt", "a-b/" * 200_000, "1,000 tokens"),
        ("a.conllu", "".join(f"{n}\ta" + "\t_" * 8 + "\n" for n in range(1, 1002)), "1,000 tokens"),
        ("a.amr", "(a / b" + "".join(f" :r (v{n} / c)" for n in range(2000)) + ")", "2,000 nodes"),
        ("a.amr", "".join(f"(v{n} / c :r " for n in range(151)) + "1" + ")" * 151, "150 deep"),
        ("a.jsonl", "[" * 100_000, "too deep"),
    ],
    ids=range(9),
)
def test_input_past_a_limit_is_refused(read, name, text, cause):
    with pytest.raises(FormatError, match=cause):
        read(name, text)


def test_input_at_the_limits_is_read(read):
    assert read("a.mrg", "(S " * 150 + "a" + ")" * 150)[0].sentence.words == ("a",)
    assert len(read("a.txt", "a " * 1000)[0].sentence.words) == 1000
    deep = "".join(f"(v{n} / c :r " for n in range(150)) + "1" + ")" * 150
    assert len(read("a.amr", deep)[0].sentence.graph.instances) == 150


@cache
def seed(format):
    names = ("traces_function_tags.mrg", "multiword_and_empty_nodes.conllu", "alignments.amr")
    layout, text = formats.default_layout(format), ""
    for record in (r for name in names for r in read_document(INPUTS / name).records):
        if formats.holds(format) & record.sentence.layers.keys() or format == "text":
            text += formats.write_record(record.sentence, layout).text + formats.separator(layout)
    return text


PIECES = [*'()\t\n\r #/:~"\\_-.,|=019²[]{}%◇↓*ε\xa0\u2028', "", "\n\n", "null", "-NONE-", "::tok"]


@pytest.mark.parametrize("format", formats.FORMATS)
@settings(max_examples=150)
@given(number=st.integers(0, 2**32))
def test_damaged_files_raise_only_our_errors_and_lose_nothing(read, format, number):
    random, text = Random(number), seed(format)
    for _ in range(random.randint(1, 4)):
        place = random.randrange(len(text))
        text = text[:place] + random.choice(PIECES) + text[place + random.choice([0, 1, 1, 5]) :]
    try:
        records = read("damaged", text, format=format)
    except FormatError as refusal:
        assert refusal.cause
        return
    layout = formats.default_layout(random.choice(formats.FORMATS))
    for record in (r for r in records if r.sentence):
        try:
            written = formats.write_record(record.sentence, layout)
        except Unwritable:
            continue
        assert formats.read_record(written.text, layout, "again", 1).sentence


CORPORA = [
    *("masc/*.mrg*", "craft/*.tree*", "gum/*.ptb*", "gum/*.conllu*", "mctb/*.txt", "*/*.psd"),
    *("ud-*/*.conllu*", "up-*/*.conllu", "amr-*/*.txt"),
]


@pytest.mark.slow
@pytest.mark.parametrize("pattern", CORPORA)
def test_every_corpus_is_read_whole_and_given_back_byte_for_byte(corpora, pattern):
    paths = sorted(corpora.glob(pattern))
    assert paths
    for path in paths:
        document = read_document(path)
        records = list(document.records)
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert document.layout.format != "text"
        assert [r.problem for r in records if r.problem] == []
        assert rebuilt(document.layout, records) == data
