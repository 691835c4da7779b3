"""The official UD validator's verdict on what is exported after edits."""

import io
import random
from contextlib import suppress

import pytest

from tagstudio.model import dependency_edits as edits
from tagstudio.model.errors import EditRefused
from tagstudio.operations import dependencies, recutting
from tagstudio.operations.exporting import export_project
from tagstudio.operations.importing import import_files
from tagstudio.store import Project
from tagstudio.tag import default_rules

pytestmark = pytest.mark.slow


def errors(file, level):
    """List the validator's errors. Its warnings are matters of taste."""
    report = io.StringIO()
    validator = pytest.importorskip("udtools.validator").Validator("ud", level, output=report)
    state = validator.validate_files([str(file)])
    lines = report.getvalue().splitlines()
    return [] if state.passed() else [line for line in lines if "WARNING" not in line]


def edit_tokens(project, view, chance):
    rules, words = default_rules(), view.bare.words
    token = chance.randint(1, len(words))
    word = words[token - 1]
    halves = [word[:1], word[1:]] if len(word) > 1 else [word, "."]
    operation, *arguments = chance.choice(
        [
            (recutting.edit_token, token, [word + "e\u0301"]),
            (recutting.edit_token, token, halves),
            (recutting.edit_token, token, []),
            (recutting.insert_tokens, token - 1, [chance.choice(["new", ","])]),
            (recutting.merge_tokens, token, token + chance.randint(1, 2)),
            (recutting.split_sentence, token),
            (recutting.join_with_next,),
            (dependencies.expand_word, token, ["de", "le"]),
        ]
    )
    operation(project, view, *arguments, rules)


def edit_anything(project, view, chance):
    old = dependencies.editable(view)
    word, other = (chance.randint(1, len(old.words)) for _ in range(2))
    id = str(word)

    def amend(edit, *arguments):
        return lambda: dependencies.Amendment("Edit", edit(old, *arguments))

    amendments = [
        lambda: dependencies.choose_arc(old, word, other - 1),
        lambda: dependencies.choose_relation(
            old, word, chance.choice(["obl", "root", "nmod:poss"])
        ),
        lambda: dependencies.set_cell(old, id, "FEATS", "Number=Sing|Case=Nom,Acc"),
        lambda: dependencies.set_cell(old, id, "MISC", "SpaceAfter=No"),
        lambda: dependencies.set_cell(old, id, "UPOS", "NOUN"),
        amend(edits.group_words, word, word + 1),
        amend(edits.dissolve_multiword, word),
    ]
    if old.words[0].enhanced:
        amendments += [
            amend(edits.add_empty_node, id, "gone"),
            amend(edits.add_enhanced, id, (str(other), "nsubj")),
        ]
    if (draw := chance.random()) < 0.5:
        dependencies.store(project, view, chance.choice(amendments)())
    elif draw < 0.94:
        edit_tokens(project, view, chance)
    elif draw < 0.97:
        recutting.delete_sentence(project, view)
    elif project.next_undo():
        project.undo()


def edited(source, folder, edit, sentences, count, seed=0):
    """Export the opening of a file after so many edits, not counting those that are refused."""
    records = source.read_bytes().split(b"\n\n")[:sentences]
    (folder / "in.conllu").write_bytes(b"".join(each + b"\n\n" for each in records if each))
    import_files(folder / "p.tagstudio", [folder / "in.conllu"])
    chance = random.Random(seed)
    with Project.open(folder / "p.tagstudio") as project:
        while count:
            view = project.view(chance.randint(1, project.count()))
            with suppress(EditRefused):
                if view.bare.words:
                    edit(project, view, chance)
                    count -= 1
        summary = export_project(project, folder / "out.conllu")
    assert (summary.problems, summary.warnings) == ((), ())
    assert (folder / "out.conllu").read_bytes() != (folder / "in.conllu").read_bytes()
    return folder / "out.conllu"


@pytest.mark.parametrize(
    "name",
    [
        "ud-english-ewt/en_ewt-ud-dev.conllu",
        "gum/open-dev.conllu",
        "ud-samples/fi_tdt-ud-dev.conllu",
        "ud-samples/fr_gsd-ud-test.conllu",
        "ud-samples/he_iahltwiki-ud-dev.conllu",
        "ud-samples/zh_gsdsimp-ud-test.conllu",
    ],
)
def test_any_edits_keep_the_format_valid(corpora, tmp_path, name):
    assert errors(edited(corpora / name, tmp_path, edit_anything, 30, 70), level=2) == []


def test_token_edits_keep_the_guidelines_too(corpora, tmp_path):
    source = corpora / "ud-english-ewt/en_ewt-ud-dev.conllu"

    assert errors(edited(source, tmp_path, edit_tokens, 150, 150), level=3) == []


def test_the_validator_sees_errors(tmp_path):
    (tmp_path / "a.conllu").write_text(
        "# sent_id = a\n# text = b\n1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n\n"
    )

    assert errors(tmp_path / "a.conllu", level=2)


def test_parsed_text_is_valid(run, tmp_path):
    text = "I don't know.  She said \"no\" (twice)…\n\nIt's 5\xa0km—cafés\tcan't! :-)\nYes"
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")

    assert run("parse", "a.txt", "--parser", "dependencies", "-o", "a.conllu").status == 0

    assert errors(tmp_path / "a.conllu", level=2) == []
