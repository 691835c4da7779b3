import pytest

TREEBANK = """\
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))
(S (NP-SBJ (NNS Cats)) (VP (VBP chase) (NP (NNS mice))))
(S (NP-SBJ (-NONE- *)) (VP (VB Go)))
(S (NP-SBJ (-NONE- *)) (VP (VB Feed) (NP (NNS owls))))
(S (NP-SBJ-1 (NNS Mice)) (VP (VBP are) (VP (VBN eaten) (NP (-NONE- *-1)))))
(S (NP-SBJ (NNS Owls)) (VP (VBP give) (PRT (RP up))))
"""
# Written for these tests, in the format of XTAG's files.
XTAG = """\
("\x02nx0Vplnx1" :UNIFICATION-EQUATIONS "

S_r.b:<mode> = VP.t:<mode>
" :COMMENTS "A particle verb (as in \\"Owls eat up mice\\")." :SHAPE NIL)
 (((("S" . "r"))) (((("NP" . "0")) :substp T :constraints ""))
  (((("VP" . ""))) (((("V" . "")) :headp T)) (((("PL" . "")) :headp T))
   (((("NP" . "1")) :substp T))))
("\x03N1nx1Vbynx0" :UNIFICATION-EQUATIONS "" :COMMENTS NIL)
 (((("NP" . "r"))) (((("NP" . "f")) :footp T :constraints "NA"))
  (((("S" . "p"))) (((("NP" . "w")) :substp T))
   (((("S" . "r"))) (((("NP" . "1")) :constraints "NA") (((("\x06" . "")))))
    (((("VP" . ""))) (((("V" . "")) :headp T))
     (((("PP" . "0"))) (((("P" . "0"))) (((("by" . ""))))) (((("NP" . "0")) :substp T)))))))
"""


@pytest.fixture
def treebank(tmp_path):
    (tmp_path / "owls.mrg").write_text(TREEBANK)
    return tmp_path / "owls.mrg"


@pytest.fixture(scope="session")
def xtag_text():
    return XTAG


@pytest.fixture
def xtag(tmp_path):
    for name, text in (
        ("grammar/Tnx0Vplnx1.trees", XTAG),
        (
            "syntax/syntax-coded.flat",
            "<<INDEX>>eat<<ENTRY>>eat<<POS>>V<<ENTRY>>up<<POS>>PL<<FAMILY>>Tnx0Vplnx1\n",
        ),
    ):
        (tmp_path / "english" / name).parent.mkdir(parents=True)
        (tmp_path / "english" / name).write_text(text)
    return tmp_path / "english"
