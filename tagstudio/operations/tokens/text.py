"""Keeping a sentence's text, its spacing and its comment lines in step with its tokens."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from tagstudio.formats.comments import CONLLU, PENMAN
from tagstudio.formats.tokens import offsets
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.sentence import Sentence
from tagstudio.model.splice import is_punctuation

_SECTION = re.compile(r"#\s*new(doc|par)\b|#\s*global\.")
_ALIGNED = re.compile(r"(\d+)-(?:(\d+)\|(\S+)|(\S+))")  # JAMR's 3-5|0.1, and ISI's 3-1.2


def surface(sentence: Sentence) -> list[str]:
    """Return the tokens as the text has them, such as `du` for `de le`."""
    if sentence.dependencies:
        return [row.form for row in sentence.dependencies.surface]
    return list(sentence.words)


def text_of(sentence: Sentence) -> str:
    if sentence.text or not sentence.dependencies:
        return str(sentence)
    rows = sentence.dependencies.surface
    return "".join(row.form + " " * row.has_space_after for row in rows).rstrip(" ")


def following(old: Sentence, new: Sentence) -> Sentence:
    """Change the text only where the new tokens spell it differently."""
    before, after, text = surface(old), surface(new), text_of(old)
    start = _common(before, after)
    tail = _common(before[start:][::-1], after[start:][::-1])
    gone, come = before[start : len(before) - tail], after[start : len(after) - tail]
    if gone or come:
        spans = offsets(text, before)
        left = spans[start - 1][1] if start else 0
        right = spans[-tail][0] if tail else len(text)
        if left <= right:  # else the text spells these tokens together with a neighbour
            between = _respelled(text[left:right], gone, come, bool(start), bool(tail), text)
            text = text[:left] + between + text[right:]
        new = _spaced(old, new, text, range(max(start - 1, 0), start + len(come)))
    return with_text(new, text if old.text else None)


def respaced(old: Sentence, new: Sentence) -> Sentence:
    """Add or remove spaces in the text where `SpaceAfter` has been edited."""
    assert old.dependencies and new.dependencies
    text, spans = text_of(old), offsets(text_of(old), surface(old))
    pairs = list(zip(old.dependencies.surface, new.dependencies.surface, strict=True))
    for index, (was, now) in reversed(list(enumerate(pairs[:-1]))):
        if was.has_space_after != now.has_space_after:
            text = text[: spans[index][1]] + " " * now.has_space_after + text[spans[index + 1][0] :]
    return with_text(new, text if old.text else None)


def _common(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _respelled(
    stretch: str, gone: list[str], come: list[str], has_left: bool, has_right: bool, text: str
) -> str:
    """Rewrite the text between two unchanged tokens, with its spaces."""
    core = stretch.strip()
    left, _, right = stretch.partition(core) if core else (stretch, "", stretch)
    space = " " if " " in text or text.isascii() else ""
    if not come:
        choose = max if all(map(is_punctuation, gone)) else min
        return choose(left, right) if has_left and has_right else ""
    if not gone:
        is_mark = is_punctuation(come[0])
        left = "" if is_mark or not has_left else left or space
        right = space if not has_left and not is_mark else right
    spelled = re.fullmatch(r"\s*".join(map(re.escape, come)), core)
    # `Tom's` may stand for the tokens `Tom` and `’s`, and then it still does when they are merged.
    is_loose = _letters([core]) != _letters(gone) == _letters(come)
    return stretch if spelled or is_loose else left + space.join(come) + right


def _letters(tokens: Iterable[str]) -> str:
    return "".join("".join(tokens).split())


def _spaced(old: Sentence, new: Sentence, text: str, changed: range) -> Sentence:
    if not (old.dependencies and new.dependencies):
        return new
    rows, spans = new.dependencies.surface, offsets(text, surface(new))
    has_space = [left[1] != right[0] for left, right in pairwise(spans)]
    has_space.append(old.dependencies.surface[-1].has_space_after)
    if text_of(replace(old, text=None)) == text_of(old):  # they agreed throughout, and still must
        changed = range(len(rows))
    edited = (rows[index].with_space_after(has_space[index]) for index in changed)
    return replace(new, dependencies=new.dependencies.with_rows(edited))


def with_text(sentence: Sentence, text: str | None) -> Sentence:
    """Set the text, and correct those comment lines that give it, the id or the tokens."""
    tokens = " ".join(word.replace(" ", "_") for word in sentence.words)
    comments = sentence.comments
    for style in CONLLU, PENMAN:
        values = zip(style.keys, (sentence.id, text, tokens), strict=False)
        present = {key: value for key, value in values if style.value(comments, key)}
        comments = tuple(style.updated(comments, present))
    return replace(sentence, text=text, comments=comments)


def halves(sentence: Sentence, token: int) -> tuple[str | None, str | None]:
    if not sentence.text:
        return None, None
    rows = sentence.dependencies.surface if sentence.dependencies else ()
    index = sum(row.tokens.start < token for row in rows) if rows else token - 1
    start = offsets(sentence.text, surface(sentence))[index][0]
    return sentence.text[:start].rstrip() or None, sentence.text[start:] or None


def joined(first: Sentence, second: Sentence) -> str | None:
    if not (first.text or second.text):
        return None
    is_tight = text_of(first).endswith(tuple("。！？"))
    if first.dependencies:
        is_tight = not first.dependencies.surface[-1].has_space_after
    return text_of(first) + " " * (not is_tight) + text_of(second)


def heading(sentence: Sentence) -> tuple[str, ...]:
    """Return lines of the kinds that name this sentence, for another to fill in."""
    return tuple(
        style.template.format(key, value)
        for style in (CONLLU, PENMAN)
        for key in style.keys
        if (value := style.value(sentence.comments, key))
    )


def further_comments(first: Sentence, second: Sentence) -> tuple[str, ...]:
    """Return the second sentence's comment lines that still hold when it follows the first."""
    return tuple(
        line
        for line in second.comments
        if line not in first.comments
        and not (_SECTION.match(line) or PENMAN.value([line], "alignments"))
        and not any(style.value([line], key) for style in (CONLLU, PENMAN) for key in style.keys)
    )


def realigned(comments: Sequence[str], moved: Callable[[int], range] | None) -> tuple[str, ...]:
    """Renumber the tokens in `# ::alignments`. Without `moved` the line no longer holds."""
    old = PENMAN.value(comments, "alignments")
    if old is None:
        return tuple(comments)

    def follow(item: str) -> list[str]:
        found = _ALIGNED.fullmatch(item)
        if not (found and moved):
            return []
        last = min(int(found[2] or 0), MAX_TOKENS) or int(found[1]) + 1
        tokens = [new for token in range(int(found[1]) + 1, last + 1) for new in moved(token)]
        if found[2]:
            return [f"{tokens[0] - 1}-{tokens[-1]}|{found[3]}"] if tokens else []
        return [f"{token - 1}-{found[4]}" for token in tokens]

    if new := " ".join(dict.fromkeys(each for item in old.split() for each in follow(item))):
        return tuple(PENMAN.updated(comments, {"alignments": new}))
    return tuple(line for line in comments if not PENMAN.value([line], "alignments"))
