"""Time the bundled parsers beside spaCy and SuPar, with gold tokens, on one thread.

    TAGSTUDIO_DATA=… python benchmarks/parsing.py --spacy PYTHON --supar PYTHON [PART…]

Each PYTHON is that peer's own environment: spaCy with `en_core_web_sm`, and SuPar with torch.
Every run is a fresh process. The rivals take turns, and each keeps its best round.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import tagstudio

TAGSTUDIO = [sys.executable, "-c", "from tagstudio.cli import main; main()"]
PEERS = Path(__file__).with_name("peers.py")
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Each parser's corpus, its output, and how many times each peer's speed its models should reach.
PARSERS = {
    "dependencies": ("ud-english-ewt/en_ewt-ud-dev.conllu", "out.conllu", 2, 2),
    "joint": ("masc/dev.mrg", "out.mrg", 1, 1.5),
}
MODELS = ("fast", "accurate")


def run(*command: object) -> str:
    words = list(map(str, command))
    return subprocess.run(words, check=True, capture_output=True, env=ONE_THREAD).stdout.decode()


def timed(*command: object) -> float:
    started = time.perf_counter()
    run(*command)
    return time.perf_counter() - started


class Benchmark:
    def __init__(self, pythons: Mapping[str, str], rounds: int, folder: Path) -> None:
        self.pythons, self.rounds, self.folder = pythons, rounds, folder
        self.data = Path(os.environ["TAGSTUDIO_DATA"])

    def speed(self) -> None:
        """Words a second: in Python by CPU time, and as `parse --json` reports them."""
        for parser, (corpus, _, *targets) in PARSERS.items():
            sentences = [sentence.words for sentence in tagstudio.read(self.data / corpus)]
            file, words = self._saved(sentences), sum(map(len, sentences))
            names = [*self.pythons, *(f"{parser}/{model}" for model in MODELS)]
            seconds = self._best(
                {name: partial(self._cpu_seconds, name, file) for name in names}
                | {model: partial(self._seconds, parser, model) for model in MODELS}
            )
            print(f"{corpus}, {words:,} words")
            for peer in self.pythons:
                print(f"  {peer:24}{words / seconds[peer]:7,.0f}")
            for model, peer, target in zip(MODELS, self.pythons, targets, strict=True):
                figures = (
                    f"{words / taken:7,.0f} {how} ({seconds[peer] / taken:.2f} × {peer})"
                    for how, taken in (
                        ("in Python", seconds[f"{parser}/{model}"]),
                        ("with reading and writing", seconds[model]),
                    )
                )
                print(f"  {f'{parser}/{model}':24}{';'.join(figures)}; target {target} ×")

    def launch(self) -> None:
        """Seconds from starting a process to its end, having parsed one sentence."""
        words, text = ["Owls", "hunt", "at", "night", "."], self.folder / "one.txt"
        text.write_text(" ".join(words))
        runs = {
            "spacy": partial(timed, self.pythons["spacy"], PEERS, "spacy", self._saved([words]))
        }
        for parser in PARSERS:
            for model in MODELS:
                options = "--parser", parser, "--model", model
                runs[f"{parser}/{model}"] = partial(timed, *TAGSTUDIO, "parse", text, *options)
        for name, seconds in self._best(runs).items():
            print(f"  {name:24}{seconds:.2f} s")

    def workers(self) -> None:
        """How many times one process's speed two workers reach, on 100,000 words or so."""
        for parser, (_, out, *_) in PARSERS.items():
            source = self._repeated(parser, 100_000)
            for model in MODELS:
                seconds, outputs = {}, set()
                for _ in range(self.rounds):
                    for count in (1, 2):
                        taken = self._seconds(parser, model, source, "--workers", count)
                        seconds[count] = min(taken, seconds.get(count, taken))
                        outputs.add((self.folder / out).read_bytes())
                verdict = "the same output" if len(outputs) == 1 else "OUTPUTS DIFFER"
                print(f"  {f'{parser}/{model}':24}{seconds[1] / seconds[2]:.2f} ×, {verdict}")

    def memory(self) -> None:
        """The peak of resident memory, with the fast model."""
        for parser, (_, out, *_) in PARSERS.items():
            for words in (250_000, 1_000_000):
                source, options = self._repeated(parser, words), ("--parser", parser)
                command = *TAGSTUDIO, "parse", source, *options, "--model", "fast"
                child = subprocess.Popen(
                    [*command, "-o", self.folder / out], stderr=subprocess.DEVNULL, env=ONE_THREAD
                )
                _, status, usage = os.wait4(child.pid, 0)
                child.returncode = status
                assert not status, "parsing failed"
                megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
                print(f"  {parser:14}{words:10,} words {megabytes:5.0f} MB")

    def _best(self, runs: Mapping[str, Callable[[], float]]) -> dict[str, float]:
        rounds = [{name: one() for name, one in runs.items()} for _ in range(self.rounds)]
        return {name: min(seconds[name] for seconds in rounds) for name in runs}

    def _cpu_seconds(self, name: str, file: Path) -> float:
        return float(run(self.pythons.get(name, sys.executable), PEERS, name, file))

    def _seconds(self, parser: str, model: str, source: Path | None = None, *more: object) -> float:
        corpus, out, *_ = PARSERS[parser]
        options = "--parser", parser, "--model", model, "-o", self.folder / out, "--json", *more
        return json.loads(run(*TAGSTUDIO, "parse", source or self.data / corpus, *options))[
            "seconds"
        ]

    def _saved(self, sentences: object) -> Path:
        file = self.folder / "sentences.json"
        file.write_text(json.dumps(sentences))
        return file

    def _repeated(self, parser: str, words: int) -> Path:
        """Return a file of enough copies of the parser's corpus to hold so many words."""
        corpus = self.data / PARSERS[parser][0]
        copies = -(-words // sum(len(sentence.words) for sentence in tagstudio.read(corpus)))
        file = self.folder / f"repeated{corpus.suffix}"
        with file.open("wb") as stream:
            stream.writelines([corpus.read_bytes()] * copies)
        return file


def main() -> None:
    parts = ["speed", "launch", "workers", "memory"]
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--spacy", required=True, metavar="PYTHON")
    options.add_argument("--supar", required=True, metavar="PYTHON")
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pythons = {"spacy": given.spacy, "supar": given.supar}
        benchmark = Benchmark(pythons, given.rounds, Path(folder))
        for part in (getattr(benchmark, name) for name in given.parts or parts):
            print(part.__doc__, flush=True)
            part()


if __name__ == "__main__":
    main()
