import json
import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagstudio.drawing import Target, estimate_width, to_svg
from tagstudio.operations.parsing import kept_parser
from tagstudio.operations.tracing import trace, whole_scene
from tagstudio.plugin import Argument, Predicate, Roles, Sentence
from tagstudio_builtins.roles import GIVEN

WORDS = ("The", "old", "farmer", "sold", "his", "horse", "yesterday", ".")
OWLS = """\
owls 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)
owls 0 1 zorp VBP (VP* zorp zorp.07 (V*)
owls 0 2 fat JJ (NP* - - (ARGM-ZZZ*
owls 0 3 mice NNS *)))) - - *)

"""


@pytest.fixture(scope="module")
def parser():
    return kept_parser("roles", None)


def roles_of(parser, text):
    return parser.parse(text.split()).layers["roles"]


def test_it_finds_a_predicate_with_its_sense_and_its_arguments_heads_and_spans(parser):
    assert parser.parse(WORDS).layers["roles"].predicates == (
        Predicate(
            4,
            "sell.01",
            (
                Argument("ARG0", 3, (1, 3)),
                Argument("ARG1", 6, (5, 6)),
                Argument("ARGM-TMP", 7, (7, 7)),
            ),
            lemma="sell",
        ),
    )


def test_a_particle_joins_its_verb_or_stands_apart(parser):
    (joined,) = roles_of(parser, "She picked up the book .").predicates
    (apart,) = roles_of(parser, "She picked the book up .").predicates
    assert (joined.roleset, joined.span) == ("pick_up.04", (2, 3))
    assert (apart.roleset, apart.arguments[-1]) == ("pick_up.04", Argument("C-V", 5, (5, 5)))


def test_given_predicates_keep_their_words_and_senses_and_no_other_is_added(parser):
    first, second = parser.label(
        WORDS, [Predicate(6, "own.99", span=(5, 6)), Predicate(1)]
    ).predicates
    assert (first.token, first.roleset) == (1, "the.01")
    assert (second.token, second.roleset, second.span) == (6, "own.99", (5, 6))
    assert parser.label(WORDS, []) == Roles(WORDS)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*WORDS, "up", "is", "(", "猫", "a b"]), min_size=1, max_size=45))
def test_whatever_the_words_every_format_can_hold_the_roles(parser, words):
    roles = parser.label(words, [Predicate(token) for token in range(1, len(words) + 1)])
    assert roles.fault() is None
    assert len(roles.predicates) == len(words)
    for predicate in roles.predicates:
        spans = sorted([predicate.extent, *(each.span for each in predicate.arguments)])
        assert all(one[1] < other[0] for one, other in pairwise(spans))


def drawn(made, step, chosen=None):
    return to_svg(whole_scene(made, step, chosen, estimate_width))


def test_the_view_shows_each_predicates_senses_arguments_and_supertags():
    made = pickle.loads(pickle.dumps(trace("role-scores", Sentence(WORDS))))
    assert made.steps == ["Predicates", "sold: sell.01"]
    assert "Chance of being a predicate" in drawn(made, 0)
    picture = drawn(made, 1, Target.of_token(3))
    assert all(text in picture for text in ("sell.01", "NP₀↓", "↓nsubj", "Seller"))
    assert ["farmer", "↓nsubj"] in [list(row[3:5]) for row in made.table()]


def test_the_view_adds_a_predicate_and_pins_a_sense():
    def after(made, step, chosen):
        return trace("role-scores", Sentence(WORDS), state=made.actions(step, chosen)[0].state)

    added = after(trace("role-scores", Sentence(WORDS)), 0, Target.of_token(6))
    pinned = after(added, 1, Target("part", "sell_out.03"))
    assert [each.token for each in pinned.parse.layers["roles"].predicates] == [4, 6]
    assert pinned.steps[1] == "sold: sell_out.03"
    assert after(pinned, 1, None).steps == added.steps


def test_the_view_marks_what_the_gold_roles_lack():
    arguments = (Argument("ARG0", 3), Argument("ARG2", 6), Argument("ARGM-TMP", 7))
    gold = Sentence(WORDS, roles=Roles(WORDS, (Predicate(4, "sell.01", arguments),)))
    made = trace("role-scores", gold, values={"predicates": GIVEN})
    assert made.summary.endswith("(!): 1")
    assert "! ARG1" in drawn(made, 1)


def test_a_long_sentence_is_shortened_round_the_predicate_and_keeps_its_tokens():
    text = "In the first cold week of a long , hard and hungry winter ,"
    words = (*text.split(), *WORDS)
    made = trace("role-scores", Sentence(words))
    step = made.steps.index("sold: sell.01")
    shapes = made.scene(step, None, estimate_width).shapes
    targets = {shape.text: shape.target for shape in shapes if hasattr(shape, "text")}
    assert "…" in targets and "hungry" not in targets
    assert targets["sell.01"].tokens == (words.index("sold") + 1,)


def test_the_view_of_a_sentence_without_predicates_has_one_step():
    made = trace("role-scores", Sentence(("Hi", "!")))
    assert made.steps == ["Predicates"]
    assert "Hi" in drawn(made, made.start)


@pytest.mark.slow
@pytest.mark.parametrize("options", [["--no-supertags", "--epochs", 8], ["--from-model", "roles"]])
def test_training_learns_a_corpus_own_senses_and_labels(run, tmp_path, options):
    (tmp_path / "owls.gold_conll").write_text(OWLS * 40)
    files = "--train", "owls.gold_conll", "--dev", "owls.gold_conll"
    status, out, err = run("train", "roles", *files, *options, "-o", "m", "--json")
    assert status == 0, err
    assert [json.loads(out)[name] for name in ("role_span_f1", "sense")] == [100, 100]
    features = (tmp_path / "m/roles.json").read_text("utf-8")
    assert ('"supertag ' in features) != ("--no-supertags" in options)


@pytest.mark.slow
def test_training_refuses_masked_words(run, tmp_path):
    masked = OWLS
    for word in ("Owls", "zorp", "fat", "mice"):
        masked = masked.replace(word, "[WORD]", 1)
    (tmp_path / "owls.gold_skel").write_text(masked * 10)
    files = "--train", "owls.gold_skel", "--dev", "owls.gold_skel"
    status, _, err = run("train", "roles", *files, "-o", "m")
    assert status and "--words" in err


@pytest.mark.slow
def test_the_bundled_model_keeps_its_score_on_universal_propositions(run, tmp_path, corpora):
    blocks = (corpora / "up-english-ewt/en_ewt-up-dev.conllu").read_text("utf-8").split("\n\n")
    (tmp_path / "gold.conllu").write_text("\n\n".join(blocks[:-1:4]) + "\n\n", "utf-8")
    run("parse", "gold.conllu", "--parser", "roles", "--given-predicates", "-o", "out.conllu")
    assert json.loads(run("evaluate", "gold.conllu", "out.conllu", "--json").out)["role_f1"] > 82
