"""`tagstudio generate`: English from graphs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagstudio.cli.shared import Encoding, From, Json, Reporter, print_json, read_options, say

if TYPE_CHECKING:
    from tagstudio.generation.realisation import Realisation

Model = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME|DIR", help="A folder from `dag learn`. Default: generator."
    ),
]
Detokenize = Annotated[
    bool, typer.Option("--detokenize", help='Write "I don\'t know.", not "I do n\'t know ."')
]
Bleu = Annotated[
    bool, typer.Option("--bleu", help="Score the output against the input's own sentences.")
]
NoLanguageModel = Annotated[
    bool, typer.Option("--no-language-model", help="Rank trees by the transducer alone.")
]


def generate(
    graphs: Annotated[Path, typer.Argument(metavar="GRAPHS", help="A PENMAN file or a project.")],
    model: Model = None,
    n_best: Annotated[
        int | None,
        typer.Option(
            "--n-best",
            metavar="N",
            min=1,
            max=200,
            help="Print N lines a graph: its number, a score and a sentence.",
        ),
    ] = None,
    trees: Annotated[bool, typer.Option("--trees", help="Print trees, not sentences.")] = False,
    detokenize: Detokenize = False,
    no_language_model: NoLanguageModel = False,
    bleu: Bleu = False,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print one English sentence for each graph."""
    from tagstudio.operations.generating import load_generator
    from tagstudio.operations.transducing import read_graphs

    generator = load_generator(model)
    if no_language_model:
        generator = generator.without_language_model()
    report, results, pairs, printed = Reporter(), [], [], 0
    for number, sentence, graph in read_graphs(graphs, read_options(from_format, encoding), report):
        outputs = generator.generate(graph, n_best or 1)
        if sentence.words:
            pairs.append((outputs[0].sentence, str(sentence)))
        if as_json:
            results.append(
                {"sentence": number, "id": sentence.id, "outputs": list(map(describe, outputs))}
            )
            continue
        for output in outputs:
            line = str(output) if trees else output.text if detokenize else output.sentence
            if n_best:
                print(number, f"{output.score:.2f}", line, sep="\t")
            else:  # a record without a graph leaves an empty line, so that the two files line up
                print("\n" * (number - printed - 1) + line)
                printed = number
    finish({"graphs": results}, pairs if bleu else None, report, as_json)


def describe(output: Realisation) -> dict[str, object]:
    return {"text": output.sentence, "tree": str(output), "score": round(output.score, 4)}


def finish(
    results: dict[str, object], pairs: list[tuple[str, str]] | None, report: Reporter, as_json: bool
) -> None:
    """Score any pairs of an output and its reference, print the JSON, and exit."""
    from tagstudio.operations.generating import bleu
    from tagstudio.operations.output import counted

    if pairs:
        score = bleu(*zip(*pairs, strict=True))
        results["bleu"] = round(score, 2)
        size = counted(len(pairs), "sentence")
        say(f"BLEU {score:.1f} on {size} (lowercased, tokens as they stand).")
    elif pairs is not None:
        say("There is no BLEU: no graph has a sentence to compare with.")
    if as_json:
        print_json(results | {"problems": report.as_json()})
    report.exit()
