"""What a clause's surroundings say of its mood, its tense and its subject."""

from tagstudio.generation.english.fitness import members, subject_of
from tagstudio.generation.english.units import Kind, Unit

TIMES = {"yesterday": "past", "before": "past", "last": "past", "once": "past", "then": "past"}
TIMES |= {"tomorrow": "future", "next": "future", "soon": "future", "now": "present"}
TIMES |= dict.fromkeys(("ever", "never", "already", "yet", "recent", "so-far"), "perfect")


def mood(unit: Unit) -> str:
    parent = unit.parent
    return unit.mood or (parent.mood if parent and parent.kind is Kind.CONJUNCTION else "")


def is_question(unit: Unit) -> bool:
    while unit.kind is Kind.CONJUNCTION and unit.mood != "interrogative":
        if unit.concept != "multi-sentence" and members(unit)[0].mood == "interrogative":
            return True
        unit = members(unit)[-1]
    return unit.mood == "interrogative" or any(
        part.asks or part.role == ":tag" for part in (unit, *unit.children)
    )


def shares_subject(unit: Unit, subject: Unit) -> bool:
    """Whether the conjunct before has the same subject: "He came and _ left"."""
    parent = unit.parent
    if not parent or parent.kind is not Kind.CONJUNCTION or parent.concept == "multi-sentence":
        return False
    place = parent.children.index(unit)
    other = subject_of(parent.children[place - 1]) if place else None
    return bool(other and other.variables & subject.variables)


def governor(unit: Unit) -> str:
    while unit.parent and unit.parent.kind is Kind.CONJUNCTION:
        unit = unit.parent
    if unit.parent and unit.role.startswith(":ARG") and not unit.gap:
        return unit.parent.concept
    return unit.role


def setting(unit: Unit) -> str:
    """The pronouns nearby, which tell speech from narration."""
    near = [*unit.children, *(unit.parent.children if unit.parent else ())][:20]
    near += [child for each in near for child in each.children[:5]]
    return " ".join(sorted({each.concept for each in near} & {"i", "you", "he", "she"}))
