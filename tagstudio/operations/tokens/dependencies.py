"""Dependencies after a token edit, and after a sentence is split or joined. A tree stays a tree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tagstudio.model.dependencies import (
    BLANK,
    UNSPECIFIED,
    Arc,
    Dependencies,
    Row,
    ancestry,
    column_of,
    items_of,
    position_of,
    with_arcs,
)
from tagstudio.model.errors import EditRefused
from tagstudio.model.renumbering import UNUSED, renumbered, shifted
from tagstudio.model.splice import Splice, is_punctuation

_LEAVES = ("punct", "aux", "cop", "case", "mark", "cc", "det", "fixed", "goeswith")  # no dependents
_UNIQUE = ("root", "nsubj", "csubj", "obj")  # a head has at most one
_RIGHTWARDS = ("conj", "flat", "fixed", "appos")  # their head always comes first


def spliced(dependencies: Dependencies, splice: Splice) -> Dependencies:
    if not splice.forms:
        dependencies = _handed_down(dependencies, splice.first)
    old = dependencies.words[splice.first - 1 : splice.last]
    top = _main(dependencies, old) if old else None
    pieces = _pieces(dependencies, splice, top)
    rows = [row for row in dependencies.nodes if row not in old]
    place = sum(position_of(row.id) < [splice.first] for row in rows)
    rows[place:place] = pieces
    for multiword in (row for row in dependencies.rows if row.is_multiword):
        rows = _regrouped(rows, multiword, dependencies, splice)
    stand_in = (top.id if pieces else top.head) if top else BLANK
    return renumbered(rows, dependencies, {row.id: stand_in for row in old})


def halves(dependencies: Dependencies, token: int) -> list[Dependencies]:
    """Split before a token. In each half, the words that lose their head gather under one."""
    if (multiword := dependencies.multiword_over(token)) and token > multiword.tokens.start:
        raise EditRefused(f"A sentence cannot end inside the token “{multiword.form}”.")
    rows = dependencies.rows
    cut = rows.index(multiword or dependencies.row(str(token)))
    return [_apart(dependencies, half) for half in (rows[:cut], rows[cut:])]


def joined(first: Dependencies, second: Dependencies) -> Dependencies:
    """The second root becomes a parataxis of the first."""
    second = shifted(second, UNUSED)
    both = Dependencies(
        first.rows + second.rows, first.pins + second.pins, first.is_guess and second.is_guess
    )
    both = renumbered(both.rows, both)
    roots = [word for word, head in enumerate(both.heads, 1) if head == 0]
    pins = tuple(pin for pin in both.pins if pin.token not in roots[1:])
    labels = {
        word: "punct" if both.words[word - 1].upos == "PUNCT" else "parataxis" for word in roots[1:]
    }
    arcs = {word: (str(roots[0]), label) for word, label in labels.items()}
    return with_arcs(replace(both, pins=pins), arcs)


def _apart(dependencies: Dependencies, rows: Sequence[Row]) -> Dependencies:
    ids = {row.id for row in rows}
    orphans = [row for row in rows if row.is_word and row.head != BLANK and row.head not in ids]
    if orphans:
        root = _highest(dependencies, orphans)
        arcs = {int(row.id): _arc_to(root, row) for row in orphans}
        arcs[int(root.id)] = "0", root.deprel if root.head == "0" else "root"
        pins = tuple(
            pin
            for pin in dependencies.pins
            if pin.token not in arcs or (pin.token == int(root.id) and root.head == "0")
        )
        dependencies = with_arcs(replace(dependencies, pins=pins), arcs)
    return renumbered([row for row in dependencies.rows if row.id in ids], dependencies)


def _highest(dependencies: Dependencies, words: Iterable[Row]) -> Row:
    heads = dependencies.heads

    def rank(row: Row) -> tuple[bool, int, bool]:
        is_mere_mark = row.deprel == "punct" and int(row.id) not in heads
        return is_mere_mark, len(list(ancestry(heads, int(row.id)))), row.head != "0"

    return min(words, key=rank)


def _main(dependencies: Dependencies, words: Sequence[Row]) -> Row:
    """Of merged words, prefer one that may keep the others' dependents, and is below none."""
    heads, numbers = dependencies.heads, {int(row.id) for row in words}
    tops = [row for row in words if len(numbers.intersection(ancestry(heads, int(row.id)))) == 1]
    return _highest(dependencies, [row for row in tops if not _is_leaf(row)] or words)


def _is_leaf(row: Row) -> bool:
    return row.deprel.partition(":")[0] in _LEAVES


def _reaches(dependencies: Dependencies, head: Row, word: Row) -> bool:
    """Whether a head dominates every word between itself and another."""
    heads, (first, last) = dependencies.heads, sorted((int(head.id), int(word.id)))
    return all(int(head.id) in ancestry(heads, other) for other in range(first + 1, last))


def _handed_down(dependencies: Dependencies, word: int) -> Dependencies:
    """Before a word is deleted, let one of its dependents take its place and the others."""
    row = dependencies.words[word - 1]
    below = [other for other in dependencies.words if other.head == row.id]
    heirs = [other for other in below if other.deprel != "punct"]
    if not (heirs := heirs or (below if row.head == "0" else [])):
        return dependencies
    arcs = {int(other.id): _arc_to(heirs[0], other) for other in below}
    arcs |= {int(heirs[0].id): (row.head, row.deprel), word: (heirs[0].id, UNSPECIFIED)}
    pins = tuple(pin for pin in dependencies.pins if pin.token not in arcs)
    return with_arcs(replace(dependencies, pins=pins), arcs)


def _arc_to(head: Row, word: Row) -> Arc:
    """Move a word to another head, with its relation unless that cannot hold there."""
    relation = word.deprel.partition(":")[0]
    is_backwards = relation in _RIGHTWARDS and int(head.id) > int(word.id)
    is_parted = relation == "goeswith" or (relation == "fixed" and head.deprel != word.deprel)
    is_lost = is_backwards or is_parted or relation in _UNIQUE
    return head.id, UNSPECIFIED if is_lost else word.deprel


def _pieces(dependencies: Dependencies, splice: Splice, top: Row | None) -> list[Row]:
    """Return the new rows. The main one keeps the old analysis, and the others depend on it."""
    words = dependencies.words
    old = words[splice.first - 1 : splice.last]
    host = top or words[max(splice.first - 2, 0)]
    above = [words[word - 1] for word in ancestry(dependencies.heads, int(host.id))]
    hosts = (row for row in above if not _is_leaf(row) and _reaches(dependencies, row, host))
    head = next(hosts, host).id
    root = next((row.id for row in words if row.head == "0" and row not in old), head)
    pieces = []
    for index, form in enumerate(splice.forms):
        row, is_mark = Row(str(UNUSED + index), form), is_punctuation(form)
        ends_sentence = is_mark and splice.last == len(words) and index == len(splice.forms) - 1
        if host.lemma != BLANK:
            row = replace(row, lemma=form)
        if host.upos != BLANK:
            row = replace(row, upos="PUNCT" if is_mark else "X")
        if host.head != BLANK:
            label = "punct" if is_mark else UNSPECIFIED
            row = replace(row, head=root if ends_sentence else head, deprel=label)
        pieces.append(_heir(top, old, form) if top and index == splice.main else row)
    if old and pieces:
        pieces = [piece.spaced_like(None) for piece in pieces[:-1]] + [
            pieces[-1].spaced_like(old[-1])
        ]
    return pieces


def _heir(top: Row, old: Sequence[Row], form: str) -> Row:
    lemma = {top.form.lower(): form.lower(), top.form: form}.get(top.lemma, top.lemma)
    if len(old) > 1 and form == "".join(row.form for row in old):
        lemma = "".join(row.lemma for row in old)
    items = items_of(top.misc)
    for row in old:
        keys = {item.partition("=")[0] for item in items}
        items += [item for item in items_of(row.misc) if item.partition("=")[0] not in keys]
    # Coreference brackets open at one word and close at another, so none may be lost.
    entities = (item for row in old for item in items_of(row.misc) if item.startswith("Entity="))
    entity = "Entity=" + "".join(item.removeprefix("Entity=") for item in entities)
    misc = column_of(entity if item.startswith("Entity=") else item for item in items)
    return replace(top, form=form, lemma=BLANK if top.lemma == BLANK else lemma, misc=misc)


def _regrouped(rows: list[Row], multiword: Row, old: Dependencies, splice: Splice) -> list[Row]:
    """Add a multiword token to the new rows, over the words that its own have become."""
    covered, words = multiword.tokens, [row for row in rows if row.is_word]
    tokens = {new for token in covered for new in splice.moved(token)}
    if set(covered) & set(splice.old) and set(splice.old) - set(covered):
        if set(covered) - set(splice.old):
            raise EditRefused(f"That would cut the token “{multiword.form}”. Dissolve it first.")
        if covered[-1] != splice.last:
            return rows
    members = words[min(tokens) - 1 : max(tokens)]
    if len(members) == 1:
        return [row.spaced_like(multiword) if row is members[0] else row for row in rows]
    is_plain = multiword.form == "".join(
        row.form for row in old.words[covered.start - 1 : covered[-1]]
    )
    form = "".join(row.form for row in members) if is_plain else multiword.form
    return [*rows, replace(multiword, id=f"{members[0].id}-{members[-1].id}", form=form)]
