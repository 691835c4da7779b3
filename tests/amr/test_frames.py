import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstudio.amr.frames import read_frames
from tagstudio.model.errors import FormatError

XML = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset><predicate lemma="give_up"><roleset id="give_up.07" name="abandon">
<aliases><alias pos="v">give_up</alias></aliases>
<roles><role n="0" descr="quitter"/><role n="m" descr="when"/></roles>
</roleset></predicate></frameset>"""
ROLESET = {
    "id": "give_up.07",
    "name": "abandon",
    "aliases": [["give_up", "v"]],
    "roles": [{"n": "0", "descr": "quitter"}],
}
SHOWN = "give-up-07  abandon\n  :ARG0  quitter\n"


def test_a_folder_of_xml_is_loaded_once_without_its_dtd(run, tmp_path):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames" / "give.xml").write_text(XML)
    (tmp_path / "frames" / "frameset.dtd").write_text("this would not parse")
    (tmp_path / "frames" / "torn.xml").write_text(XML[:150])
    status, _, err = run("frames", "frames")
    assert status == 3 and "torn.xml:3: this XML cannot be read" in err
    assert run("frames", "--show", "give up").out == SHOWN


def test_a_folder_gives_its_json_lines_as_well_as_its_xml(tmp_path):
    (tmp_path / "give.xml").write_text(XML)
    line = json.dumps(ROLESET | {"id": "hoot.01"})
    (tmp_path / "rolesets.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    frames, problems = read_frames(tmp_path)
    assert frames.get("give-up-07") and frames.get("hoot-01") and not problems


def test_a_project_keeps_frames_of_its_own(run, tmp_path):
    (tmp_path / "frames.jsonl").write_text(f"\ufeff{json.dumps(ROLESET)}\r\n\r\n", "utf-8")
    (tmp_path / "a.amr").write_text("(r / rain-01)")
    run("import", "a.tagstudio", "a.amr")
    assert run("frames", "frames.jsonl", "--project", "a.tagstudio").status == 0
    assert run("frames", "--project", "a.tagstudio", "--show", "give_up.07").out == SHOWN
    assert json.loads(run("frames", "--json").out)["frames"] == 0


def test_a_source_without_frames_is_refused_and_the_old_ones_stay(run, tmp_path):
    (tmp_path / "good.jsonl").write_text(json.dumps(ROLESET))
    (tmp_path / "bad.jsonl").write_text("[1]")
    run("frames", "good.jsonl")
    status, _, err = run("frames", "bad.jsonl")
    assert status == 1 and err.startswith("bad.jsonl:1: expected a roleset")
    assert run("frames", "--show", "give-up").out == SHOWN


values = st.recursive(
    st.none() | st.integers() | st.text("ab", max_size=2),
    lambda below: (
        st.lists(below, max_size=2) | st.dictionaries(st.sampled_from(["n", "descr"]), below)
    ),
)


@given(st.dictionaries(st.sampled_from(list(ROLESET)), values))
def test_any_json_is_a_frame_or_a_located_error(tmp_path_factory, changes):
    file = tmp_path_factory.getbasetemp() / "fuzzed.jsonl"
    file.write_text(json.dumps(ROLESET | changes))
    try:
        assert len(read_frames(file)[0]) == 1
    except FormatError as error:
        assert error.line == 1


@pytest.mark.slow
def test_propbanks_xml_and_json_lines_agree(corpora):
    samples, _ = read_frames(corpora / "propbank-frames" / "xml-samples")
    every, problems = read_frames(corpora / "propbank-frames" / "rolesets.jsonl.gz")
    assert not problems and len(every) > 11_000
    assert all(every.get(name) == frame for name, frame in samples.by_concept.items())
