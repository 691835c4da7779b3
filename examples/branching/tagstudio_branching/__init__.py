"""What the plugin declares. Keep this module light: `tagstudio --help` imports it."""

from collections.abc import Callable

from tagstudio.plugin import CommandSpec, Parser, ParserSpec, Plugin, Request, Trace, ViewSpec


def _parser(model: str | None) -> Parser:
    from tagstudio_branching.parser import Branching

    return Branching()


def _trace(request: Request) -> Trace:
    from tagstudio_branching.view import Growth

    return Growth(request.sentence.words, is_leftward=bool(request.state))


def _command() -> Callable[..., None]:
    from tagstudio_branching.command import depths

    return depths


plugin = Plugin(
    parsers=(ParserSpec("branching", "right-branching trees", ("syntax",), _parser, "branching"),),
    views=(ViewSpec("branching", "Branching", "The tree, a word at a time.", _trace, "branching"),),
    commands=(CommandSpec("depths", "Print the depth of each tree.", _command),),
)
