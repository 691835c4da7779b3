"""A verdict as a picture: both derivations with their added arcs, and the reasons in words."""

import textwrap
from collections.abc import Collection, Mapping
from dataclasses import replace

from tagstudio.plugin.drawing import (
    ARC_BASE,
    BOLD,
    CATEGORY,
    DASHED,
    LINE_BOTTOM,
    SMALL,
    THIN,
    TITLE,
    WORD,
    Arc,
    Arcs,
    Font,
    Ink,
    Measure,
    Scene,
    Sketch,
    Target,
    draw_word,
    space_columns,
    stacked,
    supertag_scene,
    word_width,
    write,
)
from tagstudio_builtins.entailment.pairs import Pair
from tagstudio_builtins.entailment.verdicts import Analysis, Triple, Verdict

_ANSWER = Font(22, bold=True)
_MARKED_WORD = WORD._replace(bold=True)
_MARKS = {Ink.CHANGED: "✓ ", Ink.PROBLEM: "✗ "}
_COLUMNS = 52  # characters on a line of prose
_IN_SIGHT = 1000  # pixels; a narrower premise is shown from its caption on
_MOST_ADDED = 150  # a long list gives arcs from each conjunct to every other
_KEY = (
    "Derivation arcs are above the words, and added arcs below, with their rules. "
    "Roles are deep: 0 subject, 1 object, 2 indirect object. "
    "Choose a word to see its supertag and all its added arcs."
)


def pair_scene(verdict: Verdict, chosen: Target | None, all_arcs: bool, measure: Measure) -> Scene:
    """Draw the hypothesis under the part of the premise that it is about."""
    matched = {match: Ink.CHANGED for match in verdict.matches.values() if match}
    required = {arc: Ink.CHANGED if m else Ink.PROBLEM for arc, m in verdict.matches.items()}
    mentioned = {*verdict.mentioned, *(token for match in matched for token in match[:2])}
    heads = range(len(verdict.premise.derivation.entries) + 1) if all_arcs else mentioned
    bold = dict.fromkeys(mentioned, Ink.TEXT)
    premise, centres = _sentence(verdict.premise, 0, matched, bold, heads, chosen, measure)
    lacking = dict.fromkeys(verdict.lacking, Ink.PROBLEM)
    heads = range(len(verdict.hypothesis.derivation.entries) + 1 if all_arcs else 0)
    hypothesis, _ = _sentence(verdict.hypothesis, 1, required, lacking, heads, chosen, measure)
    middle = sorted(centres[token - 1] for token in mentioned or [1])[len(mentioned) // 2]
    spare = premise.bounds.width - hypothesis.bounds.width
    middle = middle if premise.bounds.width > _IN_SIGHT else 0
    indent = min(spare, middle - hypothesis.bounds.width / 2)
    bounds = hypothesis.bounds._replace(left=hypothesis.bounds.left - max(indent, 0))
    both = stacked([premise, replace(hypothesis, bounds=bounds)], measure)
    return replace(both, start=(middle, premise.bounds.height))


def _sentence(
    analysis: Analysis,
    side: int,
    marked: Mapping[Triple, Ink],
    words_marked: Mapping[int, Ink],
    heads: Collection[int],
    chosen: Target | None,
    measure: Measure,
) -> tuple[Scene, list[float]]:
    """Draw the added arcs that are marked, leave one of `heads`, or touch the chosen word."""
    sketch, derivation = Sketch(measure), analysis.derivation
    words, tags = derivation.words, [entry.pos for entry in derivation.entries]
    token = _token(chosen, side)
    own = map(Triple, range(1, len(words) + 1), derivation.heads, derivation.labels)
    wanted = [arc for arc in analysis.added if arc.head in heads or token in arc[:2]]
    added = dict.fromkeys([*(arc for arc in marked if arc.rule), *wanted[:_MOST_ADDED]])
    above = Arcs(sketch, [_arc(arc, marked.get(arc)) for arc in own], len(words))
    below = Arcs(sketch, [_arc(arc, marked.get(arc)) for arc in added], len(words))
    widths = [word_width(sketch, word, tag) + 4 for word, tag in zip(words, tags, strict=True)]
    centres = space_columns(widths, 4, above, below)
    above.draw(centres, ARC_BASE)
    below.draw(centres, LINE_BOTTOM + 2, below=True)
    for at, (x, word, tag) in enumerate(zip(centres, words, tags, strict=True), 1):
        font, ink = (_MARKED_WORD, words_marked[at]) if at in words_marked else (WORD, Ink.TEXT)
        draw_word(sketch, x, word, tag, Target("part", (side, at)), font, ink)
    top = sketch.scene(margin=0).bounds.top - TITLE.height - 4
    end = write(sketch, 0, top, ("Premise", "Hypothesis")[side], TITLE, Ink.TEXT)
    write(sketch, end + 8, top + TITLE.ascent - SMALL.ascent, analysis.source, SMALL, Ink.MUTED)
    return sketch.scene(), centres


def _arc(triple: Triple, mark: Ink | None) -> Arc:
    dependent, head, label, rule = triple
    text = f"{_MARKS[mark] if mark else ''}{label} {rule}".strip()
    ink, stroke = (Ink.RELATION, DASHED) if rule else (Ink.LINE, THIN)
    start = head - 1 if head and head != dependent else None
    if mark:
        return Arc(start, dependent - 1, text, None, mark, mark, stroke._replace(width=BOLD.width))
    return Arc(start, dependent - 1, text, None, ink, ink if rule else Ink.MUTED, stroke)


def _token(chosen: Target | None, side: int) -> int | None:
    key = chosen.key if chosen else None
    return key[1] if isinstance(key, tuple) and key[0] == side else None


def reasons_scene(pair: Pair, verdict: Verdict, chosen: Target | None, measure: Measure) -> Scene:
    sketch = Sketch(measure)
    end = write(sketch, 0, 0, str(verdict), _ANSWER, Ink.CHANGED if verdict else Ink.PROBLEM)
    if pair.gold is not None:
        agrees = pair.gold == verdict.entailed
        note = "as the file says" if agrees else f"but the file says {pair.answer}"
        write(sketch, end + 10, _ANSWER.ascent - SMALL.ascent, note, SMALL, Ink.MUTED)
    top = _ANSWER.height + 8
    for reason in verdict.reasons:
        top = _paragraph(sketch, top, reason, CATEGORY, Ink.TEXT)
    for text in (
        f"Premise ({verdict.premise.source}): {pair.premise}",
        f"Hypothesis ({verdict.hypothesis.source}): {pair.hypothesis}",
    ):
        top = _paragraph(sketch, top + 2, text, SMALL, Ink.MUTED) - 6
    top += 6
    for side, (derivation, _, _) in enumerate((verdict.premise, verdict.hypothesis)):
        if token := _token(chosen, side):
            tree = supertag_scene(derivation.entry(token).supertag, measure)
            caption = f"Supertag of “{derivation.words[token - 1]}”"
            return stacked([sketch.scene(), (caption, tree)], measure)
    _paragraph(sketch, top + 6, _KEY, SMALL, Ink.MUTED)
    return sketch.scene()


def problem_scene(problem: str, text: str, measure: Measure) -> Scene:
    sketch = Sketch(measure)
    _paragraph(
        sketch, _paragraph(sketch, 0, problem, CATEGORY, Ink.PROBLEM), text, SMALL, Ink.MUTED
    )
    return sketch.scene()


def _paragraph(sketch: Sketch, top: float, text: str, font: Font, ink: Ink) -> float:
    """Write wrapped text, and return where the next paragraph starts."""
    for line in textwrap.wrap(
        text, _COLUMNS * SMALL.size // font.size, max_lines=8, placeholder=" …"
    ):
        write(sketch, 0, top, line, font, ink)
        top += font.height + 2
    return top + 8
