"""A sentence's history: who changed what, with the versions that can be restored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from tagstudio.analysis.disputes import changes
from tagstudio.formats import default_layout, write_record
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer
from tagstudio.operations.output import HOME_FORMATS
from tagstudio.store import Change, Project, SentenceView, Version
from tagstudio.tag import HeadRules


@dataclass(frozen=True, slots=True)
class Event:
    """Something done to a sentence. If it left a version of an analysis, that has a number."""

    when: datetime
    author: str
    description: str
    number: int | None = None  # from 1, oldest first
    version: Version | None = None
    before: Version | None = None  # what its author began from

    @property
    def time(self) -> str:
        return self.when.astimezone().strftime("%Y-%m-%d %H:%M")

    def changes(self, rules: HeadRules) -> list[str]:
        """Say what differs from the version before."""
        old, new = self.before, self.version
        if not (old and new) or old.is_deletion or new.is_deletion:
            return []
        if old.bare.words != new.bare.words:
            return [f"Tokens: {' '.join(new.bare.words)}"]
        if old.analysis.encoded == new.analysis.encoded:
            return []
        return changes(old.analysis.value, new.analysis.value, rules)


def events(project: Project, view: SentenceView) -> list[Event]:
    """Return everything that has been done to a sentence, oldest first."""
    found = []
    latest: dict[tuple[Layer, str | None], Version] = {}  # by person; None for imports and parsers
    for number, version in enumerate(project.versions(view), 1):
        analysis, before = version.analysis, None
        key = analysis.layer, analysis.author if analysis.is_human else None
        if analysis.is_human:
            before = latest.get(key) or latest.get((analysis.layer, None))
        if (
            analysis.kind != "proposed"
            or key not in latest
            or latest[key].analysis.kind == "proposed"
        ):
            latest[key] = version
        description = _described(version.action, version.description)
        found.append(Event(version.when, analysis.author, description, number, version, before))
    times = {event.when for event in found}
    found += [
        Event(entry.when, entry.author, _described(entry.action, entry.description))
        for entry in project.history(view)
        if entry.when not in times
    ]
    return sorted(found, key=lambda event: event.when)


def recent(
    project: Project, author: str | None, limit: int
) -> Iterator[tuple[SentenceView, Event]]:
    """Yield people's latest changes to analyses anywhere in the project, newest first."""
    known: dict[str, list[tuple[SentenceView, Event]]] = {}
    for change in reversed(project.activity()):
        if limit and author in (None, change.author):
            if change.sentence_id not in known:
                views = project.views([change.sentence_id])
                known[change.sentence_id] = [(v, e) for v in views for e in events(project, v)]
            for view, event in known[change.sentence_id]:
                layer = event.version.analysis.layer if event.version else change.layer
                if (event.when, layer) == (change.when, change.layer):
                    known[change.sentence_id].remove((view, event))
                    limit -= 1
                    yield view, event
                    break


def version_of(project: Project, view: SentenceView, number: int) -> Version:
    versions = project.versions(view)
    if not 1 <= number <= len(versions):
        raise TagStudioError(
            f"Sentence {view.number} has no version {number}; it has {len(versions)}."
        )
    return versions[number - 1]


def written(version: Version) -> str:
    """Write a version in its layer's usual format."""
    if version.is_deletion:
        raise TagStudioError(f"This version deleted the {version.analysis.layer}.")
    layout = default_layout(HOME_FORMATS[version.analysis.layer])
    return write_record(version.sentence, layout).text.rstrip()


def restore(project: Project, sentence: int, number: int) -> Change:
    view = project.view(sentence)
    return project.restore(view, version_of(project, view, number))


def _described(action: str, description: str) -> str:
    return f"{action.title()}: {description}" if action in ("undo", "redo") else description
