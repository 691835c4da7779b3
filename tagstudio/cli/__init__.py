"""The command line. Commands import what is heavy only when they run, so help is quick."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tagstudio.addresses import is_address, locate
from tagstudio.cli import (
    assign,
    backups,
    change,
    check,
    compare,
    contrast,
    copy,
    dag,
    demo,
    errors,
    evaluate,
    frames,
    generate,
    grammar,
    history,
    learn,
    merge,
    models,
    paraphrase,
    parse,
    render,
    search,
    simulate,
    train,
    transfer,
)
from tagstudio.cli.shared import REFUSED, say
from tagstudio.cli.terminal import prepare_output
from tagstudio.model.errors import TagStudioError, describe

if TYPE_CHECKING:
    from tagstudio.plugin import CommandSpec

_HELP = ["-h", "--help"]
_UNCOLLECTED = 20_000  # objects; at the usual 700, collecting is a tenth of most commands' time


def open_window(
    path: Annotated[Path | None, typer.Argument(metavar="[PROJECT | FILE]")] = None,
) -> None:
    """Open the window. `tagstudio [PROJECT | FILE]` is short for this."""
    from tagstudio.ui.app import run

    sys.exit(run(path))


COMMANDS: dict[str, Callable[..., None] | typer.Typer] = {
    "open": open_window,
    "demo": demo.demo,
    "import": transfer.import_,
    "export": transfer.export,
    "convert": transfer.convert,
    "parse": parse.parse,
    "evaluate": evaluate.evaluate,
    "errors": errors.errors,
    "contrast": contrast.contrast,
    "simulate": simulate.simulate,
    "train": train.train,
    "learn": learn.learn,
    "models": models.models,
    "render": render.render,
    "search": search.search,
    "change": change.change,
    "check": check.check,
    "compare": compare.compare,
    "assign": assign.assign,
    "history": history.history,
    "backups": backups.backups,
    "copy": copy.copy,
    "merge": merge.merge,
    "frames": frames.frames,
    "generate": generate.generate,
    "paraphrase": paraphrase.paraphrase,
    "grammar": grammar.app,
    "dag": dag.app,
}


def _app(wanted: str) -> typer.Typer:
    """Plugins are looked for only if they are needed, and only the command wanted is loaded."""
    app = typer.Typer(
        help="Correct TAG derivations, treebanks and AMR graphs. With no command, open the window.",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP},
    )
    app.callback()(lambda: None)  # which keeps it a group, even of one command
    plugins = {} if wanted in COMMANDS else _of_plugins()
    is_known = wanted in COMMANDS or wanted in plugins
    for name, command in COMMANDS.items():
        if is_known and name != wanted:
            continue
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    for name, spec in plugins.items():
        app.command(name, short_help=spec.summary)(spec.load() if name == wanted else lambda: None)
    return app


def _answer_help(app: typer.Typer, arguments: Sequence[str]) -> None:
    """Answer `COMMAND --help` and exit. Typer would first load all that it needs to read values."""
    if arguments[-1] in _HELP:
        command: Any = typer.main.get_command(app)
        context = typer.Context(command, info_name="tagstudio", help_option_names=_HELP)
        for name in arguments[:-1]:
            if not (command := getattr(command, "commands", {}).get(name)):
                return
            context = typer.Context(command, context, name)
        typer.echo(command.get_help(context))
        sys.exit(0)


def _of_plugins() -> dict[str, "CommandSpec"]:
    from tagstudio.plugin.discovery import commands

    return {name: spec for name, spec in commands().items() if name not in COMMANDS}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit with its status."""
    arguments = [
        _without_password(each) for each in (sys.argv[1:] if arguments is None else arguments)
    ]
    gc.set_threshold(_UNCOLLECTED)
    if is_short := not arguments or _is_path(arguments[0]):
        arguments = ["open", *arguments]
    prepare_output()
    # Unwinding, as for Ctrl+C, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        if is_short and len(arguments) <= 2:  # Typer's reading of values would slow the launch
            open_window(*map(Path, arguments[1:]))
        app = _app(arguments[0])
        _answer_help(app, arguments)
        app(arguments, prog_name="tagstudio")
    except TagStudioError as error:
        say(error)
        sys.exit(REFUSED)
    except (OSError, MemoryError) as error:
        say(describe(error))
        sys.exit(REFUSED)
    except UnicodeEncodeError as error:  # Python keeps an argument's stray bytes as surrogates
        say(f'"{error.object[:80]}" is not {error.encoding.upper()} text.')
        sys.exit(REFUSED)
    except SystemError as error:
        # Numba wraps whatever a signal raises while it calls back into Python.
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            sys.exit(128 + signal.SIGINT)
        if isinstance(cause, SystemExit):
            sys.exit(cause.code)
        raise


def _without_password(argument: str) -> str:
    """Take the password out of a URL before any command or message can see it."""
    option = argument[: argument.find("=") + 1] if argument.startswith("--") else ""
    value = argument.removeprefix(option)
    return f"{option}{locate(value)}" if is_address(value) else argument


def _is_path(argument: str) -> bool:
    """Tell a file to open from a mistyped command, which deserves a suggestion."""
    if argument in COMMANDS or argument.startswith("-"):
        return False
    if "." in argument or os.sep in argument:
        return True
    return Path(argument).is_file() and argument not in _of_plugins()
