"""`tagstudio dag learn`: a transducer from graphs and their sentences."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli.shared import (
    Encoding,
    From,
    Json,
    Reporter,
    keep_results_apart,
    print_json,
    progress_bar,
    read_options,
    say,
)
from tagstudio.model.errors import TagStudioError

_RULE_FILES = (".rules", ".txt", ".gz")


def learn(
    sembanks: Annotated[
        list[Path],
        typer.Argument(
            metavar="SEMBANK...", help="PENMAN files or projects, with English sentences."
        ),
    ],
    out: Annotated[
        Path,
        typer.Option(
            "--out",
            "-o",
            metavar="DIR|FILE",
            help="A new folder, for `generate --model`. A name ending in .rules or .txt, "
            "or -, gets only the extracted rules.",
        ),
    ] = Path("-"),
    dev: Annotated[
        Path | None, typer.Option("--dev", metavar="FILE", help="A sembank to measure BLEU on.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option("--epochs", metavar="N", min=1, help="Passes of tuning.")
    ] = None,
    licence: Annotated[
        str, typer.Option("--licence", metavar="TEXT", help="For the model's manifest.")
    ] = "not stated",
    credits: Annotated[
        list[str] | None,
        typer.Option("--credit", metavar="TEXT", help="Who made the data, for the manifest."),
    ] = None,
    from_format: From = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Learn a transducer from graphs and their sentences. The parser supplies the trees."""
    from tagstudio import dag
    from tagstudio.operations import learning
    from tagstudio.operations.files import STANDARD_STREAM, check_writable, same_file
    from tagstudio.operations.transducing import save_rule_text

    keep_results_apart(out, as_json)
    report, options = Reporter(), read_options(from_format, encoding)
    if out == STANDARD_STREAM or (out.suffix in _RULE_FILES and not out.is_dir()):
        check_writable(out)
        if any(same_file(out, sembank) for sembank in sembanks):
            raise TagStudioError(
                f"{out}: the rules would replace a sembank; write to another file."
            )
        sentences = [s for path in sembanks for s in learning.read_sembank(path, options, report)]
        with progress_bar("Extracting rules") as progress:
            rules = learning.learn_rules(sentences, progress)
        save_rule_text(dag.write_rules(rules), out)
        counts: dict[str, float] = {"sentences": len(sentences), "rules": len(rules.rules)}
    else:
        request = learning.LearningRequest(
            sembanks, out, dev, epochs or learning.EPOCHS, licence, credits or ()
        )
        counts = learning.learn_model(request, options, report, progress_bar)
    if as_json:
        print_json({**counts, "problems": report.as_json()})
    else:
        score = f" BLEU on {dev} is {counts['bleu']:.1f}." if "bleu" in counts else ""
        say(f"Extracted {counts['rules']:,} rules from {counts['sentences']:,} sentences.{score}")
    report.exit()
