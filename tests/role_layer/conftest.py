from types import SimpleNamespace

import pytest

COLUMNS = """\
web/owls.xml   0   0   Barn    NN  (TOP(S(NP*       -           -  (ARG0*      *
web/owls.xml   0   1   owls   NNS           *)      -           -       *)     *
web/owls.xml   0   2   gave   VBD        (VP*    give  give_up.07     (V*      *
web/owls.xml   0   3     up    RP       (PRT*)      -           -       *)     *
web/owls.xml   0   4  hunting VBG      (S(VP*    hunt     hunt.01  (ARG1*    (V*)
web/owls.xml   0   5     in    IN        (PP*       -           -       *  (ARGM-LOC*
web/owls.xml   0   6  towns   NNS        (NP*)))))  -           -       *)     *)
web/owls.xml   0   7      .     .           *))     -           -       *      *

web/owls.xml   1   0   Oh    UH  (TOP(INTJ*))  - -

"""
PROPOSITIONS = """\
# newdoc id = web-owls
# sent_id = owls-1
1 Barn barn NOUN NN _ 2 compound _ _ _ _ _
2 owls owl NOUN NNS _ 3 nsubj _ _ _ ARG0 _
3 gave give VERB VBD _ 0 root _ _ give_up.07 V _
4 up up ADP RP _ 3 compound:prt _ _ _ V _
5 hunting hunt VERB VBG _ 3 xcomp _ _ hunt.01 ARG1 V
6 in in ADP IN _ 7 case _ _ _ _ _
7 towns town NOUN NNS _ 5 obl _ _ _ _ ARGM-LOC
8 . . PUNCT . _ 3 punct _ _ _ _ _

# sent_id = owls-2
1 Oh oh INTJ UH _ 0 root _ _ _\t

"""


@pytest.fixture(scope="session")
def texts():
    """The same two sentences in each format."""
    lines = PROPOSITIONS.splitlines(keepends=True)
    up = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in lines)
    plain = "\n".join("\t".join(line.split("\t")[:10]) for line in up.split("\n"))
    masked = COLUMNS
    for word in ("Barn", "owls", "gave", "up", "hunting", "in", "towns", "Oh", "."):
        masked = masked.replace(f" {word} ", " [WORD] ", 1)
    return SimpleNamespace(columns=COLUMNS, up=up, plain=plain, masked=masked)


@pytest.fixture
def files(texts, run, tmp_path):
    """Those texts, in the folder that `run` works in."""
    (tmp_path / "owls.gold_conll").write_text(texts.columns)
    (tmp_path / "owls.gold_skel").write_text(texts.masked)
    (tmp_path / "up.conllu").write_text(texts.up)
    (tmp_path / "plain.conllu").write_text(texts.plain)
    return tmp_path
