"""Damaged arguments and files, through whole commands. An error that is not ours fails the test."""

import re
from random import Random

import pytest

from tagstudio.operations.sample import sample_project
from tagstudio_resources import FOLDER

SCRAPS = [
    *"()[]{}<>=!?*.,:;|&@#%$^~+-/\\'\" \t\n_",
    *(
        "",
        "",
        "0",
        "-1",
        "9" * 5000,
        "1e999",
        "nan",
        "²",
        "٣",
        "é",
        "İ",
        "◇",
        "↓",
        "\x1b",
        "\u2028",
    ),
    *("true", "[]", "{}", '""', "NP", "X", "\udcff"),
]
# A command, and the argument to damage.
ARGUMENTS = [
    ("search PROJECT --in trees -- {}", "VP < (/^V(.)/#1%i=v $+ NP|PP=o) ?<2 __ !<<# @NP"),
    ("search PROJECT -- {}", 'pattern { e: V -[1=nsubj]-> S; S [lemma=re"b.*"]; length(V,S) < 3 }'),
    ("search PROJECT --in graphs -- {}", "pattern { W -[ARG0]-> B } without { B [concept=girl] }"),
    ("search PROJECT --in text -- {}", r"\b(?P<a>th)e{1,2} [a-z]+"),
    ("search PROJECT NP=n --count {}", "n.words"),
    ("search PROJECT NP --with-supertag {}", "NP1↓ -passive voice:act"),
    ("change PROJECT NP=n<<ferry --relabel {}", "n=NP-TMP-1"),
    ("change PROJECT ferry=n --in trees --supertag {}", "n=NP(N@ NP*)"),
    ("change PROJECT VP<NP=np<PP=pp --attach {}", "pp=np"),
    ("change PROJECT NP=n<<ferry --relabel n=X --skip {}", "1,2"),
    ("change PROJECT pattern{e:V-[obj]->O} --relabel {}", "e=obl:agent"),
    ("change PROJECT pattern{V-[obj]->O} --relabel {}", "O.upos=NOUN"),
    ("change PROJECT pattern{e:V-[ARG0]->O} --in graphs --relabel {}", "O=want-01"),
    ("change PROJECT pattern{e:V-[ARG0]->O} --in roles --relabel {}", "e=ARGM-TMP"),
    ("export PROJECT -o out.mrg --filter {}", "ferry"),
    ("export PROJECT -o out.mrg --sentences {}", "1-3, 7"),
    ("export PROJECT -o out.mrg --document {}", "Sample (model-labelled)"),
    ("grammar show SAMPLE/trees.mrg -- {}", "S(NP0! VP(V@ NP1!)) word:ferry -relative"),
    ("grammar parse anbncndn -- {}", "a a b b c c d d"),
]
# A command, and the file to damage.
FILES = [
    ("convert SAMPLE/trees.mrg -o out.conllu --head-rules {}", "head_rules/english.toml"),
    ("dag transduce {} RULES/want-believe.amr", "transducers/want-believe.rules"),
    ("dag best {} --max-nodes 5", "transducers/want-believe-acceptor.rules"),
    ("dag compose RULES/want-believe.rules {} -o out.rules", "transducers/him-to-himself.rules"),
    ("grammar parse {} John", "grammars/english.grammar"),
    ("grammar extract {} -o out.txt", "sample/trees.mrg"),
    ("check {} --skip parser", "sample/dependencies.conllu"),
    ("check {} --skip parser", "sample/graphs.amr"),
    ("render {} -o out.tex", "sample/roles.jsonl"),
]


def damaged(random, text):
    pieces = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces) + 1)
        pieces[at : at + random.randint(0, 2)] = [random.choice(random.choice([SCRAPS, pieces]))]
    return "".join(pieces)


def arguments(command, value):
    places = {"PROJECT": sample_project, "{}": lambda: value}
    folders = {"SAMPLE": FOLDER / "sample", "RULES": FOLDER / "transducers"}
    for word in command.split():
        folder, _, name = word.partition("/")
        yield folders[folder] / name if folder in folders else places.get(word, word.__str__)()


def check(run, command, sound, save=str, rounds=8):
    assert run(*arguments(command, save(sound))).status == 0
    random = Random(command)
    for _ in range(rounds):
        outcome = run(*arguments(command, save(damaged(random, sound))))
        assert outcome.status == 0 or outcome.err or outcome.out


@pytest.mark.slow
@pytest.mark.parametrize(("command", "sound"), ARGUMENTS)
def test_a_damaged_argument_works_or_is_refused(run, command, sound):
    check(run, command, sound)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "name"), FILES)
def test_a_damaged_file_is_read_or_refused(run, tmp_path, command, name):
    def save(text):
        (file := tmp_path / (FOLDER / name).name).write_bytes(text.encode(errors="replace"))
        return file

    check(run, command, (FOLDER / name).read_text("utf-8"), save)
