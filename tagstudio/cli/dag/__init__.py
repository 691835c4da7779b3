"""`tagstudio dag`: DAG acceptors and transducers."""

import typer

from tagstudio.cli.dag import building, running, searching
from tagstudio.cli.learn_rules import learn

app = typer.Typer(
    help="Run, combine and train DAG acceptors and transducers.", no_args_is_help=True
)

for command in (
    running.accept,
    running.transduce,
    running.explain,
    running.coverage,
    searching.best,
    searching.backward,
    searching.pack,
    building.union,
    building.intersect,
    building.compose,
    building.determinize,
    learn,
    building.train,
    building.dot,
):
    app.command()(command)
