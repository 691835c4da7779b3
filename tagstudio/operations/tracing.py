"""Asking a plugin's view for its trace."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tagstudio.drawing import Measure, Scene, Target
from tagstudio.drawing.listing import stacked
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.gold import corrected
from tagstudio.operations.parsing import kept_parser, with_parse
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.sources import rules_of
from tagstudio.plugin.discovery import find_view
from tagstudio.plugin.views import Field, Request, Trace
from tagstudio.tag import default_rules


def trace(
    view: str,
    sentence: Sentence | None = None,
    model: str | None = None,
    values: Mapping[str, Any] | None = None,
    state: object = None,
    project: Path | None = None,
    progress: Progress = no_progress,
) -> Trace:
    spec, sentence, values = find_view(view), sentence or Sentence(()), values or {}
    if spec.parser and not sentence.words:
        raise TagStudioError("Choose a sentence with words.")
    if unknown := values.keys() - {field.name for field in spec.fields}:
        raise TagStudioError(f'The view "{view}" has no field "{min(unknown)}".')
    request = Request(
        sentence,
        kept_parser(spec.parser, model) if spec.parser else None,
        rules_of(project) if project else default_rules(),
        progress,
        partial(corrected, project) if project else lambda texts: {},
        {field.name: _value(field, values.get(field.name, field.default)) for field in spec.fields},
        state,
        model,
        project,
    )
    made = spec.trace(request)
    if made.parse:
        made.parse = replace(made.parse, layers=with_parse(sentence, made.parse).layers)
    return made


def whole_scene(made: Trace, step: int, chosen: Target | None, measure: Measure) -> Scene:
    """Draw a step with its caption and details, as a figure."""
    scenes = made.scene(step, chosen, measure), made.details(step, chosen, measure)
    parts = zip((made.steps[step], ""), scenes, strict=True)
    return stacked([(caption, scene) for caption, scene in parts if scene], measure)


def _value(field: Field, given: Any) -> Any:
    if field.kind == "text":
        return given
    if field.kind == "choice":
        if given and given not in field.options:
            raise TagStudioError(f'{field.label}: "{given}" is not among the choices.')
        return given or field.options[0]
    if field.kind == "files":
        return (
            tuple(map(Path, [given] if isinstance(given, str | Path) else given)) if given else ()
        )
    return Path(given) if given else None
