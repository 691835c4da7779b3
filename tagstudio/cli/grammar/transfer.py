"""`tagstudio grammar extract` and `import`."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli import shared
from tagstudio.cli.grammar.options import MicaOut, Properties
from tagstudio.cli.outputs import check_outputs
from tagstudio.cli.shared import Reporter, print_json, progress_bar, read_options, say
from tagstudio.cli.transfer import HeadRulesFile
from tagstudio.model.catalogue import NamedTree
from tagstudio.operations.files import STANDARD_STREAM, is_project


def extract(
    sources: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="Treebanks or projects.")
    ],
    out: MicaOut = None,
    properties: Properties = None,
    corpus: Annotated[
        Path | None,
        typer.Option(
            "--corpus",
            metavar="FILE",
            help="Also write the sentences in Kasai's format, with this grammar's names.",
        ),
    ] = None,
    least: Annotated[
        int, typer.Option("--min-count", metavar="N", min=1, help="Leave out rarer supertags.")
    ] = 1,
    head_rules: HeadRulesFile = None,
    from_: shared.From = None,
    encoding: shared.Encoding = None,
    grammar: shared.Grammar = None,
    as_json: shared.Json = False,
) -> None:
    """Write a treebank's supertags, commonest first, in MICA's format."""
    shared.keep_results_apart(out, as_json)
    if corpus and (least > 1 or STANDARD_STREAM in (*sources, corpus)):
        raise typer.BadParameter("--corpus needs every supertag, and files that are not -.")
    from tagstudio.operations import catalogues
    from tagstudio.operations.output import counted
    from tagstudio.operations.sources import read_head_rules

    out = out or (None if as_json or properties else STANDARD_STREAM)
    properties = _checked(sources, out, properties, corpus)
    reporter, rules = Reporter(), read_head_rules(head_rules)
    options = read_options(from_, encoding, grammar=grammar)
    with progress_bar("Extracting") as progress:
        catalogue = catalogues.extract(sources, options, rules, reporter, progress)
    trees = [tree for tree in catalogue.trees if tree.frequency >= least]
    words, covered = (sum(tree.frequency for tree in each) for each in (catalogue.trees, trees))
    say(f"{counted(len(trees), 'supertag')} for {covered:,} of {counted(words, 'word')}.")
    _write(trees, out, properties)
    if corpus:
        for problem in catalogues.write_named(sources, options, rules, catalogue, corpus).problems:
            reporter(problem)
    if as_json:
        counts = {"supertags": len(trees), "words": words, "coverage": 100 * covered / words}
        print_json({**counts, "problems": reporter.as_json()})
    reporter.exit()


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="[PROJECT] FILE...",
            help="The project to keep it in, then a MICA/Chen file, XTAG's folder or .trees "
            "files, or Alto's .tag.",
        ),
    ],
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Its name in the project. Default: the file's."),
    ] = None,
    out: MicaOut = None,
    properties: Properties = None,
    encoding: shared.Encoding = None,
    as_json: shared.Json = False,
) -> None:
    """Read a grammar into a project. Without a project, only check or convert it."""
    shared.keep_results_apart(out, as_json)
    project, files = (paths[0], paths[1:]) if is_project(paths[0]) else (None, paths)
    if not files or any(map(is_project, files)):
        raise typer.BadParameter("give the project first, and then the grammar's files.")
    if name is not None and not (project and name.strip()):
        raise typer.BadParameter("--as needs a name, and a project to keep the grammar in.")
    from tagstudio.operations.grammar_files import name_for, read_grammars
    from tagstudio.operations.grammar_shelf import keep
    from tagstudio.operations.output import counted

    reporter, properties = Reporter(), _checked(files, out, properties)
    catalogue = read_grammars(files, encoding, reporter)
    read = counted(len(catalogue.trees), "tree")
    if project:
        name = keep(project, (name or name_for(files)).strip(), catalogue)
    say(f'Imported {read} into {shown(project)} as "{name}".' if project else f"Read {read}.")
    _write(list(catalogue.trees), out, properties)
    if as_json:
        print_json({"trees": len(catalogue.trees), "name": name, "problems": reporter.as_json()})
    reporter.exit()


def _checked(
    sources: list[Path], out: Path | None, properties: Path | None, corpus: Path | None = None
) -> Path | None:
    """Refuse outputs before the work, and return where the properties go."""
    from tagstudio.operations.grammar_files import properties_beside

    properties = properties or (out and properties_beside(out))
    outs = [each for each in (out, properties, corpus) if each]
    if len({each.resolve() for each in outs}) < len(outs):
        raise typer.BadParameter("the trees, their properties and the corpus need a file each.")
    check_outputs(sources, *outs)
    return properties


def _write(trees: list[NamedTree], out: Path | None, properties: Path | None) -> None:
    from tagstudio.operations.grammar_files import write_mica

    if (out or properties) and (news := write_mica(trees, out, properties)):
        say(news)
