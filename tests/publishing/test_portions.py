import json
import re
from collections import Counter

import pytest

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.exporting import export_project
from tagstudio.operations.portions import Split, read_numbers
from tagstudio.operations.recutting import delete_sentence
from tagstudio.store import Project

TREES = [f"(S  (NN w{n})\r\n\t(VB sleeps) )\r\n" for n in range(1, 7)]


def documents(names):
    row = "1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n\n"
    return [f"# newdoc id = {n}\n# sent_id = {n}a\n{row}# sent_id = {n}b\n{row}" for n in names]


def parts(folder, stem):
    return [(folder / f"{stem}-{part}.conllu").read_text() for part in ("train", "dev", "test")]


def test_ranges_are_read_as_people_write_them():
    assert read_numbers("1 - 2, 4 6–", 7) == {1, 2, 4, 6, 7}


@pytest.mark.parametrize("text", ["", "0", "3-2", "a", "-2", "8", "1-99999999999", "1-2-3"])
def test_a_bad_range_is_refused(text):
    with pytest.raises(TagStudioError):
        read_numbers(text, 7)


@pytest.mark.parametrize("text", ["", "80/20", "nan/1/1", "inf/1/1", "-1/1/1", "0/0/0"])
def test_bad_shares_are_refused(text):
    with pytest.raises(TagStudioError, match="80/10/10"):
        Split.read(text)


def test_a_selection_keeps_its_records_byte_for_byte(run, tmp_path):
    (tmp_path / "a.mrg").write_bytes("".join(TREES).encode())
    run("import", "p.tagstudio", "a.mrg")

    run("export", "p.tagstudio", "-o", "some.mrg", "--sentences", "2,5-")
    run("export", "p.tagstudio", "-o", "one.mrg", "--sentences", "2-", "--filter", "w3")

    assert (tmp_path / "some.mrg").read_bytes().decode() == TREES[1] + TREES[4] + TREES[5]
    assert (tmp_path / "one.mrg").read_bytes().decode() == TREES[2]


def test_edits_outside_a_selection_still_count_as_unexported(run, tmp_path):
    (tmp_path / "a.mrg").write_text("".join(TREES))
    run("import", "p.tagstudio", "a.mrg")
    with Project.open(tmp_path / "p.tagstudio") as project:
        for number in 1, 2:
            project.set_status(project.view(number), ["syntax"], "accepted")

        export_project(project, tmp_path / "out.mrg", numbers=[2])

        assert project.unexported() == 1


def test_a_split_keeps_documents_whole_and_in_place_as_the_project_grows(run, tmp_path):
    old, new = documents(range(40)), documents(range(40, 60))
    for name, texts in ("old", old), ("new", new):
        (tmp_path / f"{name}.conllu").write_bytes("".join(texts).encode())
        run("import", "p.tagstudio", f"{name}.conllu")
        said = run("export", "p.tagstudio", "-o", f"{name}.conllu", "--split", "6/2/2", "--json")

    before, after = parts(tmp_path, "old"), parts(tmp_path, "new")
    assert all(later.startswith(earlier) for earlier, later in zip(before, after, strict=True))
    assert all(sum(text in part for part in after) == 1 for text in old + new)
    assert sum(map(len, after)) == sum(map(len, old + new))
    assert sum(json.loads(said.out)["files"].values()) == 120


def test_deleting_a_documents_first_sentence_moves_no_other(run, tmp_path):
    (tmp_path / "a.conllu").write_text("".join(documents(range(30))))
    run("import", "p.tagstudio", "a.conllu")
    with Project.open(tmp_path / "p.tagstudio") as project:
        export_project(project, tmp_path / "old.conllu", split=Split((1, 1, 1)))
        for number in range(1, 31):
            delete_sentence(project, project.view(number))
        export_project(project, tmp_path / "new.conllu", split=Split((1, 1, 1)))

    before, after = (
        [re.findall(r"\d+b", part) for part in parts(tmp_path, stem)] for stem in ("old", "new")
    )
    assert before == after


def test_shares_are_met_and_the_seed_matters():
    one, other = ([Split(seed=seed).part_of(str(n)) for n in range(5000)] for seed in (0, 1))

    assert Counter(one) == pytest.approx({"train": 4000, "dev": 500, "test": 500}, rel=0.1)
    assert one != other


def test_a_split_with_an_empty_part_writes_nothing_and_names_a_better_seed(run, tmp_path):
    (tmp_path / "a.conllu").write_text("".join(documents("abc")))
    run("import", "p.tagstudio", "a.conllu")
    command = "export", "p.tagstudio", "-o", "out.conllu", "--split", "80/10/10"

    refusal = run(*command)

    assert refusal.status == 1
    assert list(tmp_path.glob("out*")) == []
    assert run(*command, "--seed", refusal.err.split()[-1].rstrip(".")).status == 0


@pytest.mark.parametrize("through_project", [False, True])
def test_what_only_umr_holds_is_counted_when_it_is_lost(run, tmp_path, through_project):
    record = (
        "#" * 80 + "\n# meta-info :: sent_id = a\n# :: snt1\nIndex: 1\nWords: Hi\n{}\n"
        "# sentence level graph:\n(h / hi)\n\n# alignment:\nh: 1-1\n\n"
        "# document level annotation:\n(s / sentence{})\n\n"
    )
    full = record.format("Word Gloss: hello\n", " :modal ((root :modal author))")
    (tmp_path / "a.umr").write_text(full + record.format("", ""))
    run("import", "p.tagstudio", "a.umr")
    command = ("export", "p.tagstudio") if through_project else ("convert", "a.umr")

    lost = [
        json.loads(run(*command, "-o", out, "--json").out)["lost"] for out in ("b.amr", "b.umr")
    ]

    assert lost == [{"UMR's document-level annotation": 1, "UMR's glosses and translations": 1}, {}]
