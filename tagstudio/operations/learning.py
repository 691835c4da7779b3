"""Learning transducers from a sembank: its exact rules, and a whole generator."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from tagstudio import dag
from tagstudio.addresses import shown
from tagstudio.amr.alignment import Aligner
from tagstudio.dag.extraction import extract_rules
from tagstudio.formats import ReadOptions
from tagstudio.generation.acceptor import learn_acceptor
from tagstudio.generation.examples import Example, example_of
from tagstudio.generation.learning import learn_generator
from tagstudio.generation.tuning import EPOCHS
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.neural.models import write_manifest
from tagstudio.operations import generating
from tagstudio.operations.parsing import default_parser
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, read_sentences, refuse
from tagstudio.operations.training_manifests import describe

Stage = Callable[[str], AbstractContextManager[Progress]]  # shows a named stretch of work

_EM_ITERATIONS = 3


@dataclass(frozen=True, slots=True)
class LearningRequest:
    sources: Sequence[Path]
    folder: Path
    dev: Path | None = None
    epochs: int = EPOCHS
    licence: str = "not stated"
    credits: Sequence[str] = ()


def read_sembank(
    source: Path, options: ReadOptions | None = None, report: Report = refuse
) -> list[Sentence]:
    sentences = [s for s in read_sentences(source, options, report) if s.graph and s.words]
    if not sentences:
        raise TagStudioError(
            f'{shown(source)}: no graph here has a sentence. Give each a "# ::snt" line.'
        )
    return sentences


def examples_of(sentences: Iterable[Sentence], progress: Progress = no_progress) -> list[Example]:
    """Align each graph to its words. The parser supplies the trees that the sentences lack."""
    pairs = [(s, s.graph) for s in sentences if s.graph and s.words and len(s.graph.roots) == 1]
    if not pairs:
        raise TagStudioError("There is no sentence with a finished graph to learn from.")
    aligner = Aligner((sentence.words, graph) for sentence, graph in pairs)
    examples = []
    for sentence, graph in tracked(pairs, progress, len(pairs), every=10):
        syntax = sentence.syntax
        if not (syntax and syntax.tree and len(syntax.tree.words) == len(sentence.words)):
            parsed = default_parser().parse(sentence.words).layers["syntax"]
            syntax = parsed if isinstance(parsed, Syntax) else None
        if syntax and syntax.tree:
            examples.append(example_of(aligner.align(sentence.words, graph), syntax.tree))
    return examples


def learn_rules(sentences: Iterable[Sentence], progress: Progress = no_progress) -> dag.RuleSet:
    """Return exact rules, which rederive the tree of every sentence from its graph."""
    return _exact_rules(examples_of(sentences, progress), progress)


def _exact_rules(examples: Sequence[Example], progress: Progress) -> dag.RuleSet:
    rules = extract_rules((example.dag, example.cuts) for example in examples)
    pairs = [(example.dag, example.tree) for example in examples]
    # Smoothing keeps the rules of a pair that is too large for EM.
    return dag.train(rules, pairs, _EM_ITERATIONS, smoothing=0.01, progress=progress).rules


def learn_model(
    request: LearningRequest,
    options: ReadOptions | None = None,
    report: Report = refuse,
    stage: Stage = lambda name: nullcontext(no_progress),
) -> dict[str, float]:
    """Write a generator's folder. Return the counts of what it holds, and its BLEU on `dev`."""
    folder = request.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise TagStudioError(f"{folder} is not an empty folder. Name a new one.")
    sembanks = [read_sembank(source, options, report) for source in request.sources]
    dev = read_sembank(request.dev, options, report) if request.dev else []
    folder.mkdir(parents=True, exist_ok=True)
    with stage("Parsing and aligning") as progress:
        examples = examples_of((s for sembank in sembanks for s in sembank), progress)
    with stage("Extracting rules") as progress:
        rules = _exact_rules(examples, progress)
    with stage("Tuning the factored rules") as progress:
        generator = learn_generator(
            examples, *generating.general_english(), request.epochs, progress
        )
    with stage("Training the acceptor") as progress:
        acceptor = learn_acceptor([e.dag for e in examples], generator.lexicon, progress)

    generating.save_generator(generator, folder)
    for name, written in ((generating.EXTRACTED, rules), (generating.ACCEPTOR, acceptor)):
        (folder / name).write_bytes(dag.write_rules(written).encode())
    outputs = [generator.generate(s.graph)[0].sentence for s in dev if s.graph]
    scores = {"bleu": round(generating.bleu(outputs, list(map(str, dev))), 2)} if dev else {}
    trained = list(map(describe, request.sources, sembanks))
    measured = [describe(request.dev, dev)] if request.dev else []
    words = ["tagstudio", "dag", "learn", *(str(each["file"]) for each in trained)]
    words += [word for each in measured for word in ("--dev", str(each["file"]))]
    description = {
        "licence": request.licence,
        "credits": list(request.credits),
        "train": trained,
        "dev": measured,
        "command": shlex.join([*words, "--epochs", str(request.epochs), "-o", folder.name]),
        "scores": scores,
    }
    write_manifest(folder, [generating.GENERATOR], description)
    return {"sentences": len(examples), "rules": len(rules.rules)} | scores
