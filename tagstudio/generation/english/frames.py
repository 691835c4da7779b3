"""Fusing the frames that English has no verb for: modals, degrees and reified roles."""

from tagstudio.generation.english.merging import become, is_bare, literal, rename
from tagstudio.generation.english.units import Kind, Unit
from tagstudio.generation.english.words import is_frame

MODALS = {"possible-01": ":ARG1", "obligate-01": ":ARG2", "recommend-01": ":ARG1"}
MODALS |= {"permit-01": ":ARG1", "infer-01": ":ARG1", "capable-01": ":ARG2"}
MODALS |= {"seem-01": ":ARG1", "likely-01": ":ARG1"}
# A reified role: the argument that has the role, the one that fills it, and its name.
_REIFIED = {
    "cause-01": (":ARG1", ":ARG0", ":cause"),
    "contrast-01": (":ARG2", ":ARG1", ":contrast"),
    "have-concession-91": (":ARG1", ":ARG2", ":concession"),
    "have-condition-91": (":ARG1", ":ARG2", ":condition"),
    "have-purpose-91": (":ARG1", ":ARG2", ":purpose"),
    "have-manner-91": (":ARG1", ":ARG2", ":manner"),
    "have-frequency-91": (":ARG1", ":ARG2", ":frequency"),
    "have-extent-91": (":ARG1", ":ARG2", ":extent"),
    "except-01": (":ARG2", ":ARG1", ":prep-except"),
    "age-01": (":ARG1", ":ARG2", ":age"),
    "have-quant-91": (":ARG1", ":ARG2", ":quant"),
    "have-mod-91": (":ARG1", ":ARG2", ":mod"),
    "have-polarity-91": (":ARG1", ":ARG2", ":mod"),
    "instead-of-91": (":ARG1", ":ARG2", ":prep-instead-of"),
    "include-91": (":ARG1", ":ARG2", ":of"),
    "be-located-at-91": (":ARG1", ":ARG2", ":location"),
    "be-temporally-at-91": (":ARG1", ":ARG2", ":time"),
    "be-from-91": (":ARG1", ":ARG2", ":source"),
    "be-destined-for-91": (":ARG1", ":ARG2", ":destination"),
    "resemble-01": (":ARG1", ":ARG2", ":prep-like"),
}
_OPENERS = {":cause": "so", ":contrast": "but", ":concession": "but"}
_PREDICATES: tuple[str, ...] = (
    ":location",
    ":time",
    ":source",
    ":destination",
    ":prep-like",
    ":of",
    ":mod",
)
_PREDICATES += (":purpose", ":extent", ":age")


def fuse_degree(unit: Unit) -> None:
    if unit.concept in ("have-degree-91", "have-quant-91") and (degree := unit.child(":ARG3")):
        marker = {"equal": "as", "most": "of", "least": "of"}.get(degree.concept, "than")
        degree.concept = "as" if degree.concept == "equal" else degree.concept
        quantity = unit.concept == "have-quant-91"
        roles = {":ARG3": ":quant" if quantity else ":degree", ":ARG4": f":prep-{marker}"}
        rename(unit, roles | {":ARG5": ":prep-of", ":ARG6": ":result"})
    if unit.concept == "have-quant-91" and not unit.gap and (counted := unit.child(":ARG1")):
        rename(unit, {":ARG2": ":quant"})
        become(unit, counted)
    elif unit.concept == "have-degree-91":
        _attribute(unit)
    degree = unit.child(":degree")
    if degree and degree.concept in ("more", "most") and is_bare(degree) and not unit.degree:
        unit.children.remove(degree)
        unit.degree = degree.concept
    scale = unit.child(":ARG2-of")
    if scale and scale.concept == "have-degree-91" and not (scale.negated or scale.modal):
        rename(scale, {":ARG1": ":domain"})
        unit.children.remove(scale)
        unit.children += [c for c in scale.children if c.is_overt or c.role.startswith(":prep")]
        unit.degree = unit.degree or scale.degree


def _attribute(unit: Unit) -> None:
    attribute, holder = unit.child(":ARG2"), unit.child(":ARG1")
    if not attribute or not attribute.is_overt:
        return
    same = [
        child
        for child in attribute.children
        if holder and not child.is_overt and child.variables & holder.variables
    ]
    if become(unit, attribute):
        unit.children = [child for child in unit.children if child not in same]
        if holder:
            holder.role = same[0].role if same else ":domain"


def fuse_modal(unit: Unit) -> None:
    event = unit.child(MODALS[unit.concept]) if unit.concept in MODALS else None
    if event and event.kind in (Kind.CONCEPT, Kind.COPULA) and not (event.modal or unit.gap):
        _absorb_event(unit, event)
    _absorb_modals(unit)


def _absorb_event(unit: Unit, event: Unit) -> None:
    """Become the event. Whoever is able or obliged becomes its subject, if it has no other."""
    modal = f"not {unit.concept}" if unit.negated else unit.concept
    others = [c for c in unit.children if c.role.startswith(":ARG") and c is not event]
    bearer = next((c for c in others if c.role != ":ARG0" and unit.concept != "seem-01"), None)
    echo = next((c for c in event.children if bearer and c.variables & bearer.variables), None)
    if echo.is_overt if echo else event.child(":ARG0", ":domain"):
        bearer = None
    if any(child.is_overt for child in others if child is not bearer):
        return
    if unit.concept == "seem-01" and not event.child(":ARG0", ":ARG1", ":domain"):
        return
    if become(unit, event, *others):
        unit.modal = modal
        if bearer:
            bearer.role = echo.role if echo else ":ARG0"
            unit.children = [bearer, *(child for child in unit.children if child is not echo)]


def _absorb_modals(unit: Unit) -> None:
    """Take in a modal that hangs below its event."""
    for child in list(unit.children):
        if (child.role, child.concept) == (":time", "use-03") and is_bare(child) and not unit.modal:
            unit.children.remove(child)
            unit.modal = child.concept
        alone = child.concept in MODALS and child.children == [child.gap]
        if alone and is_frame(unit.concept) and not (unit.modal or unit.negated or child.modal):
            unit.children.remove(child)
            unit.modal = f"not {child.concept}" if child.negated else child.concept
            unit.negated = child.negated


def fuse_reified(unit: Unit) -> None:
    if unit.concept not in _REIFIED or unit.kind is not Kind.CONCEPT:
        return
    first, second, role = _REIFIED[unit.concept]
    holder, filler, gap = unit.child(first), unit.child(second), unit.gap
    plain = not (unit.negated or unit.modal)
    if plain and unit.children == [holder] == [gap] and role in _OPENERS:
        unit.kind, unit.role, unit.words = Kind.LITERAL, ":opener", (_OPENERS[role],)
        unit.children = []
    elif gap and plain and holder and filler and gap in (holder, filler):
        other = filler if gap is holder else holder
        if (gap is holder or role in _OPENERS) and become(unit, other, gap):
            unit.role = role if gap is holder else f"{role}-of"
    elif role in _PREDICATES and filler:
        unit.kind, unit.concept, filler.role = Kind.COPULA, "be", role
        if role in (":age", ":extent") and filler.is_overt:
            filler.role = ":predicate"
            filler.children += [literal("old", ":after")] * (
                role == ":age" and bool(filler.child(":quant"))
            )
        rename(unit, {first: ":domain"})
    elif plain and not gap and holder:
        if filler:
            filler.role = role
        opener = None if filler else _OPENERS.get(role)
        if role == ":contrast" and filler:
            filler.role, holder.role = ":op1", ":op2"
            unit.kind, unit.concept = Kind.CONJUNCTION, "but"
        elif become(unit, holder) and opener:
            unit.children.append(literal(opener, ":opener"))
    elif plain and not gap and filler and role in (":cause", ":condition", ":contrast"):
        word = {":cause": "because", ":condition": "if", ":contrast": "but"}[role]
        if become(unit, filler):
            unit.children.append(literal(word, ":opener"))
