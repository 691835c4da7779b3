"""What a system got wrong in one sentence's semantic roles."""

from collections.abc import Iterator

from tagstudio.analysis.mistakes import NOTHING, TYPES, Diagnosis, Mistake
from tagstudio.analysis.role_scores import Items, alike, on_heads
from tagstudio.model.roles import Roles


def diagnose_roles(gold: Roles, system: Roles | None) -> Diagnosis:
    if system is None:
        total = on_heads(gold).total()
        return Diagnosis(0, total, 0, total, (Mistake(TYPES, "No analysis"),))
    expected, found = map(on_heads, alike(gold, system))
    ours, theirs = ({p.token: side.sense(p) for p in side.predicates} for side in (gold, system))
    mistakes = [Mistake(TYPES, "Missing predicate")] * len(ours.keys() - theirs.keys())
    mistakes += [Mistake(TYPES, "Extra predicate")] * len(theirs.keys() - ours.keys())
    for token in ours.keys() & theirs.keys():
        if ours[token] != theirs[token]:
            mistakes += Mistake(TYPES, "Wrong sense"), Mistake("Senses", ours[token], theirs[token])
        mistakes += _of_arguments(token, expected - found, found - expected)
    right, totals = (expected & found).total(), (expected.total(), found.total())
    return Diagnosis(right, *totals, sum(totals) - 2 * right, tuple(mistakes))


def _of_arguments(token: int, missing: Items, extra: Items) -> Iterator[Mistake]:
    spare = [(place, label) for its, place, label in extra if its == token]
    for place, label in ((place, label) for its, place, label in missing if its == token):
        relabelled = [each for each in spare if each[0] == place]
        moved = [each for each in spare if each[1] == label]
        if relabelled:
            yield from (Mistake(TYPES, "Wrong role"), Mistake("Roles", label, relabelled[0][1]))
        elif moved:
            yield Mistake(TYPES, "Argument on the wrong words")
        else:
            yield from (Mistake(TYPES, "Missing argument"), Mistake("Roles", label, NOTHING))
        for each in (relabelled or moved)[:1]:
            spare.remove(each)
    for _, label in spare:
        yield from (Mistake(TYPES, "Extra argument"), Mistake("Roles", NOTHING, label))
