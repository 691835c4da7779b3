"""The project's list of labels in the window: completion, catching typos, and editing the list."""

from tagstudio.ui.labels.completion import complete_labels
from tagstudio.ui.labels.vetting import vet_label

__all__ = ["complete_labels", "vet_label"]
