import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tagstudio
from tagstudio.analysis.search.hits import Subject, TooHard
from tagstudio.analysis.search.notation import PatternError
from tagstudio.analysis.search.patterns import read_pattern
from tagstudio.tag import default_rules

CONLLU = """# sent_id = s1
# text = Owls were seen and heard at dusk
1 Owls owl NOUN NNS Number=Plur 3 nsubj:pass 3:nsubj:pass|5:nsubj:pass _
2 were be AUX VBD Mood=Ind|Number=Plur 3 aux:pass 3:aux:pass _
3 seen see VERB VBN Tense=Past 0 root 0:root _
4 and and CCONJ CC _ 5 cc 5:cc _
5 heard hear VERB VBN Tense=Past 3 conj 3:conj:and _
6 at at ADP IN _ 7 case 7:case _
7 dusk dusk NOUN NN Number=Sing|Number[psor]=Sing 3 obl 3:obl:at Gloss=POSS
"""
AMR = """(w / want-01 :ARG0 (b / boy :ARG0-of (s / sing-01))
    :ARG1 (j / judge-01 :ARG0 b :ARG1 b :polarity -))"""


@pytest.fixture
def find(tmp_path):
    rows = (row if row[0] == "#" else row.replace(" ", "\t") for row in CONLLU.splitlines())
    files = {
        "conllu": "\n".join(rows) + "\n\n",
        "amr": AMR,
        "mrg": "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice)) (ADVP (RB nightly))))",
    }

    def find(pattern, kind="conllu"):
        (tmp_path / f"a.{kind}").write_text(files[kind], "utf-8")
        return " ".join(
            match["X"] or "-" for match in tagstudio.search(tmp_path / f"a.{kind}", pattern)
        )

    return find


@pytest.mark.parametrize(
    ("clauses", "words"),
    [
        ("X [upos=VERB|AUX, Tense]", "seen heard"),
        ("X [Number<>Sing]", "Owls were"),
        ("X [upos=NOUN, !Number__psor]", "Owls"),
        ("X [upos=ADP]|[Mood=*]", "were at"),
        ('X [lemma=re"s.*"]', "seen"),
        (r'X [lemma=re"\(be\|at\)"]', "were at"),
        ("X [Gloss=/po../i]", "dusk"),
        ("Y -[nsubj]-> X", ""),
        ("Y -[nsubj:pass]-> X", "Owls"),
        ("Y -[1=nsubj]-> X", "Owls"),
        ("Y -[2=pass, 1<>aux]-> X", "Owls"),
        ("Y [lemma=see]; Y -[^conj|obl]-> X", "Owls were"),
        ("Y -[root]-> X", "seen"),
        ("X -[E:nsubj:pass]-> Y", "seen heard"),
        ("X -[cc|case]-> *", "heard dusk"),
        ("* -[obl]-> X", "dusk"),
        ("X ->> Y; Y [upos=CCONJ]; X [upos]", "seen heard"),
        ("X -> Y; Y < X", "seen heard dusk"),
        ("X.Number = Y.Number; X << Y", "Owls"),
        ('X []; X.form = "at"', "at"),
        ("Y -> X; delta(Y,X) = -2", "Owls"),
        ("e: Y -> X; e.length > 3", "dusk"),
        ("e: Y -[conj]-> Z; X << e", "and"),
        ("e: Y -[obl]-> Z; f: Y -> X; f << e", "heard"),
        ("X [upos=VERB] } without { X -[obl]-> Y", "heard"),
        ("X [upos=VERB] } with { X -> Y; X -> Z", "seen"),
        ("X [upos=VERB] % a comment\n Y [upos=VERB]\n X.__id__ < Y.__id__", "seen"),
        ('X [upos=AUX] } global { is_tree; is_projective; sent_id = "s1"', "were"),
        ('X [upos=AUX] } global { text = re".*dawn"', ""),
        ("X [upos=AUX] } global { is_not_projective", ""),
    ],
)
def test_a_request_means_what_grew_documents(find, clauses, words):
    assert find(f"pattern {{ {clauses} }}") == words


@pytest.mark.parametrize(
    ("clauses", "found"),
    [
        ("X -[ARG0]-> A; X -[ARG1]-> B", "want-01"),
        ("X -[ARG0]-> A; X -[ARG1]-> A", "judge-01"),
        ("X -[ARG0]-> A; X -[ARG1]-> B$", "want-01 judge-01"),
        ("Y -[ARG0-of]-> X", "sing-01"),
        ('X -[polarity]-> N; N [value="-"]', "judge-01"),
        ("X << Y", ""),
    ],
)
def test_graphs_are_matched_as_they_are_written(find, clauses, found):
    assert find(f"pattern {{ {clauses} }}", "amr") == found


def test_a_derivation_has_supertags_and_numbered_arcs(find):
    assert find("pattern { V -[1]-> X }", "mrg") == "mice"
    assert find("pattern { V -[ADJ]-> X; X [kind=modifier, pos=RB] }", "mrg") == "nightly"
    assert find('pattern { X [supertag="S(NP0! VP(V@ NP1!))"] }', "mrg") == "hunt"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pattern { X -> Y } commands { del_node X }", "commands is not supported"),
        ("pattern { X []; X.lemma = lex.verb }", "lexicons are not supported"),
        ("pattern { X [textform=du] }", "textform is not supported"),
        ("global { is_planar }", "is_planar is not supported"),
        ("pattern { X >< Y }", ">< is not supported"),
        ("pattern { e: X -> Y; e: Y -> Z }", "used twice"),
        ("pattern { X [upos=VERB }", "expected , or ]"),
        ("pattern { X -> Y Z }", "expected ; or }"),
        ("pattern { X -> Y", "the end"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(PatternError, match=re.escape(cause)):
        read_pattern(text)


def matchings(text, words):
    """Search words given as (tag, head, relation)."""
    rows = [
        {"id": str(n), "form": "w", "upos": tag, "head": str(head), "deprel": relation}
        for n, (tag, head, relation) in enumerate(words, 1)
    ]
    pattern = read_pattern(text, "dependencies")
    hits = pattern.search(Subject((), {"rows": rows}, default_rules()))
    return [{name: way[name].key for name in pattern.names} for (way,) in hits]


def test_a_request_with_too_many_ways_is_given_up():
    with pytest.raises(TooHard):
        matchings("pattern { A[]; B[]; C[]; D[]; E[] } without { A[] }", [("N", 0, "a")] * 60)


def clauses(names):
    name = st.sampled_from(names)
    kinds = st.sampled_from(["->", "-[a]->", "-[^a]->", "<", "<<", "N", "V"])
    return st.lists(st.tuples(name, kinds, name), min_size=1, max_size=3)


def written(item):
    return "; ".join(f"{x} [upos={k}]; {y} []" if k in "NV" else f"{x} {k} {y}" for x, k, y in item)


def holds(clause, way, words):
    x, kind, y = way[clause[0]], clause[1], way[clause[2]]
    if kind in "NV":
        return x > 0 and words[x - 1][0] == kind
    if kind[0] == "<":
        return x < y if kind == "<<" else x + 1 == y
    relations = {"->": "ab", "-[a]->": "a", "-[^a]->": "b"}[kind]
    return y > 0 and words[y - 1][1] == x and words[y - 1][2] in relations


def extensions(item, given, words):
    names = sorted({name for x, _, y in item for name in (x, y)} - given.keys())
    free = set(range(len(words) + 1)) - set(given.values())
    ways = (
        given | dict(zip(names, nodes, strict=True)) for nodes in permutations(free, len(names))
    )
    return [way for way in ways if all(holds(clause, way, words) for clause in item)]


WORD = st.tuples(st.sampled_from("NV"), st.integers(0, 4), st.sampled_from("ab"))


@settings(max_examples=300)
@given(st.lists(WORD, min_size=4, max_size=5), clauses("XYZ"), clauses("XYW"), st.booleans())
def test_requests_agree_with_brute_force(words, item, other, is_wanted):
    text = (
        f"pattern {{ {written(item)} }} {'with' if is_wanted else 'without'} {{ {written(other)} }}"
    )
    ways = extensions(item, {}, words)
    expected = [way for way in ways if bool(extensions(other, way, words)) == is_wanted]
    assert sorted(sorted(way.items()) for way in matchings(text, words)) == sorted(
        sorted(way.items()) for way in expected
    )


PIECES = """X Y e: e * [ ] -[ ]-> -> ->> ; } { without with global is_tree < << >< <> = | , ! ^ upos
    X.upos e.label e.length 1 "a" re"a" re"(" /a/i length(X,Y) % X$ supertag ٣"""


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*PIECES.split(), "X -> Y;", "e: X -> Y;"]), max_size=7) | st.text()
)
def test_any_text_is_a_request_or_is_refused(pieces):
    text = f"pattern {{ {' '.join(pieces)} }}"
    try:
        if not read_pattern(text).reads_metadata:
            assert isinstance(matchings(text, [("N", 2, "a"), ("V", 0, "b")]), list)
    except PatternError as error:
        assert 0 <= error.position <= len(text)


@pytest.mark.slow
def test_the_little_prince_has_the_counts_that_grew_documents(corpora):
    pattern = "pattern { A -[ARG1]-> N; B -[ARG1]-> N; C -[ARG1]-> N }"
    files = [corpora / "amr-little-prince" / f"{split}.txt" for split in ("train", "dev", "test")]
    assert sum(1 for file in files for _ in tagstudio.search(file, pattern)) == 270
