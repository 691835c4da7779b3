"""Treebank tokenisation, in the convention of MASC, CRAFT and the English Web Treebank.

Clitics and most hyphens are split; addresses, numbers and abbreviations stay whole. Every token
is a stretch of the user's own text: quotes and brackets are never respelled.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from tagstudio.formats.abbreviations import is_abbreviation
from tagstudio.formats.records import Span

# Prefixes and suffixes that keep their hyphen, as in the treebanks' guidelines.
_PREFIXES = (
    "a|agro|ante|anti|arch|be|bi|bio|co|counter|cross|cyber|de|e|eco|ex|extra|hetero|inter|intra"
    "|macro|mega|micro|mid|mini|mis|multi|neo|non|over|pan|para|peri|post|pre|pro|pseudo|psycho"
    "|quasi|re|semi|socio|sub|super|tri|u|ultra|un|uni|vice|x"
)
_SUFFIXES = "esque|ette|fest|fold|gate|itis|less|most|rama|wise|huh|hmm|hum"
_DOMAINS = "com|org|net|edu|gov|mil|info|biz|io|tv|uk|ca|de|fr|au|ru"
_EXTENSIONS = "docx?|xlsx?|pptx?|pdf|txt|html?|jpe?g|gif|png|zip|exe|wpd|rtf|csv|py"

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""
      (?P<whole>
        (?:(?:https?|ftp|file)://|www\.|mailto:)[^<>"“”]*[\w/=#]
      | \w[\w.%+'-]{{0,63}}@\w[\w-]*(?:\.\w[\w-]*)*
      | \w[\w.-]{{0,80}}\.(?:(?:{_DOMAINS})\b(?:/(?:[^<>"“”]*[\w/])?)?|(?:{_EXTENSIONS})\b)
      | [@\#]{_LETTER}\w+ | &\#?\w{{2,8}};
      | (?<!\w)(?:[:;=]-?[()]+|[:;]-?[DPp/]|\^_*\^|<3)(?!\w)
      | (?<=\w)[:;]-?\)$
      | \d{{1,4}}/\d{{1,2}}/\d{{2,4}}\b | \d{{1,2}}/\d{{1,2}}\b
      | (?:\d-)?(?:\d{{3}}[-/])?\d{{3}}-\d{{4}}\b | \d{{5}}-\d{{4}}\b | \d{{4}}-\d\d-\d\d\b
      | \d\d-\d\d-\d{{2,4}}\b | \d-\d{{4}}\b
      | (?:\d+(?:[.,:]\d+)*)(?=(?:[ap]m|[ap]\.m|k|m|mm|bn|km|cm|kg|mg|ml|lbs?|oz|ft|mph|gb|mb
                                 |mins?|hrs?|days?|weeks?|months?|years?|yrs?)\b)
      | (?<![\w.])\.\d+ | ['’]\d\ds?\b(?!['’]) | \d+0['’]s\b
      | (?<!\w)['’](?:s|m|d|re|ve|ll|em|til)\b(?!['’])
      | ->+ | _(?=[^\W_]) | (?<![\w.])\.(?:{_EXTENSIONS})\b
      | (?:b/c|w/o|n/a|c/o|a/c)\b | w/ | (?:US|HK|NZ|AU)\$ | °[CF]\b | c\+\+
      )
    | (?P<dotted>(?:Ph\.D|{_LETTER}(?:\.{_LETTER})+)\b\.?)
    | (?P<word>
        (?:(?:{_PREFIXES})-(?=\w))*
        \w+(?:(?:['’´`](?={_LETTER})|(?<=\d)[.,:](?=\d)|(?-i:(?<=[A-Z])&(?=[A-Z])))\w+)*
        (?:-(?:{_SUFFIXES})\b)? (?<![^\W_]_)
      )
    | \.{{2,}}[?!]* | [.?!]*[?!][.?!]* | [-=]{{2,}}>? | ['’‘`]{{2}}
    | (?P<mark>[*+<>~#$/\\^|])(?P=mark)* | .
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLITIC = re.compile(r"(?<=\w)(?:n['’´`]t|['’´`](?:s|m|d|re|ve|ll))$", re.IGNORECASE)
# Words that are cut in two although nothing marks the place.
_FUSED = re.compile(
    r"(can)not|(gon|wan)na|(got|out)ta|(lem|gim)me|(i)(?:m|ve)|(you|they)(?:re|ve)"
    r"|(that|what|there|he|she)s"
    r"|(do|does|did|ca|wo|ai|is|are|was|were|has|have|had|could|would|should)nt",
    re.IGNORECASE,
)
_CHUNK = re.compile(r"\S+")
_CLOSERS = "\"'”’)]"
_JOINER = "\u200d"


def tokenize(text: str, limit: int | None = None) -> tuple[str, ...]:
    """Return the tokens of one sentence, or only the first `limit` of them."""
    return tuple(islice(_tokens(text.split()), limit))


def _tokens(chunks: Sequence[str]) -> Iterator[str]:
    for position, chunk in enumerate(chunks, 1):
        if chunk.isascii() and chunk.isalpha():
            yield from _split_word(chunk)
        else:
            yield from _split_chunk(chunk, position == len(chunks))


def _split_chunk(chunk: str, last: bool) -> Iterator[str]:
    """Tokenise a run of characters without spaces."""
    view = chunk if chunk.isascii() else _with_marks_as_letters(chunk)
    position = 0
    while match := _TOKEN.match(view, position):
        end = match.end()
        if match["word"] and view.startswith(".", end) and not view.startswith("..", end):
            ends_sentence = last and not view[end + 1 :].strip(_CLOSERS)
            end += is_abbreviation(match[0]) and not ends_sentence
        elif match["dotted"] and last and end == len(view) and view.endswith("."):
            end -= 1
        end = _past_modifiers(chunk, end)
        yield from _split_word(chunk[position:end]) if match["word"] else [chunk[position:end]]
        position = end


def _split_word(word: str) -> list[str]:
    if fused := _FUSED.fullmatch(word):
        cut = fused.end(fused.lastindex or 0)
        # IM and IVE are more often acronyms.
        return [word] if cut == 1 and word.isupper() else [word[:cut], word[cut:]]
    clitics: list[str] = []
    while len(clitics) < 3 and not word.isalpha() and (clitic := _CLITIC.search(word)):
        clitics.insert(0, clitic[0])
        word = word[: clitic.start()]
    return [word, *clitics]


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def _with_marks_as_letters(chunk: str) -> str:
    """Let `\\w` see accents and vowel signs as part of the word that they follow."""
    view: list[str] = []
    for character in chunk:
        view.append("é" if view and view[-1].isalnum() and _is_mark(character) else character)
    return "".join(view)


def _past_modifiers(chunk: str, end: int) -> int:
    """Keep an emoji together with its skin tone, variation selector and joined parts."""
    while end < len(chunk) and (
        _is_mark(chunk[end]) or "🏻" <= chunk[end] <= "🏿" or chunk[end - 1] == _JOINER
    ):
        end += 1
    return end


def offsets(text: str, words: Sequence[str]) -> tuple[Span, ...]:
    """Return where each word stands in the text.

    Words that the text spells otherwise, as French *du* holds *de* and *le*, share its span.
    """
    spans: list[Span] = []
    position = 0
    while len(spans) < len(words):
        word = words[len(spans)]
        chunk = _CHUNK.search(text, position)
        start = chunk.start() if chunk else len(text)
        if text.startswith(word, position):
            start = position
        if text.startswith(word, start):
            position, count = start + len(word), 1
        else:
            position, count = _catch_up(text, start, words[len(spans) + 1 : len(spans) + 5])
        spans += [(start, position)] * count
    return tuple(spans)


def _catch_up(text: str, start: int, following: Sequence[str]) -> tuple[int, int]:
    """Return where unmatched text ends, and how many words it stands for."""
    chunk = _CHUNK.match(text, start)
    end = chunk.end() if chunk else start
    after = _CHUNK.search(text, end)
    for count, word in enumerate(following, 1):
        if (inside := text.find(word, start + 1, end)) >= 0:
            return inside, count
        if after and after[0].startswith(word):
            return end, count
    return end, 1 if after else len(following) + 1
