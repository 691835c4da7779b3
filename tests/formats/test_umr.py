from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.amr.commands import run_command
from tagstudio.formats import Layout, read_document, read_record, write_record
from tagstudio.formats.records import Unwritable
from tagstudio.model.graph import aligned_tokens

RECORD = f"""{"#" * 80}
# meta-info :: sent_id = story.1
# :: snt1
Index: 1    2    3
Words: Barn owls hunt
Gloss: a    b    c

# sentence level graph:
(s1h / hunt-01
     :ARG0 (s1o / owl)
     :aspect habitual)

# alignment:
s1h: 3-3
s1o: 1-2

# document level annotation:
(s1s0 / sentence
    :modal ((author :full-affirmative s1h)))"""
UMR = Layout("umr")


def edited(command, source=RECORD):
    sentence = read_record(source, UMR, "record", 1).sentence
    graph = run_command(sentence.graph, command, tokens=[1]).graph
    return write_record(replace(sentence, graph=graph), UMR, source).text


def test_a_file_is_known_by_its_content_and_read_at_sentence_level(tmp_path):
    broken = RECORD.replace("(s1o / owl)", "(s1o / owl")
    (tmp_path / "a.txt").write_bytes(f"{RECORD}\n\n{broken}\n".replace("\n", "\r\n").encode())
    first, second = read_document(tmp_path / "a.txt").records
    assert (first.sentence.id, first.sentence.words) == ("story.1", ("Barn", "owls", "hunt"))
    assert [aligned_tokens(i.alignment) for i in first.sentence.graph.instances] == [(3,), (1, 2)]
    assert (second.problem.line, second.sentence) == (29, None)


def test_an_edit_changes_only_the_graph_and_the_alignments_that_it_touches():
    assert edited("replace concept at s1o with eagle") == RECORD.replace("/ owl", "/ eagle")
    assert edited("s1h :place barn") == RECORD.replace(
        "habitual)", "habitual\n     :place (s1b / barn))"
    ).replace("1-2\n", "1-2\ns1b: 1-1\n")
    assert edited("delete s1o") == RECORD.replace("     :ARG0 (s1o / owl)\n", "").replace(
        "s1o: 1-2\n", ""
    )


def test_amr_converts_to_umr_and_back(run, tmp_path):
    amr = "# ::id a\n# ::snt Owls hunt\n(h / hunt-01~e.1\n      :ARG0 (o / owl~e.0))\n\n"
    (tmp_path / "a.amr").write_text(amr)
    assert run("convert", "a.amr", "-o", "a.umr").status == 0
    assert run("convert", "a.umr", "--to", "penman", "-o", "-").out == amr


@given(st.lists(st.sampled_from([*RECORD.split("\n"), "s1h: 0-0", "s1o: 2-99999999999", "("])))
def test_any_lines_are_a_sentence_or_a_problem(lines):
    record = read_record("\n".join(lines), UMR, "record", 1)
    assert (record.sentence is None) != (record.problem is None)
    if record.sentence:
        with suppress(Unwritable):
            assert "barn" in edited("top barn", record.source)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pear-story.umr", "little-prince-dev.umr"])
def test_real_files_keep_their_other_blocks_through_an_edit(corpora, name):
    for record in read_document(corpora / "umr-english" / name).records:
        if graph := record.sentence.graph:
            new = edited(f"replace concept at {graph.top} with owl", record.source)
            for cut, side in (("# sentence level graph:", 0), ("# alignment:", 1)):
                assert new.split(cut)[side] == record.source.split(cut)[side]
