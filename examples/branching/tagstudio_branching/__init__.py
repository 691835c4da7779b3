"""What the plugin declares. Keep this module light: `tagstudio --help` imports it."""

from tagstudio.plugin import CommandSpec, Deferred, ParserSpec, Plugin, ViewSpec

_parser = Deferred(f"{__name__}.parser:Branching")
_trace = Deferred(f"{__name__}.view:Growth")
_command = Deferred(f"{__name__}.command:depths")

plugin = Plugin(
    parsers=(ParserSpec("branching", "right-branching trees", ("syntax",), _parser, "branching"),),
    views=(ViewSpec("branching", "Branching", "The tree, a word at a time.", _trace, "branching"),),
    commands=(CommandSpec("depths", "Print the depth of each tree.", _command.load),),
)
