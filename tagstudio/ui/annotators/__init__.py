"""Several annotators: assignments, agreement, adjudication, progress and history."""
