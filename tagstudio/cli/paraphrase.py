"""`tagstudio paraphrase`: from sentences to graphs, and from the graphs to English."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.generate import Bleu, Detokenize, Model, NoLanguageModel, describe, finish
from tagstudio.cli.shared import Encoding, From, Json, Lines, Reporter, Tokenized, read_options
from tagstudio.model.errors import FormatError

if TYPE_CHECKING:
    from tagstudio.operations.paraphrasing import Paraphrase, RankedGraph


def paraphrase(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="Text, any annotated file, a project, or -.")
    ],
    amr_model: Annotated[
        str | None,
        typer.Option(
            "--amr-model",
            metavar="NAME|DIR",
            help="The parser's model. One of another language translates.",
        ),
    ] = None,
    model: Model = None,
    acceptor: Annotated[
        str | None,
        typer.Option(
            "--acceptor", metavar="RULES", help="Default: the one learned with the generator."
        ),
    ] = None,
    graphs: Annotated[
        int, typer.Option("--graphs", metavar="N", min=1, max=200, help="How many graphs to rank.")
    ] = 10,
    trees: Annotated[
        int, typer.Option("--trees", metavar="N", min=1, max=200, help="How many trees to list.")
    ] = 10,
    no_acceptor: Annotated[
        bool, typer.Option("--no-acceptor", help="Rank graphs by the parser alone.")
    ] = False,
    no_language_model: NoLanguageModel = False,
    stages: Annotated[
        bool, typer.Option("--stages", help="Print every stage's candidates.")
    ] = False,
    detokenize: Detokenize = False,
    bleu: Bleu = False,
    from_format: From = None,
    encoding: Encoding = None,
    lines: Lines = False,
    tokenized: Tokenized = False,
    as_json: Json = False,
) -> None:
    """Parse each sentence into a meaning graph, and say that graph in English."""
    from tagstudio.operations import paraphrasing
    from tagstudio.operations.sources import read_sentences

    pipeline = paraphrasing.Pipeline(
        amr_model,
        model,
        acceptor,
        graphs,
        trees if stages or as_json else 1,
        not no_acceptor,
        not no_language_model,
    )
    report, results, pairs = Reporter(), [], []
    for sentence in read_sentences(
        source, read_options(from_format, encoding, lines, tokenized), report
    ):
        if not sentence.words:
            continue
        result = paraphrasing.paraphrase(pipeline, sentence.words)
        # Plain text has no tokens of its own to compare with, so the tokenizer's are used.
        pairs.append(
            (result.best.sentence, str(sentence) if sentence.graph else " ".join(sentence.words))
        )
        if as_json:
            results.append({"id": sentence.id} | _describe(result))
        elif stages:
            _print_stages(result)
        else:
            print(result.best.text if detokenize else result.best.sentence)
    if not pairs:
        raise FormatError(source, 0, "there are no sentences here.")
    finish({"sentences": results}, pairs if bleu else None, report, as_json)


def _penman(ranked: RankedGraph) -> str:
    from tagstudio.formats.penman import format_graph

    return format_graph(ranked.graph.realigned(lambda token: ()))


def _describe(result: Paraphrase) -> dict[str, object]:
    graphs = [
        {
            "graph": _penman(ranked),
            "parser_rank": ranked.parser_rank,
            "probability": ranked.probability,
            "log_weight": ranked.log_weight if ranked.log_weight != -math.inf else None,
            "cause": ranked.cause or None,
        }
        for ranked in result.graphs
    ]
    trees = [
        describe(ranked.realisation)
        | {
            "transducer_rank": ranked.transducer_rank,
            "transducer": round(ranked.transducer, 4),
            "language_model": round(ranked.language, 4),
        }
        for ranked in result.trees
    ]
    source = " ".join(result.words)
    return {"source": source, "text": result.best.sentence, "graphs": graphs, "trees": trees}


def _print_stages(result: Paraphrase) -> None:
    print("sentence", " ".join(result.words), sep="\t")
    for rank, ranked in enumerate(result.graphs, 1):
        weight = ranked.cause if ranked.log_weight is None else f"{ranked.log_weight:.2f}"
        parser = f"parser {ranked.parser_rank} ({ranked.probability:.0%})"
        graph = " ".join(line.strip() for line in _penman(ranked).splitlines())
        print(f"graph {rank}", parser, f"acceptor {weight}", graph, sep="\t")
    for rank, tree in enumerate(result.trees, 1):
        transducer = f"transducer {tree.transducer_rank} ({tree.transducer:.2f})"
        print(
            f"tree {rank}",
            transducer,
            f"language model {tree.language:.2f}",
            tree.realisation,
            sep="\t",
        )
    print("output", result.best.sentence, sep="\t", end="\n\n")
