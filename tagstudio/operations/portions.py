"""Which sentences go to which file: ranges of numbers, and splits by document."""

import hashlib
import math
import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Self

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import STANDARD_STREAM

PARTS = ("train", "dev", "test")
_RANGE = re.compile(r"([0-9]{1,12})(?:([-–])([0-9]{0,12}))?")
_SEEDS_TRIED = 200


def read_numbers(text: str, count: int) -> frozenset[int]:
    """Read ranges such as `1-20, 35, 100-`. `count` is the last number."""
    numbers: set[int] = set()
    for item in re.sub(r"\s*([-–])\s*", r"\1", text).replace(",", " ").split() or [""]:
        found = _RANGE.fullmatch(item)
        if not found or not int(found[1]) or (found[3] and int(found[3]) < int(found[1])):
            raise TagStudioError("Sentences count from 1, and are given as in 1-20,35,100-.")
        first = int(found[1])
        if (largest := int(found[3] or first)) > count:
            raise TagStudioError(f"There is no sentence {largest:,}; the last is {count:,}.")
        numbers.update(range(first, (count if found[2] and not found[3] else largest) + 1))
    return frozenset(numbers)


@dataclass(frozen=True, slots=True)
class Split:
    """A document's part follows from its name and the seed alone, so later ones never move it."""

    shares: tuple[float, ...] = (80, 10, 10)
    seed: int = 0

    @classmethod
    def read(cls, shares: str, seed: int = 0) -> Self:
        try:
            numbers = tuple(map(float, re.split("[/,:]", shares)))
        except ValueError:
            numbers = ()
        if len(numbers) != len(PARTS) or min(numbers) < 0 or not 0 < sum(numbers) < math.inf:
            raise TagStudioError("A split gives the shares of train, dev and test, as in 80/10/10.")
        return cls(numbers, seed)

    @property
    def parts(self) -> dict[str, float]:
        return {part: share for part, share in zip(PARTS, self.shares, strict=True) if share}

    def files(self, out: Path) -> dict[str, Path]:
        """`bank.conllu.gz` becomes `bank-train.conllu.gz`, and so on."""
        if out == STANDARD_STREAM or out.is_dir():
            raise TagStudioError(f"{out}: a split is several files; name one, such as bank.conllu.")
        ending = "".join(out.suffixes[-2:]) if out.suffix.lower() == ".gz" else out.suffix
        stem = out.name.removesuffix(ending)
        return {part: out.parent / f"{stem}-{part}{ending}" for part in self.parts}

    def part_of(self, document: str) -> str:
        digest = hashlib.sha256(f"{self.seed}\t{document}".encode()).digest()
        draw = int.from_bytes(digest[:6]) / 2**48 * sum(self.shares)
        return list(self.parts)[bisect(list(accumulate(self.parts.values()))[:-1], draw)]

    def check(self, sizes: Counter[str]) -> None:
        """Refuse a split that leaves a part empty, given the sentences in each document."""
        if len(sizes) < len(self.parts):
            raise TagStudioError(
                f"A split keeps each document whole, so it needs {len(self.parts)} documents with"
                f" sentences to export, and has {len(sizes)}. Import them as separate files, or"
                ' mark them with "# newdoc" in CoNLL-U.'
            )
        if empty := [part for part in self.parts if not self._sizes(sizes)[part]]:
            others = (replace(self, seed=seed) for seed in range(_SEEDS_TRIED))
            best = min(others, key=lambda split: split._miss(sizes))
            advice = "Give it a larger share." if best._miss(sizes)[0] else f"Try seed {best.seed}."
            raise TagStudioError(
                f"With seed {self.seed}, no document falls in {empty[0]}. {advice}"
            )

    def _sizes(self, sizes: Counter[str]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for document, size in sizes.items():
            totals[self.part_of(document)] += size
        return totals

    def _miss(self, sizes: Counter[str]) -> tuple[int, float]:
        """Count the empty parts, and measure how far all are from their shares."""
        totals, scale = self._sizes(sizes), sizes.total() / sum(self.shares)
        distance = sum(abs(totals[part] - share * scale) for part, share in self.parts.items())
        return len(self.parts) - len(totals), distance
