"""The small edits of units that fusing is made of."""

from tagstudio.generation.english.units import Kind, Unit


def become(unit: Unit, inner: Unit, *dropped: Unit | None) -> bool:
    """Make a unit one of its children, with the others as further dependents of that."""
    if (
        (unit.negated and inner.negated)
        or (unit.modal and inner.modal)
        or inner.kind is Kind.GAP
        or unit.kind is Kind.NAME
    ):
        return False
    others = [child for child in unit.children if child is not inner and child not in dropped]
    unit.children = inner.children + others
    unit.concept, unit.words = inner.concept, inner.words
    unit.source = inner.source if inner.is_overt else None
    unit.kind = Kind.PRONOUN if inner.kind is Kind.MENTION else inner.kind
    unit.variables |= inner.variables
    unit.negated |= inner.negated
    unit.mood, unit.modal = unit.mood or inner.mood, unit.modal or inner.modal
    unit.degree = unit.degree or inner.degree
    return True


def is_bare(unit: Unit) -> bool:
    return not (unit.children or unit.negated or unit.modal or unit.kind is Kind.NAME)


def rename(unit: Unit, roles: dict[str, str]) -> None:
    for child in unit.children:
        child.role = roles.get(child.role, child.role)


def literal(word: str, role: str) -> Unit:
    return Unit(word, Kind.LITERAL, role, words=tuple(word.split()))
