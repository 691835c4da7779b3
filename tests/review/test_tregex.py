import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk import ParentedTree, tgrep

from tagstudio.analysis.search.building import tree_pattern
from tagstudio.analysis.search.hits import Subject, TooHard
from tagstudio.analysis.search.notation import PatternError
from tagstudio.analysis.search.patterns import read_pattern
from tagstudio.formats import Layout, read_record
from tagstudio.formats.values import encode_layer
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.tag import default_rules

QUESTION = """(SBARQ (WHNP-1 (WP What)) (SQ (VBD did) (NP-SBJ (PRP$ her) (NN cat))
    (VP (VB see) (NP (-NONE- *T*-1)) (PP-LOC (IN in) (NP (NN town))) (PP (IN at) (NP (NN dusk)))))
    (. ?))"""


def hits(pattern, tree):
    if isinstance(tree, str):
        tree = read_record(tree, Layout("penn"), "test", 1).sentence.syntax.tree
    subject = Subject(tree.words, encode_layer("syntax", Syntax(tree)), default_rules())
    return list(read_pattern(pattern, "trees").search(subject))


def places(pattern, tree):
    """Return each match's position as NLTK writes it: from 0, and a word below its tag."""
    parts = (next(iter(hit[0].values())) for hit in hits(pattern, tree))
    return [tuple(n - 1 for n in part.key) + (0,) * (part.kind == "leaf") for part in parts]


@pytest.mark.parametrize(
    ("pattern", "labels"),
    [
        ("NP < NN", "NP NP"),
        ("@NP < NN", "NP-SBJ NP NP"),
        ("NP-SBJ|WHNP-1", "WHNP-1 NP-SBJ"),
        ("/^V/ !< __", ""),
        ("PRP$ < her", "PRP$"),
        ("NN $- PRP$", "NN"),
        ("VB$NP", "VB"),
        ("NP <-NONE-", "NP"),
        ('"." < "?"', "."),
        ("VP < PP", "VP"),
        ("__ < NN | < WP", "WHNP-1 NP-SBJ NP NP"),
        ("__ [< NN | < WP] & > SQ", "NP-SBJ"),
        ("@PP < !IN|NN", "PP-LOC PP"),
        ("(VB < see) | (WP < What)", "WP VB"),
        ("SQ < (VBD | VBZ) : -NONE-", "SQ"),
        ("SQ : SINV", ""),
        ("__ <# NN", "NP-SBJ NP NP"),
        ("NP-SBJ <<# cat", "NP-SBJ"),
        ("SBARQ <+(SQ|VP) VB", "SBARQ"),
        ("SBARQ <+(!VP) VB", ""),
        ("__ <... { IN ; NP < (NN < town) }", "PP-LOC"),
        ("SQ <<<2 her <<<-1 dusk", "SQ"),
        ("__ > _ROOT_ < WP", "WHNP-1"),
        ("@PP=a $ (@PP !== =a)", "PP-LOC PP"),
        ("NN=a .. ~a", "NN NN"),
        (r"/^WH.*-(\d+)$/#1%i $ (__ << /^\*T\*-(\d+)$/#1%i)", "WHNP-1"),
        (r"/^WH(N)/#1%i $ (__ << /^\*(T)/#1%i)", ""),
    ],
)
def test_a_pattern_means_what_tregex_documents(pattern, labels):
    found = [next(iter(hit[0].values())).features["label"] for hit in hits(pattern, QUESTION)]
    assert " ".join(found) == labels


def test_a_node_is_one_match_with_every_way_of_naming_the_others():
    (hit,) = hits("VP < @PP=p ?< SBAR=s", QUESTION)
    assert [list(way["p"].tokens) for way in hit] == [[6, 7], [8, 9]]
    assert all("s" not in way for way in hit)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("NP <", "expected a label"),
        ("NP PP", 'found "PP"'),
        ("NP < (PP", "expected a relation or )"),
        ("NP % VP", "relation % is not supported"),
        ("NP <<<< VP", "relation <<<< is not supported"),
        ("NP <' VP", "write <-"),
        ("i@/np/", "i@ is not supported"),
        ("NP !< NN=x", "cannot have a name"),
        ("NP < =x", "no node before this one is named x"),
        ("NP <0 NN", "count from 1"),
        ("/(/", "no regular expression"),
        ("/NP", "never closed"),
        ("/(a{999}){999}/", "too large"),
        ("(" * 200 + "NP" + ")" * 200, "nested more than"),
        ("NP" + " < NN" * 500, "2,000 characters"),
    ],
)
def test_what_cannot_be_read_is_named(pattern, cause):
    with pytest.raises(PatternError, match=re.escape(cause)):
        read_pattern(pattern, "trees")


@pytest.mark.parametrize(
    "pattern", ["/^(a|aa)+$/", "__=a .. __=b .. __=c .. __=d", "__=a .. (__=b .. (__=c .. ~a < x))"]
)
def test_a_hostile_pattern_is_given_up(pattern):
    tree = Tree("S", tuple(Tree("NN", (), "a" * 90 + "b") for _ in range(120)))
    with pytest.raises(TooHard):
        hits(pattern, tree)


LABELS = st.sampled_from("ABC")
TREES = st.recursive(
    st.builds(Tree, LABELS, st.just(()), st.sampled_from("xy")),
    lambda below: st.builds(Tree, LABELS, st.lists(below, min_size=1, max_size=3).map(tuple)),
    max_leaves=7,
)


def nodes_of(tree):
    found = {}
    for address, node in tree.walk():
        found[at := tuple(n - 1 for n in address)] = node.label
        found |= {(*at, 0): node.word} if node.word else {}
    return found


def definitions(nodes):
    """Each relation, word for word as Tregex defines it."""

    def size(a):
        return sum(b[:-1] == a for b in nodes if b)

    def over(a, b):
        return a != b and b[: len(a)] == a

    def path(a, b):
        return [b[:n] for n in range(len(a) + 1, len(b) + 1)]

    def before(a, b):
        return a < b and not over(a, b)

    def adjacent(a, b):
        return before(a, b) and not any(before(a, c) and before(c, b) for c in nodes)

    def sisters(a, b):
        return a != b and len(a) == len(b) and a[:-1] == b[:-1]

    down = {
        "<<": over,
        "<<,": lambda a, b: over(a, b) and all(c[-1] == 0 for c in path(a, b)),
        "<<-": lambda a, b: over(a, b) and all(c[-1] == size(c[:-1]) - 1 for c in path(a, b)),
        "<<:": lambda a, b: over(a, b) and all(size(c[:-1]) == 1 for c in path(a, b)),
    }
    down |= {s[1:]: lambda a, b, r=r: r(a, b) and b[:-1] == a for s, r in down.items()}
    down["<2"] = lambda a, b: b == (*a, 1)
    down["<-2"] = lambda a, b: b == (*a, size(a) - 2)
    down["<+(A)"] = lambda a, b: over(a, b) and all(nodes[c] == "A" for c in path(a, b)[:-1])
    right = {"..": before, ".": adjacent}
    right |= {f"${s}": lambda a, b, r=r: r(a, b) and sisters(a, b) for s, r in right.items()}
    turned = {s.replace("<", ">").replace(".", ","): r for s, r in (down | right).items()}
    return down | right | {s: lambda a, b, r=r: r(b, a) for s, r in turned.items()} | {"$": sisters}


def patterns(symbols):
    """A pattern is a label and some alternatives, each a list of (negated, relation, pattern)."""
    labels = st.sampled_from(["A", "B", "x", "A|C", "/./"])

    def deeper(inner):
        relation = st.tuples(st.booleans(), st.sampled_from(sorted(symbols)), inner)
        options = st.lists(st.lists(relation, min_size=1, max_size=2), min_size=1, max_size=2)
        return st.tuples(labels, options)

    return deeper(st.recursive(st.tuples(labels, st.just([])), deeper, max_leaves=2))


def written(pattern, name=""):
    label, options = pattern
    texts = (
        " ".join(
            f"{'!' * no}{sign} ({written(p, '' if no else name and name + f'{i}_{j}')})"
            for j, (no, sign, p) in enumerate(option)
        )
        for i, option in enumerate(options)
    )
    return f"{label}{name and '=' + name} {' | '.join(texts)}"


def satisfies(pattern, node, nodes, relations):
    label, options = pattern
    return (label == "/./" or nodes[node] in label.split("|")) and any(
        all(
            no != any(relations[sign](node, b) and satisfies(p, b, nodes, relations) for b in nodes)
            for no, sign, p in option
        )
        for option in options or [[]]
    )


@given(TREES)
def test_every_relation_agrees_with_its_definition(tree):
    nodes = nodes_of(tree)
    for symbol, relation in definitions(nodes).items():
        ways = [way for hit in hits(f"__=a {symbol} __=b", tree) for way in hit]
        found = {
            tuple(tuple(n - 1 for n in p.key) + (0,) * (p.kind == "leaf") for p in way.values())
            for way in ways
        }
        assert found == {(a, b) for a in nodes for b in nodes if relation(a, b)}, symbol


@settings(max_examples=150)
@given(TREES, patterns(definitions({})), st.sampled_from(["", "n"]))
def test_patterns_agree_with_brute_force(tree, pattern, name):
    nodes = nodes_of(tree)
    expected = [node for node in nodes if satisfies(pattern, node, nodes, definitions(nodes))]
    assert places(written(pattern, name), tree) == expected


# NLTK's words have no parent and no sisters, so only phrases and tags are compared.
NLTK_RELATIONS = "< > << >> <, >, <- >- <2 >2 <-2 <: >: <<, >>, <<: . , .. ,, $ $. $, $.. $,,"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@settings(max_examples=80)
@given(TREES, patterns(NLTK_RELATIONS.split()))
def test_patterns_agree_with_nltk(tree, pattern):
    text = written(pattern).replace("/./", "/[ABC]/").replace("x", "C")
    (expected,) = tgrep.tgrep_positions(text, [ParentedTree.fromstring(str(tree))])
    assert places(text, tree) == expected


PIECES = """NP __ @ ! ? ( ) [ ] { } | || & : ; < << >> <, <- <2 <... <+( $ $++ . ,, == =a ~a /N(.)/
    / " "x" #1%i # % _ROOT_ \\ <# ٣ é"""


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " NP ", " < "]), max_size=9) | st.text())
def test_any_text_is_a_pattern_or_is_refused(pieces):
    try:
        found = hits("".join(pieces), QUESTION)
    except PatternError as error:
        assert 0 <= error.position <= len("".join(pieces))
    else:
        assert all(hit for hit in found)


@given(TREES, st.data())
def test_a_built_pattern_finds_the_nodes_it_was_built_from(tree, data):
    picked = data.draw(st.sets(st.sampled_from([at for at, _ in tree.walk()]), min_size=1))
    ways = [way for hit in hits(tree_pattern(tree, picked), tree) for way in hit]
    assert any(picked <= {part.key for part in way.values()} for way in ways)
