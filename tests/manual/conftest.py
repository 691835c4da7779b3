"""A folder of small files, under the names that the manual's examples use."""

import gzip
import json
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from tagstudio.cli import main
from tagstudio.store import Project
from tagstudio_resources import FOLDER

SAMPLE = FOLDER / "sample"
GRAMMAR = FOLDER / "grammars" / "english.grammar"
GRAPHS = FOLDER / "transducers" / "want-believe.amr"
# What `change` and `search` look for: "of" attached to the verb, and a subject after its verb.
MISTAKES = "".join(
    f"( (S (NP-SBJ (PRP We)) (VP (VBD sold) (NP (NNS crates)) (PP (IN of) (NP (NNS {fruit}))))))\n"
    for fruit in ("figs", "limes", "pears", "plums", "dates", "apples", "lemons")
)
INVERTED = """\
# sent_id = inverted
1 There there ADV RB _ 2 advmod _ _
2 stood stand VERB VBD _ 0 root _ _
3 masts mast NOUN NNS _ 2 nsubj _ _

"""
# Enough documents to split, and enough sentences to select from.
NOTES = "".join(f"# newdoc id = note-{n}\n1 Ahoy ahoy INTJ UH _ 0 root _ _\n\n" for n in range(50))
PROPOSITIONS = """\
web/owls.xml 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)
web/owls.xml 0 1 hunt VBP (VP* hunt hunt.01 (V*)
web/owls.xml 0 2 mice NNS (NP*)))) - - (ARG1*)

web/owls.xml 1 0 Gulls NNS (TOP(S(NP*) - - (ARG0*)
web/owls.xml 1 1 fly VBP (VP*))) fly fly.01 (V*)

"""
THEIR_WORDS = """\
# newdoc id = web-owls
1 Owls owl NOUN NNS _ 2 nsubj _ _
2 hunt hunt VERB VBP _ 0 root _ _
3 mice mouse NOUN NNS _ 2 obj _ _

1 Gulls gull NOUN NNS _ 2 nsubj _ _
2 fly fly VERB VBP _ 0 root _ _

"""
CHINESE = "".join(
    f"# ::snt {noun}{verb}\n(v / {event} :ARG0 (n / {thing}))\n\n"
    for noun, thing in (("男孩", "boy"), ("女孩", "girl"))
    for verb, event in (("跑", "run-02"), ("笑", "laugh-01"))
)
FRAME = '<frameset><predicate lemma="want"><roleset id="want.01"/></predicate></frameset>'
ROLESET = {"id": "want.01", "roles": [{"n": "0", "descr": "wanter"}]}


def columns(text):
    return re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t"), text)


def texts():
    """Yield each text after the names of its files."""
    trees, arcs, graphs, raw = (
        (SAMPLE / name).read_text(encoding="utf-8")
        for name in ("trees.mrg", "dependencies.conllu", "graphs.amr", "sentences.txt")
    )
    few = "".join(trees.splitlines(keepends=True)[:6])
    masked = re.sub(r"(?m)^(\S+ \d \d) \S+", r"\1 [WORD]", PROPOSITIONS)
    yield "dev.mrg test.mrg gold.mrg", few
    yield "parsed.mrg other.mrg", few.replace("(PP-MNR", "(ADVP")
    yield "train.mrg icelandic.psd", trees
    yield "bank.mrg", trees + MISTAKES
    yield "gold.conllu en_ewt-ud-test.conllu", arcs
    yield "parsed.conllu", arcs.replace("\tobl\t", "\tnmod\t")
    yield "news.conllu", arcs.rstrip() + "\n\n" + columns(INVERTED + NOTES)
    yield "gold.amr train.amr dev.amr", graphs
    yield "system.amr", graphs.replace(":ARG1", ":ARG2")
    yield "graphs.amr", GRAPHS.read_text(encoding="utf-8")
    yield "chinese.amr chinese-dev.amr", CHINESE
    yield "chinese.txt", "女孩跑"
    yield "story.txt corpus.txt", "Gulls follow the ferry. Owls hunt. The tide turned slowly."
    yield "novels.txt news.txt.gz", raw
    yield "dev.gold_conll", PROPOSITIONS
    yield "dev.gold_skel dev.gold_skel.gz train.gold_skel.gz", masked
    yield "en_ewt-ud-dev.conllu en_ewt-ud-train.conllu", columns(THEIR_WORDS)
    yield "pairs.tsv", "The guy who left saw a squirrel.\tThe guy left.\tYES\n"
    yield "mine.grammar", GRAMMAR.read_text(encoding="utf-8")
    yield "sentences.txt", "John likes Mary\n"
    yield "propbank-frames/frames/want.xml", FRAME
    yield "rolesets.jsonl", json.dumps(ROLESET)


def tagstudio(command):
    with pytest.raises(SystemExit) as exit:
        main(command.split())
    assert exit.value.code == 0, command


def mark(name, status, sentences, annotator=None):
    with Project.open(Path(name), annotator=annotator) as project:
        for number in sentences:
            project.set_status(project.view(number), ["syntax", "dependencies"], status)


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAGSTUDIO_HOME", str(tmp_path_factory.mktemp("home")))
        for names, text in texts():
            for path in map(Path, names.split()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes((gzip.compress if path.suffix == ".gz" else bytes)(text.encode()))
        tagstudio("parse dev.mrg --parser dependencies --model fast -o dev.conllu")
        tagstudio("import story.txt.tagstudio dev.mrg")
        tagstudio("import ewt.tagstudio en_ewt-ud-dev.conllu")
        tagstudio("import work.tagstudio bank.mrg news.conllu gold.amr dev.gold_conll")
        mark("story.txt.tagstudio", "accepted", [1])
        mark("work.tagstudio", "accepted", range(1, 41))
        mark("work.tagstudio", "flagged", [41])
        tagstudio("copy work.tagstudio cy.tagstudio --for Cy")
    return folder


@pytest.fixture
def files(originals, tmp_path):
    """A fresh copy of them, in the folder that `run` works in."""
    return shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
