"""`tagstudio train amr`."""

import time

from tagstudio.plugin import TagStudioError, TrainingJob
from tagstudio.plugin.decoding import Model
from tagstudio_builtins.amr import BUNDLED
from tagstudio_builtins.amr.knowledge import Knowledge
from tagstudio_builtins.amr.reading import is_english, read
from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.teaching import teach
from tagstudio_builtins.amr.words import is_long

_EPOCHS = 8
_GRAPHS_PER_RAW, _LONGEST_RAW = 6, 32  # more of the rules' drafts would drown the sembank's ways


def train(job: TrainingJob) -> None:
    if job.encoder or job.teachers:
        raise TagStudioError("The amr parser takes no encoder or teacher.")
    sembank = [(s.words, s.graph) for bank in job.treebanks for s in bank if s.words and s.graph]
    base = _base(job.base, is_english(sembank))
    if not base.english:
        job.report("This is not English, so the model goes by words and their order alone.")
    job.report(f"Reading and aligning {len(sembank):,} graphs.")
    examples = []
    for words, graph in sembank:
        examples.append((read(words, base.english), graph))
        job.curve(0.3 * len(examples) / len(sembank), {})
    long = [words for words in job.raw if is_long(words) and len(words) <= _LONGEST_RAW]
    wanted = len(sembank) // _GRAPHS_PER_RAW + 1
    unannotated = [read(words, base.english) for words in long[:: len(long) // wanted + 1]]
    epochs, start = job.epochs or _EPOCHS, time.monotonic()

    def after_epoch(epoch: int, loss: float) -> bool:
        job.report(f"Epoch {epoch} of {epochs}: loss {loss:.2f}")
        job.curve(0.3 + 0.7 * epoch / epochs, {"loss": loss})
        return job.minutes is None or time.monotonic() - start < 60 * job.minutes

    teach(base, examples, epochs, after_epoch, unannotated, job.seed).save(job.folder)


def _base(name: str | None, english: bool) -> Knowledge:
    """A new English model has the bundled one's PropBank senses, and nothing else of it."""
    if name is None and not english:
        return Knowledge.blank(False, Senses({}, {}, {}, {}))
    base = Knowledge.load(Model("amr", name or BUNDLED))
    if base.english != english:
        raise TagStudioError(f'The model "{name}" is for another language than these sentences.')
    return base if name else Knowledge.blank(True, base.senses)
