"""The learned transducer with its language model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from tagstudio.dag.graphs import Dag, from_graph, to_graph
from tagstudio.dag.rules import RuleSet
from tagstudio.generation.compiling import compile_rules
from tagstudio.generation.english.fusing import fuse
from tagstudio.generation.english.grammar import layouts
from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.english.options import Layout
from tagstudio.generation.english.units import units_of
from tagstudio.generation.ngrams import LanguageModel
from tagstudio.generation.realisation import Realisation, Writer
from tagstudio.generation.search import Goal, Hypothesis, Search, Weights, expand
from tagstudio.model.graph import Graph

Check = Callable[[], None]  # called now and then; it may raise Cancelled

MOST_OUTPUTS = 200
_STEPPED = 10  # derivations that the debugger is given
# Changes to weights, by context and key. A key that ends in a space has no article or marker.
_LITERAL = {
    "tense": dict.fromkeys(("past", "perfect", "pluperfect", "future", "conditional"), -2.5),
    "noun": {"plural": -4.0, "name again": 4.0, "unsaid": -6.0},
    "noun concept": {"singular the": 1.5, "singular ": -2.0},
    "verb": {"unsaid": -6.0, ":ARG1 clause ": -1.0, ":ARG1 clause that": 0.5},
    "verb say-01": {":ARG1 bare ": -6.0, ":ARG1 infinitive ": -2.0},
    "": {"relative ": -4.0},
    "adjective": {"unsaid": -6.0},
    "remembered": {"remembered": -50.0},
}


def _carry_on() -> None:
    """The check of those who never cancel."""


def rules_for(
    lexicon: Lexicon, graph: Graph, check: Check = _carry_on
) -> Mapping[Goal, list[Layout]]:
    return expand(fuse(units_of(graph), lexicon), partial(layouts, lexicon), check)


@dataclass(frozen=True)
class Generator:
    lexicon: Lexicon
    language: LanguageModel
    weights: Weights

    def generate(
        self, graph: Graph, n_best: int = 1, check: Check = _carry_on
    ) -> list[Realisation]:
        """Return up to `n_best` different sentences, best first. There is always one."""
        if len(graph.roots) == 1:  # the order in which roles were written should not matter
            graph = to_graph(from_graph(graph))
        derivations = self._search(graph, n_best, check)
        return [Writer(each).realisation() for each in derivations]

    def for_graph(self, dag: Dag) -> RuleSet:
        """Return plain rules whose derivations of this DAG are the generator's ten best."""
        graph = to_graph(dag)
        return compile_rules(dag, graph, map(Writer, self._search(graph, _STEPPED, _carry_on)))

    def without_language_model(self) -> "Generator":
        """Return the transducer alone. The reward for length only offsets the model."""
        return replace(self, weights=replace(self.weights, language=0, word=0))

    def literal(self) -> "Generator":
        """Return a generator that adds as little as it can, and leaves nothing to be understood.

        Its sentences vary only where their graphs do, so that an edit's effect stands out.
        """
        features = dict(self.weights.features)
        for context, changes in _LITERAL.items():
            old = features.get(context, {})
            features[context] = old | {key: old.get(key, 0) + more for key, more in changes.items()}
        return replace(self, weights=replace(self.weights, features=features))

    def _search(self, graph: Graph, n_best: int, check: Check) -> list[Hypothesis]:
        rules = rules_for(self.lexicon, graph, check)
        search = Search(self.weights, self.language, check=check)
        found = search.run(rules)[:1]
        if n_best > 1:
            width = max(min(n_best, MOST_OUTPUTS), search.width)
            others = replace(search, width=width, margin=12, varied=True).run(rules)
            # A wider search may do better, but the best sentence should not depend on `n_best`.
            found += [each for each in others if each.score <= found[0].score]
        distinct: dict[object, Hypothesis] = {}
        for each in found:
            distinct.setdefault(each.words, each)
        return list(distinct.values())[:n_best]
