"""Text typed into an editor that cannot be stored as an analysis yet. It is kept all the same."""

from typing import Literal

from tagstudio.store import Project, SentenceView

Subject = Literal["graph", "record", "comment"]


def draft_of(project: Project, view: SentenceView, subject: Subject) -> str | None:
    return project.setting(project.draft_prefix(subject) + view.id)


def keep_draft(project: Project, view: SentenceView, subject: Subject, text: str | None) -> None:
    """Keep a draft, or with None discard it."""
    project.set_setting(project.draft_prefix(subject) + view.id, text)


def drafted(project: Project, subject: Subject) -> set[str]:
    """Return the ids of the sentences that have a draft."""
    prefix = project.draft_prefix(subject)
    return {key.removeprefix(prefix) for key in project.setting_keys(prefix)}
