"""`tagstudio grammar`: supertags, other people's grammars, and embeddings."""

import typer

from tagstudio.cli.grammar import analogies, parse, show, transfer

app = typer.Typer(help="Extract, import, draw and study grammars.", no_args_is_help=True)

app.command()(transfer.extract)
app.command("import")(transfer.import_)
app.command()(show.show)
app.command()(parse.parse)
app.command()(analogies.analogies)
