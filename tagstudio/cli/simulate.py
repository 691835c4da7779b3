"""`tagstudio simulate`: how many corrections an ideal annotator needs."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.cli import shared


def simulate(
    gold: Annotated[Path, typer.Argument(help="The file or project with the right trees.")],
    model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A bundled or trained model.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Always correct the first wrong word first.")
    ] = False,
    learning: Annotated[
        bool, typer.Option(help="Let repairs learn from the sentences already accepted.")
    ] = True,
    format: shared.From = None,
    encoding: shared.Encoding = None,
    json: shared.Json = False,
) -> None:
    """Count an ideal annotator's corrections, by post-editing and by pin and repair."""
    from tagstudio.operations import parsing, simulating
    from tagstudio.operations.progress import tracked
    from tagstudio.operations.sources import read_sentences, rules_of

    reporter = shared.Reporter()
    sentences = list(read_sentences(gold, shared.read_options(format, encoding), reporter))
    parser = parsing.load_parser(model=model)
    with shared.progress_bar("Correcting") as progress:
        each = tracked(sentences, progress, len(sentences), every=10)
        result = simulating.simulate(parser, each, rules_of(gold), plain, learning)
    if result.unreached:
        shared.say(f"Finished by post-editing: {result.unreached:,} of {result.sentences:,}.")
    by_hand, by_pins = (
        {kind: effort.changes[kind] for kind in simulating.KINDS}
        | {"corrections": effort.changes.total(), "keystrokes": effort.keystrokes}
        for effort in (result.post_editing, result.pin_and_repair)
    )
    if json:
        counts = {"sentences": result.sentences, "words": result.words, "ratio": result.ratio}
        efforts = {"post_editing": by_hand, "pin_and_repair": by_pins}
        shared.print_json({**counts, **efforts, "unreached": result.unreached})
    else:
        print(f"{result.sentences:,} sentences, {result.words:,} words, model {parser.model}")
        print(f"{'':<12}{'Post-editing':>14}{'Pin and repair':>16}{'Ratio':>7}")
        for name, count in by_hand.items():
            ratio = f"{count / by_pins[name]:.2f}" if by_pins[name] else "-"
            print(f"{name.capitalize():<12}{count:>14,}{by_pins[name]:>16,}{ratio:>7}")
    reporter.exit()
