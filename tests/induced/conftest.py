import random

import pytest

from tagstudio.cli import main

SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]


def invented(count, seed=0):
    """Sentences of an invented language, as (words, heads): `ta NOUN (su) VERB (po) ta NOUN .`"""
    lexicon, chance = random.Random(0), random.Random(seed)
    nouns = ["".join(lexicon.choices(SYLLABLES, k=3)) + "s" for _ in range(600)]
    verbs = ["".join(lexicon.choices(SYLLABLES, k=3)) + "n" for _ in range(300)]
    for _ in range(count):
        subject, *others = chance.choices(nouns, k=4)
        words, heads = ["ta", subject, "su", chance.choice(verbs)], [2, 4, 4, 0]
        for opening, noun in zip((["ta"], ["po", "ta"], ["po"]), others, strict=True):
            words += [*opening, noun]
            heads += [len(words)] * len(opening) + [4]
        yield [*words, "."], [*heads, 4]


@pytest.fixture(scope="session")
def language():
    return invented


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("induced")
    (folder / "raw.txt").write_text("\n".join(" ".join(words) for words, _ in invented(600)))
    options = ["--tokenized", "--dimensions", "8", "-o", str(folder / "invented")]
    with pytest.raises(SystemExit) as stop:
        main(["induce", str(folder / "raw.txt"), *options])
    assert stop.value.code == 0
    return folder / "invented"
