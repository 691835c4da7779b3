"""Corrections and their repairs with the bundled model, through the operations of the window."""

import json
from functools import partial

import pytest

import tagstudio
from tagstudio.formats.penn import parse_tree
from tagstudio.model.derivation import Derivation, Mark
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Bracket, Pin, PinConflict
from tagstudio.operations import correcting, suggesting
from tagstudio.operations.importing import import_files
from tagstudio.operations.parsing import default_parser, parse_project
from tagstudio.store import Project
from tagstudio.tag import default_rules, derive
from tagstudio.tag.pins import brackets_of

RULES = default_rules()
TREE = (
    "( (S (NP-SBJ (NNP John)) (VP (VBD saw) (NP (DT the) (NN ferry))"
    " (PP-MNR (IN with) (NP (NNS binoculars))) (NP-TMP (NN today))) (. .)))"
)
WORDS = parse_tree(TREE).words


class Desk:
    def __init__(self, project):
        self.project, self.view = project, next(project.views())

    @property
    def syntax(self):
        return self.view.sentence.syntax

    def store(self, syntax):
        self.view = self.project.edit(self.view, "syntax", syntax, "Edit").view

    def correct(self, choose, *arguments, passed=(), **more):
        correction = choose(self.view, *arguments, RULES, **more).with_passed(passed)
        self.store(correction.stored)
        repaired, changed = correcting.repair(correction)
        self.store(repaired)
        return changed


@pytest.fixture
def desk_for(tmp_path):
    with Project.open(tmp_path / "p.tagstudio", create=True) as project:

        def open_desk(tree):
            (tmp_path / "in.mrg").write_text(tree, encoding="utf-8")
            import_files(project.path, [tmp_path / "in.mrg"])
            return Desk(project)

        yield open_desk
    default_parser().learn([], afresh=True)


@pytest.fixture
def desk(desk_for):
    return desk_for(TREE)


@pytest.fixture(scope="module")
def parser():
    return tagstudio.load_parser()


def test_a_bracket_on_an_imported_tree_changes_only_the_word_that_it_must(desk):
    assert desk.correct(correcting.choose_bracket, Bracket(3, 6, "NP")) == [5]
    assert Bracket(3, 6, "NP") in brackets_of(desk.syntax.tree)
    desk.correct(correcting.choose_bracket, Bracket(3, 6, "NP", present=False))
    assert (len(desk.syntax.brackets), desk.syntax.tree) == (1, parse_tree(TREE))


def test_a_site_and_level_survive_later_repairs(desk):
    desk.correct(correcting.choose_site, 7, 2, (), level=1)
    desk.correct(correcting.choose_head, 5, 4)
    link = derive(desk.syntax).entry(7).attachment
    assert (link.head, link.address, link.level) == (2, (), 1)


def test_a_tag_and_a_function_tag_set_by_hand_survive_a_change_of_supertag(desk):
    relabel = partial(Derivation.with_mark, token=5, mark=Mark((2,), 0, "PP-BNF"))
    desk.store(correcting.adjust(desk.view, RULES, relabel))
    desk.correct(correcting.choose_tag, 5, "TO")
    desk.correct(correcting.choose_bracket, Bracket(3, 6, "NP"))
    assert derive(desk.syntax).heads[4] == 4
    assert "(PP-BNF (TO with)" in str(desk.syntax.tree)


def test_pins_survive_a_new_proposal(desk):
    desk.correct(correcting.choose_head, 5, 4)
    parse_project(desk.project.path)
    assert Desk(desk.project).syntax.pins == (Pin(5, head=4),)


def test_crossing_brackets_are_named_without_tag_terms_and_can_be_released(desk):
    desk.correct(correcting.choose_bracket, Bracket(1, 1, "NP"))
    desk.correct(correcting.choose_bracket, Bracket(3, 4, "NP"))
    with pytest.raises(PinConflict, match="the NP over “the ferry” and the NP over") as conflict:
        desk.correct(correcting.choose_bracket, Bracket(4, 6, "NP"))
    assert (len(conflict.value.pins), len(desk.syntax.brackets)) == (2, 3)
    desk.correct(correcting.release, conflict.value.pins[0])
    assert Bracket(4, 6, "NP") in brackets_of(desk.syntax.tree)


def test_another_parse_can_be_chosen_and_stays(desk):
    (_, best), (other, second) = suggesting.best_parses(desk.syntax, 2)
    assert 1 >= best >= second > 0
    correction = correcting.choose_parse(desk.view, other, RULES)
    assert derive(correcting.repair(correction)[0]).heads == derive(other).heads


def test_repair_leaves_a_wrapping_auxiliary_alone(desk_for):
    desk = desk_for(
        "( (S (`` ``) (NP-SBJ (NNP John)) (VP (VBD saw) (NP (NNP Mary))"
        " (PP (IN with) (NP (NNS friends)))) ('' '')))"
    )
    wrapping = "S(Punct◇ S* Punct◆)"
    for choose, token, value in [
        (correcting.choose_supertag, 7, "tCO"),
        (correcting.choose_head, 7, 1),
        (correcting.choose_supertag, 1, wrapping),
    ]:
        desk.store(choose(desk.view, token, value, RULES).stored)
    assert not desk.syntax.unfinished
    desk.correct(correcting.choose_bracket, Bracket(4, 6, "NP"))
    found = derive(desk.syntax)
    assert (found.supertags[0], found.heads) == (wrapping, (3, 3, 0, 3, 4, 5, 1))
    assert suggesting.weigh(desk.syntax).certainty(found)[6] == 1


def test_a_projects_own_supertag_is_ranked_once_accepted(desk):
    own, before = "VP(VP* XP(IN◇ NP1↓))", desk.syntax
    desk.correct(correcting.choose_supertag, 5, own)
    desk.project.set_status(desk.view, ["syntax"], "accepted")
    suggesting.recall(desk.project.path)
    assert own in suggesting.known_supertags()
    assert own in dict(suggesting.weigh(before).supertags[4])


def test_probabilities_follow_the_pins(parser):
    pins = [Pin(5, head=4), Bracket(1, 1, "NP-TPC")]
    odds = parser.weigh(WORDS, pins)
    assert odds.heads[4][0] == (4, pytest.approx(1))
    assert all(sum(p for _, p in ranked) == pytest.approx(1) for ranked in odds.supertags)
    assert dict(parser.weigh_brackets(WORDS, pins))[Bracket(1, 1, "NP")] == 1
    parses = [parse for parse, _ in parser.best_parses(WORDS, 3, pins)]
    assert len({parse.derivation for parse in parses}) == 3
    assert all("(NP-TPC (" in str(p.tree) and p.derivation.heads[4] == 4 for p in parses)
    assert parser.score_sheet(WORDS).arc_scores.shape == (8, 9)


def test_why_not_accepts_a_whole_analysis(parser):
    assert parser.why_not(WORDS, parser.parse(WORDS).derivation.pins).verdict == "chosen"
    other = parser.best_parses(WORDS, 2)[1][0].derivation
    assert parser.why_not(WORDS, other.pins).margin > 0


def test_simulating_the_parsers_own_output_takes_no_corrections(run, parser, tmp_path):
    (tmp_path / "own.mrg").write_text(str(parser.parse(["Owls", "hunt", "mice", "."]).tree))
    result = json.loads(run("simulate", "own.mrg", "--json").out)
    assert result["pin_and_repair"] == result["post_editing"]
    assert (result["post_editing"]["corrections"], result["post_editing"]["keystrokes"]) == (0, 5)


@pytest.mark.parametrize("options", [(), ("--plain",)])
def test_one_pin_saves_several_post_edits(run, parser, tmp_path, options):
    (tmp_path / "gold.mrg").write_text(str(parser.parse(WORDS, [Pin(4, head=0)]).tree))
    result = json.loads(run("simulate", "gold.mrg", "--json", *options).out)
    assert (result["ratio"] > 1, result["unreached"]) == (True, 0)


@pytest.mark.slow
@pytest.mark.parametrize("file", ["masc/dev.mrg", "craft/dev.tree"])
def test_any_gold_derivation_is_reached_through_pins(parser, corpora, file):
    sentences = sorted(tagstudio.read(corpora / file), key=lambda sentence: -len(sentence.words))
    for sentence in sentences[:10] + sentences[10::8]:
        gold, pins = sentence.derivation, sentence.derivation.pins
        assert parser.parse(sentence.words, pins).derivation.pins == pins
        found = parser.parse(sentence.words, [Pin(1, gold.supertags[0], gold.heads[0])]).derivation
        assert (found.supertags[0], found.heads[0]) == (gold.supertags[0], gold.heads[0])


def test_a_supertag_that_the_model_lacks_borrows_traces_and_function_tags(desk_for):
    desk = desk_for("( (S (NP-SBJ (NNS Bells)) (VP (VBD were) (VP (VBN rung))) (. .)))")
    unheard_of = Supertag("S(NP1↓ VP(V◇ NP1(ε) XP(ε)))")
    assert unheard_of not in default_parser().known_supertags()

    desk.correct(correcting.choose_supertag, 3, unheard_of)

    assert "(NP-SBJ-1 (NNS Bells))" in str(desk.syntax.tree)
    assert "(NP (-NONE- *-1))" in str(desk.syntax.tree)
