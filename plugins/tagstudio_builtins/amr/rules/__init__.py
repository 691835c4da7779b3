"""The AMR guidelines as rules over a dependency tree. The networks learn when to follow them."""

from collections.abc import Mapping, Sequence

from tagstudio_builtins.amr.rules.building import Builder
from tagstudio_builtins.amr.rules.entities import find_entities
from tagstudio_builtins.amr.rules.phrases import interpret
from tagstudio_builtins.amr.rules.pronouns import resolve_pronouns
from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.sketch import Sketch
from tagstudio_builtins.amr.words import Word, bottom_up


def apply_rules(words: Sequence[Word], senses: Senses, chosen: Mapping[int, str]) -> Sketch:
    """Sketch a sentence. Where a word's concept is `chosen`, its roles follow that concept."""
    if not words[0].tag:
        return Sketch()
    builder = Builder(words, senses, chosen)
    find_entities(builder)
    for word in bottom_up(words):
        interpret(builder, word)
    resolve_pronouns(builder)
    return builder.sketch()
