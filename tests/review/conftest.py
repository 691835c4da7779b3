import pytest

TREES = """\
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice)) (PP (IN in) (NP (NNS barns)))))
( (CODE <TURN>))
(S (NP-SBJ-1 (NNS Mice)) (VP (VBP do) (RB n't) (VP (VB want) (S (NP-SBJ (-NONE- *PRO*-1))
    (VP (TO to) (VP (VB see) (NP (NNS owls)) (PP (IN with) (NP (NNS claws)))))))))
(S (NP-SBJ (SYM =) (NNS signs)) (VP (VBP confuse) (NP (NNS owls)) (PP (IN at) (NP (NN dusk)))
    (PP (IN in) (NP (NN town)))))
"""
ROWS = """\
1 Owls owl NOUN NNS Number=Plur 2 nsubj _ _
2 hunt hunt VERB VBP _ 0 root _ _
3 mice mouse NOUN NNS Number=Plur 2 obj _ _
4 in in ADP IN _ 5 case _ _
5 barns barn NOUN NNS Number=Plur 2 obl _ _

"""
AMR = """# ::snt Ada wants to sing
(w / want-01 :ARG0 (p / person :name (n / name :op1 "Ada")) :ARG1 (s / sing-01 :ARG0 p) :polarity -)
"""


@pytest.fixture
def files(run, tmp_path):
    """Write owls.mrg, owls.conllu and owls.amr where commands run."""
    for suffix, text in {"mrg": TREES, "conllu": ROWS.replace(" ", "\t"), "amr": AMR}.items():
        (tmp_path / f"owls.{suffix}").write_text(text, "utf-8")
    return tmp_path


@pytest.fixture
def project(run, files):
    """Sentences 1 to 4 have trees, 5 dependencies and 6 a graph."""
    assert run("import", "p.tagstudio", "owls.mrg", "owls.conllu", "owls.amr").status == 0
    return files / "p.tagstudio"
