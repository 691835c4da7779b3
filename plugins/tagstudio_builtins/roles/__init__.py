"""Semantic roles after Kasai et al. (2019): predicates, senses and arguments, from supertags."""

from tagstudio.plugin import (
    Field,
    Parser,
    ParserSpec,
    Plugin,
    Request,
    Trace,
    TrainingJob,
    ViewSpec,
)

BUNDLED = "roles"
FOUND, GIVEN = "found by the parser", "the sentence's own"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.roles.parser import RoleLabeller

    return RoleLabeller(model or BUNDLED)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.roles.training import train

    train(job)


def _trace(request: Request) -> Trace:
    from tagstudio_builtins.roles.view import trace

    return trace(request)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="roles",
            summary="semantic roles",
            layers=("roles",),
            load=_load,
            default_model=f"roles/{BUNDLED}",
            train=_train,
        ),
    ),
    views=(
        ViewSpec(
            name="role-scores",
            title="Role scores",
            summary="each predicate's senses and arguments, with the supertags behind them",
            trace=_trace,
            parser="roles",
            fields=(Field("predicates", "Predicates", "choice", options=(FOUND, GIVEN)),),
        ),
    ),
)
