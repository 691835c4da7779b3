"""Counting senses and roles in PropBank, to make a model's `senses.json`.

python -m tagstudio_builtins.amr.propbank DATA OUT.json

DATA holds the folders propbank-frames, propbank-ewt, propbank-masc and ud-english-ewt.
"""

import csv
import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import tagstudio
from tagstudio_builtins.amr.senses import Senses, class_of, cues_of, slot_of
from tagstudio_builtins.amr.words import Word, parsed_words

Rows = list[list[str]]
_SLOTTED = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp", "obl", "nmod", "advcl", "acl")


class _Counts:
    def __init__(self, rolesets: Path) -> None:
        self.senses: dict[str, Counter[str]] = defaultdict(Counter)
        self.roles: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.cues: dict[str, Counter[str]] = defaultdict(Counter)
        self.arguments: dict[str, dict[str, str]] = {}
        with gzip.open(rolesets, "rt", encoding="utf-8") as lines:
            found = [json.loads(line) for line in lines]
        for roleset in sorted(found, key=lambda roleset: roleset["id"].rpartition(".")[2]):
            sense = _concept(roleset["id"])
            if any(use.startswith("AMR") for use in roleset["usage"]) and sense[-1].isdigit():
                numbered = (role for role in roleset["roles"] if role["n"].isdigit())
                self.arguments[sense] = {role["n"]: role["f"].upper() for role in numbered}
                for alias, kind in roleset["aliases"]:
                    self.senses[f"{alias.replace('_', ' ').lower()}/{kind}"][sense] = 0

    def add_sentence(self, words: list[Word], rows: Rows) -> None:
        column = 8
        for word, row in zip(words, rows, strict=True):
            sense = _concept(row[7]) if row[7] != "-" else ""
            self.add_sense(word.lemma, class_of(word), sense)
            if sense in self.arguments:
                self.cues[sense].update(["", *cues_of(word)])
                roles = list(_spans(row[column] for row in rows))
                for child in word.all(*_SLOTTED):
                    self.roles[sense][slot_of(child)][roles[child.place]] += 1
            column += bool(sense)

    def add_sense(self, lemma: str, kind: str, sense: str) -> None:
        """A phrasal sense, such as give-up-07, counts for the verb with its particle."""
        phrasal = sense.rpartition("-")[0].replace("-", " ")
        for key in (f"{lemma}/{kind}", f"{phrasal}/{kind}"):
            if key in self.senses and (sense in self.senses[key] or not sense):
                self.senses[key][sense] += 1
                return

    def summary(self) -> Senses:
        senses = {key: dict(counts.most_common()) for key, counts in sorted(self.senses.items())}
        ambiguous = {s for counts in senses.values() if len(counts) > 1 for s in counts}
        roles = {
            sense: {slot: counts.most_common(1)[0][0] for slot, counts in slots.items()}
            for sense, slots in self.roles.items()
        }
        cues = {sense: dict(counts) for sense, counts in self.cues.items() if sense in ambiguous}
        return Senses(senses, self.arguments, roles, cues)


def _concept(roleset: str) -> str:
    return re.sub(r"[_.]", "-", roleset)


def _spans(cells: Iterator[str]) -> Iterator[str]:
    """Yield each word's numbered role, from a column such as `(ARG0* * *)`."""
    role = ""
    for cell in cells:
        if cell.startswith("("):
            role = ":" + found[0] if (found := re.search(r"ARG\d", cell)) else ""
        yield role
        role = "" if cell.endswith(")") else role


def _annotated(data: Path) -> Iterator[tuple[list[Word], Rows]]:
    """PropBank masks its words, so pair its sentences with those of Universal Dependencies."""
    documents: dict[str, list[Rows]] = defaultdict(list)
    skeleton = gzip.decompress((data / "propbank-ewt/train.gold_skel.gz").read_bytes()).decode()
    for block in skeleton.strip().split("\n\n"):
        rows = [line.split() for line in block.splitlines()]
        documents[rows[0][0]].append(rows)
    with (data / "propbank-ewt/documents.tsv").open(encoding="utf-8") as table:
        listed = [row for row in csv.DictReader(table, delimiter="\t") if row["split"] == "train"]
    sentences = tagstudio.read(next((data / "ud-english-ewt").glob("*train.conllu*")))
    for row in listed:
        parsed = [next(sentences) for _ in range(int(row["ud_sentences"]))]
        for sentence, rows in zip(parsed, documents[row["skel_document"]], strict=False):
            if sentence.dependencies and len(sentence.words) == len(rows):
                yield parsed_words(sentence.dependencies), rows


def learn_senses(data: Path) -> Senses:
    counts = _Counts(data / "propbank-frames/rolesets.jsonl.gz")
    for words, rows in _annotated(data):
        counts.add_sentence(words, rows)
    for line in (data / "propbank-masc/train.prop").read_text("utf-8").splitlines():
        lemma, roleset = line.split()[4:6]
        counts.add_sense(lemma, "v", _concept(roleset))
    return counts.summary()


if __name__ == "__main__":
    learnt = asdict(learn_senses(Path(sys.argv[1])))
    Path(sys.argv[2]).write_text(json.dumps(learnt, separators=(",", ":")), "utf-8")
