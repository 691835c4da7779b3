"""The derivations that a training job holds."""

from collections.abc import Iterable, Sequence
from itertools import chain

from tagstudio.plugin import Derivation, Sentence, Supertag, TagStudioError, TrainingJob
from tagstudio.plugin.decoding import frequent
from tagstudio_builtins.joint.task import JointTask

_LARGE = 100_000  # words; in a treebank this large, what occurs once is mostly error


def derivations(job: TrainingJob, name: str) -> tuple[list[Derivation], list[Derivation]]:
    """Return those to learn from, and those held out."""

    def read(sentences: Iterable[Sentence]) -> list[Derivation]:
        analyses = (JointTask.read(sentence, job.rules) for sentence in job.cancellable(sentences))
        found = list(filter(None, analyses))
        if not found:
            raise TagStudioError(f"These files have nothing that {name} can learn from.")
        return found

    return read(chain(*job.treebanks)), read(job.dev)


def common_supertags(learnt: Sequence[Derivation]) -> list[Supertag]:
    """List the supertags that are worth learning, the commonest first."""
    supertags = [supertag for derivation in learnt for supertag in derivation.supertags]
    return [*map(Supertag, frequent(supertags, 2 if len(supertags) > _LARGE else 1))]
