"""The syntax layer after a token edit, split or join, with its pins and hand-made supertags.

The tree is edited, and only the words that this affects are cut into supertags again.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tagstudio.model.derivation import ROOT, Attachment, Derivation
from tagstudio.model.splice import Splice, is_punctuation
from tagstudio.model.syntax import Bracket, Pin, Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations.tokens import trees
from tagstudio.tag import HeadRules, derive, extract
from tagstudio.tag.edits import settle
from tagstudio.tag.pins import honoured_brackets, honoured_part, unplaced
from tagstudio.tag.rederiving import refit, unusual_words


@dataclass(frozen=True, slots=True)
class _Source:
    """An old analysis, and what becomes of its tokens."""

    syntax: Syntax
    moved: Callable[[int], range]
    heirs: Mapping[int, int]  # the new token that takes over an old one's analysis
    new: range = range(0)  # the tokens that were typed


def spliced(syntax: Syntax, splice: Splice, rules: HeadRules) -> Syntax:
    derivation = derive(syntax, rules)
    tokens = range(1, len(derivation.entries) + 1)

    def rank(token: int) -> tuple[bool, int]:
        return is_punctuation(derivation.words[token - 1]), len(list(derivation.ancestry(token)))

    top = min(splice.old, key=rank, default=max(splice.last, 1))
    heirs = {token: splice.moved(token).start for token in tokens if token not in splice.old}
    if splice.old and splice.forms:
        heirs[top] = splice.first + splice.main
    source = _Source(syntax, splice.moved, heirs, splice.new)
    return _remade([source], lambda tree: trees.spliced(tree, splice, top), rules)


def halves(syntax: Syntax, token: int, second_id: str | None, rules: HeadRules) -> list[Syntax]:
    count = len(derive(syntax, rules).entries)
    first = _shifted(syntax, range(1, token), 0)
    second = _shifted(syntax, range(token, count + 1), 1 - token)
    return [
        _remade([first], lambda tree: trees.halves(tree, token, second_id)[0], rules),
        _remade([second], lambda tree: trees.halves(tree, token, second_id)[1], rules),
    ]


def joined(first: Syntax, second: Syntax, rules: HeadRules) -> Syntax:
    one, other = (len(derive(each, rules).entries) for each in (first, second))
    sources = _shifted(first, range(1, one + 1), 0), _shifted(second, range(1, other + 1), one)
    return _remade(sources, trees.joined, rules)


def _shifted(syntax: Syntax, tokens: range, by: int) -> _Source:
    def moved(token: int) -> range:
        return range(token + by, token + by + (token in tokens))

    return _Source(syntax, moved, {token: token + by for token in tokens})


def _remade(sources: Sequence[_Source], edit: Callable[..., Tree], rules: HeadRules) -> Syntax:
    olds = [source.syntax for source in sources]
    tree = edit(*(each.tree or trees.flat(derive(each).words) for each in olds))
    if all(each == Syntax(each.tree) for each in olds):
        return Syntax(tree)
    usual = extract(tree, rules)
    carried = _carried(sources, usual, rules)
    if any(each.tree is None for each in olds):
        new = Syntax(None, carried, unfinished=True)
    elif any(each.unfinished for each in olds):
        new = settle(Syntax(tree), carried)
    else:
        kept = {token for source in sources for token in _hand_made(source, usual, rules)}
        new = Syntax(tree, refit(carried, kept, tree, rules) or usual)
    brackets = (bracket for source in sources for bracket in _brackets(source, tree))
    return replace(
        new,
        pins=tuple(pin for source in sources for pin in _pins(source, derive(new), rules)),
        brackets=tuple(dict.fromkeys(brackets)),
        passed=tuple(
            token for source in sources for token in _still_passed(source, derive(new), rules)
        ),
        baseline=_baseline(sources, edit, rules),
    )


def _carried(sources: Sequence[_Source], usual: Derivation, rules: HeadRules) -> Derivation:
    """Put the old entries in their new places. A word whose head is gone moves up."""
    entries = list(usual.entries)
    for source in sources:
        old, heirs = derive(source.syntax, rules), source.heirs
        for token, new in heirs.items():
            entry = old.entry(token)
            link = entry.attachment
            above = (heirs[t] for t in old.ancestry(link.head) if t in heirs and t != token)
            head = next(above, 0)
            if link.head and link.head not in heirs:
                link = Attachment(head, link.label if head else ROOT)
            entries[new - 1] = replace(
                entry, word=usual.entry(new).word, attachment=replace(link, head=head)
            )
    return replace(usual, entries=tuple(entries))


def _hand_made(source: _Source, usual: Derivation, rules: HeadRules) -> Iterator[int]:
    """Yield the words that the rules would not have cut so, and that the edit leaves alone."""
    derivation, tree = source.syntax.derivation, source.syntax.tree
    if derivation and tree:
        before = extract(tree, rules)
        for token in unusual_words(derivation, before) & source.heirs.keys():
            if before.entry(token).supertag == usual.entry(source.heirs[token]).supertag:
                yield source.heirs[token]


def _pins(source: _Source, new: Derivation, rules: HeadRules) -> Iterator[Pin]:
    """Renumber pins. What the edit has overruled goes; what was waiting already stays."""
    old, heirs = derive(source.syntax, rules), {0: 0, **source.heirs}
    for pin in source.syntax.pins:
        if pin.token in heirs:
            moved = replace(pin, token=heirs[pin.token])
            if pin.head in heirs:
                moved = replace(moved, head=heirs[pin.head])
            elif pin.head:
                moved = replace(unplaced(moved), head=None, label=None)
            if honoured_part(pin, old) == pin:
                moved = honoured_part(moved, new)
            if moved != Pin(moved.token):
                yield moved


def _brackets(source: _Source, tree: Tree) -> Iterator[Bracket]:
    old = source.syntax
    honoured = honoured_brackets(old.brackets, old.tree) if old.tree else ()
    for bracket in old.brackets:
        if not (tokens := [new for token in bracket.tokens for new in source.moved(token)]):
            continue
        moved = replace(bracket, first=tokens[0], last=tokens[-1])
        if bracket not in honoured:
            yield moved
            continue
        # A word added at the edge may have fallen inside the phrase, and a full stop outside.
        tried = [moved]
        if bracket.present and source.new:
            tried += [replace(moved, first=source.new[0]), replace(moved, last=source.new[-1])]
            tried += [replace(moved, last=moved.last - 1)] * (moved.last in source.new)
        yield from honoured_brackets(tried, tree)[:1]


def _still_passed(source: _Source, new: Derivation, rules: HeadRules) -> Iterator[int]:
    old, heirs = derive(source.syntax, rules), {0: 0, **source.heirs}
    for token in source.syntax.passed:
        if token in heirs:
            was, now = old.entry(token), new.entry(heirs[token])
            if (was.supertag, heirs.get(was.attachment.head)) == (
                now.supertag,
                now.attachment.head,
            ):
                yield heirs[token]


def _baseline(
    sources: Sequence[_Source], edit: Callable[..., Tree], rules: HeadRules
) -> Derivation | None:
    if not any(source.syntax.baseline for source in sources):
        return None
    earlier = (settle(Syntax(None), s.syntax.baseline or derive(s.syntax, rules)) for s in sources)
    sources = [replace(s, syntax=syntax) for s, syntax in zip(sources, earlier, strict=True)]
    return _remade(sources, edit, rules).derivation
