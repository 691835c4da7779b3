"""Running each pairing of supertags and parser over a treebank."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import Derivation, Parse, Sentence, Supertag, Syntax, TagStudioError, derive
from tagstudio.plugin.corpora import score
from tagstudio.plugin.decoding import LABELS, Choice, Model, serves
from tagstudio.plugin.dependencies import best_trees
from tagstudio_builtins.arc_eager.parser import ArcEagerParser
from tagstudio_builtins.chart.parser import ChartParser
from tagstudio_builtins.joint.classes import Outputs
from tagstudio_builtins.joint.completion import Completion
from tagstudio_builtins.joint.parser import JointParser
from tagstudio_builtins.maxent.tagger import MaxEntTagger
from tagstudio_builtins.supertagging.tagger import Ranking, certain

GOLD, MAXENT, NEURAL = "gold", "maxent", "neural"
CHART, EAGER, JOINT = "chart", "arc-eager", "joint"
BEAM, SPANNING = "arc-eager, beam alone", "joint, spanning tree"


class System(NamedTuple):
    supertags: str
    parser: str


class _Answer(NamedTuple):
    syntax: Syntax
    is_valid: bool
    likeliest: Sequence[Supertag]  # what the parser was given


@dataclass(frozen=True, slots=True)
class Result:
    """Percentages. A system whose derivations need not be valid has no trees, so no `f1`."""

    system: System
    tagger: float  # the likeliest supertags that it was given
    supertag: float  # those that it chose
    uas: float
    las: float
    f1: float | None
    invalid: float  # of the sentences


class Systems:
    def __init__(self, models: Sequence[str] = ()) -> None:
        """Each of the models replaces the bundled one of the parser that it serves."""
        names = JOINT, CHART, EAGER, MAXENT
        own = {name: model for name in names for model in models if serves(model, name)}
        if unused := set(models) - set(own.values()):
            raise TagStudioError(f"{min(unused)}: give one model each for {', '.join(names)}.")
        self.joint = own.get(JOINT, "accurate")
        self._joint = JointParser(self.joint)
        self._common = ArcEagerParser(self.joint)  # for its supertagger and its decoder
        self._completion = Completion(self._common.tagger.classes, self._common.rules)
        self._eager = ArcEagerParser(own[EAGER]) if EAGER in own else self._common
        self._chart = ChartParser(own.get(CHART, self.joint))
        self._maxent = MaxEntTagger.load(Model(MAXENT, own.get(MAXENT, MAXENT)))

    def compare(
        self, sentences: Sequence[Sentence], progress: Callable[[int, int | None], None]
    ) -> list[Result]:
        """Score every system on sentences that have finished syntax."""
        rules, answers = self._common.rules, dict[System, list[_Answer]]()
        trees = [(syntax.tree, derive(syntax, rules)) for s in sentences if (syntax := s.syntax)]
        for done, (_, derivation) in enumerate(trees):
            progress(done, len(trees))
            for system, answer in self._answers(derivation):
                answers.setdefault(system, []).append(answer)
        gold = [Sentence(each.words, syntax=Syntax(tree, each)) for tree, each in trees]
        supertags = [supertag for _, each in trees for supertag in each.supertags]
        return [_result(system, gold, supertags, found) for system, found in answers.items()]

    def _answers(self, gold: Derivation) -> Iterator[tuple[System, _Answer]]:
        words = gold.words
        outputs = self._common.tagger.score(words)
        rankings = {
            GOLD: certain(gold.supertags),
            MAXENT: self._maxent.rank(words),
            NEURAL: self._common.tagger.ranking(outputs),
        }
        for source, ranking in rankings.items():
            likeliest, search = [ranked[0][0] for ranked in ranking], self._eager.search(ranking)
            for parser, choices in (
                (CHART, self._chart.attach(ranking)),
                (EAGER, self._eager.mended(ranking, search)),
            ):
                parse = self._common.finish(words, choices, outputs)
                yield System(source, parser), _whole(parse, likeliest)
            arcs = [(head, label) for _, head, label in search.winning_arcs()]
            yield System(source, BEAM), self._as_it_is(words, ranking, arcs, outputs)
        yield System(NEURAL, JOINT), _whole(self._joint.parse(words), likeliest)
        heads = best_trees(outputs.heads[None])[0]
        labels = outputs.labels[np.arange(len(words)), heads].argmax(1)
        arcs = list(zip(heads.tolist(), labels.tolist(), strict=True))
        yield System(NEURAL, SPANNING), self._as_it_is(words, rankings[NEURAL], arcs, outputs)

    def _as_it_is(
        self,
        words: Sequence[str],
        ranking: Ranking,
        arcs: Sequence[tuple[int, int]],
        outputs: Outputs[np.ndarray],
    ) -> _Answer:
        """Pair the likeliest supertags with heads and labels that were chosen apart from them."""
        likeliest = [ranked[0][0] for ranked in ranking]
        only = np.full((len(words), len(words) + 1, len(LABELS)), -np.inf)
        for word, (head, label) in enumerate(arcs):
            only[word, head, label] = 0
        is_valid = self._common.nearest(certain(likeliest), only) is not None
        pairs = zip(likeliest, arcs, strict=True)
        choices = [Choice(supertag, head, LABELS[label]) for supertag, (head, label) in pairs]
        derivation = self._completion.assemble(words, choices, outputs)
        return _Answer(Syntax(None, derivation, unfinished=True), is_valid, likeliest)


def _whole(parse: Parse, likeliest: Sequence[Supertag]) -> _Answer:
    syntax = parse.layers["syntax"]
    assert isinstance(syntax, Syntax)
    return _Answer(syntax, not parse.fallback, likeliest)


def _result(
    system: System,
    gold: Sequence[Sentence],
    supertags: Sequence[Supertag],
    found: Sequence[_Answer],
) -> Result:
    parsed = (Sentence(s.words, syntax=a.syntax) for s, a in zip(gold, found, strict=True))
    scores = score(zip(gold, parsed, strict=True))
    given = (supertag for answer in found for supertag in answer.likeliest)
    return Result(
        system,
        100
        * sum(one == other for one, other in zip(given, supertags, strict=True))
        / len(supertags),
        scores["supertag"],
        scores.get("uas", 0),  # punctuation alone has no arcs to score
        scores.get("las", 0),
        scores.get("f1") if found[0].syntax.tree else None,
        100 * sum(not answer.is_valid for answer in found) / len(found),
    )
