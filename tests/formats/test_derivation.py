from dataclasses import replace

import conllu
import pytest

from tagstudio.formats import Layout, Unwritable, read_document, read_record, write_record
from tagstudio.formats.mica import read_grammar
from tagstudio.formats.penn import parse_tree
from tagstudio.model.derivation import UNNUMBERED
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.tag import extract

DERIVATION, KASAI = Layout("derivation"), Layout("kasai")
OWLS = "( (S (NP (DT The) (NNS owls)) (VP (VBP hunt))))"
NAMES = (
    "1 The _ DT DT _ 2 adj _ _ t1\n2 owls _ NNS NNS _ 3 0 _ _ t3\n3 hunt _ VBP VBP _ 0 root _ _ t81"
)
NAMES = NAMES.replace(" ", "\t")
GRAMMAR = """t1 NP##1#l# D##2#l#h D##2#r#h NP##3#l#f NP##3#r#f NP##1#r#
t3 NP##1#l# N##2#l#h N##2#r#h NP##1#r#
t81 S##1#l# NP#0#2#l#s NP#0#2#r#s VP##3#l# V##4#l#h V##4#r#h VP##3#r# S##1#r#
t9 S##1#l# NP#0#2#l# -NONE-##3#l# -NONE-##3#r# NP#0#2#r# V##4#l#h V##4#r#h S##1#r#
"""


def sentence_of(brackets):
    tree = parse_tree(brackets)
    return Sentence(tree.words, syntax=Syntax(tree))


@pytest.mark.parametrize(
    "brackets",
    [
        OWLS,
        "(TOP (S (NP-SBJ=1 (-NONE- *T*-1)) (VP (VB Add) (NP (CD 1\\/2) (-LRB- -LSB-)))))",
        "(FRAG (CODE <a|b>) (ADVP|PRT-TMP (RB up)) (X-A,B:C%20 (SYM =)) (_ _))",
        "( (IP-MAT (NP-SBJ *pro*) (VBD fór-fara)) (ID A,.1) (METADATA (A b) (C d)))",
        "( (S (NP-SBJ -NONE- *-1) (VP (VB go))) (. .) (NP (NN \u200aa)))",
        "(NN tide)",
    ],
)
def test_a_derivation_converts_back_to_the_same_tree(tmp_path, brackets):
    sentence = sentence_of(brackets)
    text, lost = write_record(sentence, DERIVATION)
    (tmp_path / "a.conllu").write_text(text, encoding="utf-8")
    document = read_document(tmp_path / "a.conllu")
    again = next(document.records).sentence

    assert (document.layout.format, lost) == ("derivation", ())
    assert again.syntax == Syntax(sentence.syntax.tree, extract(sentence.syntax.tree))
    assert again.words == sentence.words


def test_other_tools_read_a_derivation_as_conllu():
    (tokens,) = conllu.parse(write_record(sentence_of(OWLS), DERIVATION).text)
    assert [(token["head"], token["deprel"], token["upos"]) for token in tokens] == [
        (2, "dep:adj", "DET"),
        (3, "dep:subj", "NOUN"),
        (0, "root", "VERB"),
    ]
    assert tokens[1]["misc"] == {"Supertag": "NP(N◇)", "Address": "1"}


def test_conllu_holds_the_derivation_of_a_sentence_without_dependencies():
    sentence = sentence_of(OWLS)
    assert write_record(sentence, Layout("conllu")) == write_record(sentence, DERIVATION)


def test_a_file_that_mixes_derivations_and_dependencies_keeps_both(tmp_path):
    text = write_record(sentence_of(OWLS), DERIVATION).text + "\n\n1\tGo\t_\t_\t_\t_\t0\troot\t_\t_"
    (tmp_path / "a.conllu").write_text(text, encoding="utf-8")
    document = read_document(tmp_path / "a.conllu")
    assert document.layout.format == "conllu"
    assert [list(r.sentence.layers) for r in document.records] == [["syntax"], ["dependencies"]]


def test_a_wordless_tree_is_refused_by_name():
    with pytest.raises(Unwritable, match="no words"):
        write_record(sentence_of("( (CODE <end>))"), DERIVATION)


def test_unfinished_work_is_written_as_its_last_valid_version():
    sentence = sentence_of(OWLS)
    other = extract(parse_tree("(NP (DT The) (NNS owls) (NN hunt))"))
    unfinished = replace(sentence, syntax=Syntax(sentence.syntax.tree, other, unfinished=True))
    for layout in (DERIVATION, KASAI, Layout("penn")):
        expected = write_record(sentence, layout).text
        assert write_record(unfinished, layout) == (expected, ("unfinished changes",))


@pytest.mark.parametrize(("right", "wrong"), [("\t3\t0\t", "\t3\t1\t"), ("\t3\t0\t", "\t1\t0\t")])
def test_an_invalid_derivation_is_kept_as_it_is(right, wrong):
    text = write_record(sentence_of(OWLS), KASAI).text.replace(right, wrong)
    record = read_record(text, KASAI, "a", 1)
    assert (record.sentence.syntax.tree, record.sentence.syntax.unfinished) == (None, True)
    assert "unfinished" in record.warnings[0].cause
    assert write_record(record.sentence, KASAI).text == text


def test_structural_supertags_in_kasai_columns_are_replayed(read):
    sentence = sentence_of(
        "( (S (NP (PRP I)) (VP (VBP know) (SBAR (IN that) (S (NP (NNS owls)) (VP (VBP hunt)))))))"
    )
    text = write_record(sentence, KASAI).text
    syntax = read("a.conllu", text)[0].sentence.syntax
    assert text.split("\n")[2].split("\t")[7] == "-unk-"
    assert (syntax.tree, syntax.derivation.labels[2]) == (sentence.syntax.tree, UNNUMBERED)


def test_kasai_says_when_it_cannot_restore_the_tree():
    lost = write_record(sentence_of(OWLS.replace("NP", "NP-SBJ")), KASAI).lost
    assert lost == ("function tags, indices and the brackets that modifiers add",)


def test_supertag_names_pass_through_unchanged(read):
    sentence = read("a.txt", NAMES)[0].sentence
    again = read("a.conllu", write_record(sentence, DERIVATION).text)[0].sentence
    assert sentence.syntax.derivation.supertags == ("t1", "t3", "t81")
    assert (sentence.syntax.tree, sentence.syntax.unfinished) == (None, True)
    assert again.syntax == sentence.syntax


def test_the_parsers_output_has_its_supertags_in_column_four(read):
    syntax = read("a.conllu", "1\tGo\t_\tt5\tVB\t_\t0\tROOT\t_\t_\n")[0].sentence.syntax
    assert (syntax.derivation.supertags, syntax.derivation.entry(1).pos) == (("t5",), "VB")


def test_a_grammar_turns_names_into_trees(read, tmp_path):
    (tmp_path / "grammar").write_text(GRAMMAR)
    record = read("a.conllu", NAMES, grammar=tmp_path / "grammar")[0]
    unknown = read("a.conllu", NAMES.replace("t3", "t4"), grammar=tmp_path / "grammar")[0]
    assert str(record.sentence.syntax.tree) == OWLS
    assert read_grammar(tmp_path / "grammar")["t9"] == "S(NP0(ε) V◇)"
    assert (unknown.warnings[0].line, unknown.sentence.syntax.unfinished) == (2, True)


def test_a_broken_grammar_line_is_located(tmp_path):
    (tmp_path / "grammar").write_text(GRAMMAR + "t10 NP##1#l# N##2\n")
    with pytest.raises(FormatError, match=r'grammar:5: "N##2" is not a node'):
        read_grammar(tmp_path / "grammar")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["masc/dev.mrg", "craft/dev.tree", "icepahc/2008.ofsi.nar-sag.psd"]
)
def test_whole_treebanks_convert_back_to_the_same_trees(corpora, name):
    for record in (r for r in read_document(corpora / name).records if r.sentence.words):
        again = read_record(write_record(record.sentence, DERIVATION).text, DERIVATION, name, 1)
        assert again.sentence.syntax.tree == record.sentence.syntax.tree
