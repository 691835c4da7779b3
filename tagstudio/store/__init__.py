"""Projects on disk. `Project` is the way in, and hands out frozen values only."""

from tagstudio.store.errors import DamagedProject, StaleWrite, StoreError
from tagstudio.store.loading import Delivery
from tagstudio.store.project import Project
from tagstudio.store.views import (
    HUMAN_KINDS,
    KINDS,
    STATUSES,
    Analysis,
    Change,
    Comment,
    Contribution,
    DocumentInfo,
    Found,
    HistoryEntry,
    Kind,
    ResourceVersion,
    SentenceRow,
    SentenceView,
    Status,
    choose,
    with_analyses,
)

__all__ = [
    "HUMAN_KINDS",
    "KINDS",
    "STATUSES",
    "Analysis",
    "Change",
    "Comment",
    "Contribution",
    "DamagedProject",
    "Delivery",
    "DocumentInfo",
    "Found",
    "HistoryEntry",
    "Kind",
    "Project",
    "ResourceVersion",
    "SentenceRow",
    "SentenceView",
    "StaleWrite",
    "Status",
    "StoreError",
    "choose",
    "with_analyses",
]
