"""How far each of a project's annotators has come, and how fast."""

from collections import defaultdict

from tagstudio.analysis.pace import Dashboard, Edit, is_hourly, pace_of
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.store import Project


def dashboard(project: Project, progress: Progress = no_progress) -> Dashboard:
    edits = [
        Edit(
            each.author,
            each.when,
            each.operation,
            each.sentence_id,
            each.layer,
            each.status,
            each.words,
        )
        for each in tracked(project.activity(), progress)
    ]
    own = defaultdict(list)
    for edit in edits:
        own[edit.author].append(edit)
    hourly = is_hourly(edits)
    paces = {name: pace_of(name, own[name], hourly) for name in project.annotators()}
    for assignment in project.assignments():
        paces[assignment.annotator].assigned[assignment.status] += 1
    for name in project.blind_annotators():
        paces[name].is_blind = True
    return Dashboard(list(paces.values()), hourly)
