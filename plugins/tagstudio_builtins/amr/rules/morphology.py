"""The words that a word is derived from."""

from functools import lru_cache

from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.words import lemmas

DERIVED = ("ion", "ment", "ance", "ence", "ing", "ness", "al", "ure", "ity", "sis", "ery", "th")
_ADJECTIVAL = ("ive", "ful", "iful", "ous", "ious", "ic", "y", "able", "ent", "ant", "en")
_SUFFIXES = (*DERIVED, "ation", "iness", *_ADJECTIVAL)


def agent_senses(senses: Senses, noun: str) -> list[str]:
    """Return the senses of the verb in `teacher`, `runner`, `writer` or `inventor`."""
    if len(noun) < 5 or not noun.endswith(("er", "or")):
        return []
    stems = (noun[:-2], noun[:-2] + "e", noun[:-3] if noun[-3] == noun[-4] else "")
    return next((found for stem in stems if (found := senses.of(stem, "v"))), [])


def participle_senses(senses: Senses, word: str) -> list[str]:
    verbs = lemmas(word, "VERB") if word.endswith(("ed", "ing", "en")) else ()
    return [sense for verb in verbs if verb != word for sense in senses.of(verb, "v")]


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    cut = (word.removesuffix(end) for end in _SUFFIXES if word.endswith(end))
    return tuple(stem + end for stem in cut if len(stem) > 2 for end in ("", "e", "y", "ate"))


def roots(senses: Senses, word: str) -> list[str]:
    """Return the senses and nouns that a word may derive from: `danger` for `dangerous`."""
    stems = _stems(word)
    found = [sense for stem in stems for kind in "vj" for sense in senses.of(stem, kind)[:1]]
    return found + [stem for stem in stems if stem in lemmas(stem, "NOUN") + lemmas(stem, "ADJ")]


def adjective_of(word: str) -> str:
    """Return `happy` for `happily`."""
    if not word.endswith("ly") or lemmas(word, "ADJ"):
        return word
    stems = (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4], word[:-1], word[:-2] + "e")
    return next((stem for stem in stems if stem in lemmas(stem, "ADJ")), word[:-2] or word)


def positive_of(word: str) -> str | None:
    """Return `happy` for `unhappy`, and `use` for `useless`."""
    if word.endswith("less") and len(word) > 6:
        return word[:-4]
    for prefix in ("un", "non", "in", "im", "ir", "dis"):
        rest = word.removeprefix(prefix)
        is_word = lemmas(rest, "ADJ") or (prefix == "un" and lemmas(rest, "VERB"))
        if rest != word and len(rest) > 3 and is_word:
            return rest
    return None
