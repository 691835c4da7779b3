"""Learning a generator from examples, on top of general English."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from tagstudio.generation.english.lexicon import Lexicon
from tagstudio.generation.examples import Example
from tagstudio.generation.generator import Generator, rules_for
from tagstudio.generation.ngrams import LanguageModel, Trigrams
from tagstudio.generation.tuning import EPOCHS, Lesson, tune
from tagstudio.generation.usage import count_usage, facts_of

_FOLDS = 4


def learn_generator(
    examples: Sequence[Example],
    general: Mapping[str, Any],
    trigrams: Trigrams,
    epochs: int = EPOCHS,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Generator:
    facts = [facts_of(example) for example in examples]

    def counted(numbers: Sequence[int]) -> tuple[Lexicon, LanguageModel]:
        usage = count_usage(fact for number in numbers for fact in facts[number])
        own = Trigrams.count(examples[number].words for number in numbers)
        return Lexicon(general, usage), LanguageModel(trigrams, own)

    # Counts fit their own sentences too well, so each sentence is tuned with those of the others.
    # Folds are unbroken stretches, as neighbouring sentences share their topic.
    lessons, numbers = [], range(len(examples))
    for fold in range(_FOLDS):
        held = numbers[len(numbers) * fold // _FOLDS : len(numbers) * (fold + 1) // _FOLDS]
        lexicon, language = counted([number for number in numbers if number not in held])
        lessons += [
            Lesson(partial(rules_for, lexicon, examples[n].graph), language, examples[n].words)
            for n in held
        ]
    return Generator(*counted(numbers), tune(lessons, epochs, progress))
