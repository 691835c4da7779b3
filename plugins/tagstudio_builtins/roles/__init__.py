"""Semantic roles after Kasai et al. (2019): predicates, senses and arguments, from supertags."""

from tagstudio.plugin import Deferred, Field, ParserSpec, Plugin, ViewSpec

BUNDLED = "roles"
FOUND, GIVEN = "found by the parser", "the sentence's own"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="roles",
            summary="semantic roles",
            layers=("roles",),
            load=Deferred(f"{__name__}.parser:RoleLabeller"),
            default_model=f"roles/{BUNDLED}",
            train=Deferred(f"{__name__}.training:train"),
        ),
    ),
    views=(
        ViewSpec(
            name="role-scores",
            title="Role scores",
            summary="each predicate's senses and arguments, with the supertags behind them",
            trace=Deferred(f"{__name__}.view:trace"),
            parser="roles",
            fields=(Field("predicates", "Predicates", "choice", options=(FOUND, GIVEN)),),
        ),
    ),
)
