"""What an elementary tree says about its word, under the names of Chen's (2001) grammar."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Literal

from tagstudio.model.supertag import Address, Node, NodeKind, Side, Supertag
from tagstudio.tag.frontier import frontier

Voice = Literal["act", "pas", "pas_by"]
_FRONTIER = {NodeKind.SLOT: "s", NodeKind.COANCHOR: "c"}
_CLAUSES = ("S", "SQ", "SINV")
_PARTICLES = ("PRT", "PL")  # the Penn Treebank's and XTAG's
_VALENCIES = {1: "intransitive", 2: "transitive", 3: "ditransitive"}


@dataclass(frozen=True, slots=True)
class Properties:
    root: str  # for a modifier, the material beside its foot
    modif: str | None  # the category that it adjoins to
    dir: Side | None  # on which side of that it stands
    lfronts: tuple[str, ...]  # slots and co-anchors in word order: "NP#s#1", "IN#c#X"
    rfronts: tuple[str, ...]
    ladjnodes: tuple[str, ...]  # the categories that take modifiers
    radjnodes: tuple[str, ...]
    substnodes: tuple[str, ...]  # slots without a role
    dsubcat: tuple[str, ...]  # the deep frame: "NP#0", "NP#1"
    dsubcat2: tuple[str, ...]  # the same, with "(P)" after prepositional arguments
    predaux: bool  # its foot is an argument
    wrapping: bool  # it has words on both sides of its foot
    pred: bool  # a predicate that is not a verb
    coanc: bool
    particle: bool
    particle_shift: bool  # the particle follows the object
    comp: bool  # it has a complementizer
    datshift: bool
    esubj: bool  # its subject is empty, and not by extraction
    rel: str | None  # the role that a relative clause extracts, or "+"
    wh: str | None  # the same, in any other clause
    voice: Voice | None

    def pairs(self, apart: bool = False) -> Iterator[str]:
        """Yield those that it has, as `key:value`. A list's members are joined unless `apart`."""
        for field in fields(self):
            if value := getattr(self, field.name):
                members = value if isinstance(value, tuple) else ["+" if value is True else value]
                for text in members if apart else ["_".join(members)]:
                    yield f"{field.name}:{text}"


@lru_cache(maxsize=32_768)
def properties(supertag: Supertag) -> Properties:
    nodes, anchor, top = supertag.nodes, supertag.anchor_address, supertag.top
    spine = [anchor[:depth] for depth in range(len(top), len(anchor))]
    sisters = [(nodes[at], child) for at in spine for child in nodes[at].children]
    beside = [(parent, child) for parent, child in sisters if not child.holds(NodeKind.ANCHOR)]
    subjects = [c for p, c in beside if _is_clause(p) and c.role is not None]
    subject = next((c for c in subjects[::-1] if not c.category.startswith("WH")), None)
    fronted = next((child for parent, child in beside if _is_fronted(child, parent)), None)
    extracted = _extracted(supertag, fronted) if fronted else None
    has_verb_phrase = any(nodes[at].category == "VP" for at in spine)
    is_verb = supertag.anchor.category == "V" and bool(spine)
    modif = supertag.root.category if supertag.adjoins else None
    is_relative = modif in ("NP", "NML") and has_verb_phrase
    arguments = {node.role: at for at, node in nodes.items() if node.role is not None}
    frame = [(at, f"{nodes[at].category}#{role}") for role, at in sorted(arguments.items())]
    words = [at for at, node in nodes.items() if node.kind in (*_FRONTIER, NodeKind.ANCHOR)]
    foot = next((at for at, node in nodes.items() if node.kind is NodeKind.FOOT), None)
    particle = next((at for at, node in nodes.items() if node.category in _PARTICLES), None)
    return Properties(
        root=nodes[top].category,
        modif=modif,
        dir=supertag.side if modif else None,
        lfronts=tuple(_front(nodes[at]) for at in words if at < anchor),
        rfronts=tuple(_front(nodes[at]) for at in words if at > anchor),
        ladjnodes=_sites(supertag, "left"),
        radjnodes=_sites(supertag, "right"),
        substnodes=tuple(
            n.category for n in nodes.values() if n.kind is NodeKind.SLOT and n.role is None
        ),
        dsubcat=tuple(text for _, text in frame),
        dsubcat2=tuple(text + "(P)" * _is_oblique(supertag, at) for at, text in frame),
        predaux=foot is not None and nodes[foot].role is not None,
        wrapping=foot is not None and words[0] < foot < words[-1],
        pred=has_verb_phrase and not is_verb,
        coanc=supertag.root.holds(NodeKind.COANCHOR),
        particle=particle is not None,
        particle_shift=particle is not None and any(anchor < at < particle for at in words),
        comp=any(
            (parent.category, child.kind) == ("SBAR", NodeKind.SLOT) and child is not fronted
            for parent, child in beside
        ),
        datshift=_is_shifted(supertag, arguments),
        esubj=bool(subject and subject.holds(NodeKind.EMPTY) and str(subject.role) != extracted),
        rel=(extracted or "+") if is_relative else None,
        wh=None if is_relative else extracted,
        voice=_voice(supertag, subject, arguments) if is_verb else None,
    )


@lru_cache(maxsize=32_768)
def features(supertag: Supertag) -> tuple[str, ...]:
    """Describe a supertag in a linguist's words, such as `passive` and `relative`."""
    found, kind = properties(supertag), supertag.kind
    roles = {node.role for node in supertag.nodes.values()} - {None}
    has = {
        "initial": kind == "initial",
        "predicative": found.predaux,
        "wrapping": found.wrapping,
        "auxiliary": kind == "auxiliary",
        "modifier": kind == "modifier",
        "co-anchor": found.coanc or kind == "coanchor",
        "coordination": supertag.anchor.category == "CC" or found.root == "CONJP",
        _VALENCIES.get(len(roles | {0}), "ditransitive"): found.voice is not None,
        "active": found.voice == "act",
        "passive": found.voice in ("pas", "pas_by"),
        "by-phrase": found.voice == "pas_by",
        "predicate": found.pred,
        "relative": found.rel is not None,
        "wh": found.wh is not None,
        "complementizer": found.comp,
        "subjectless": found.esubj,
        "dative-shift": found.datshift,
        "particle": found.particle,
        "prepositional": found.dsubcat != found.dsubcat2 and found.voice != "pas_by",
        "trace": supertag.root.holds(NodeKind.EMPTY),
    }
    return tuple(name for name, holds in has.items() if holds)


def _is_clause(node: Node) -> bool:
    """XTAG's gerunds are noun phrases with a subject and a verb phrase."""
    shape = node.category, *(child.category for child in node.children)
    return node.category in _CLAUSES or shape == ("NP", "NP", "VP")


def _is_fronted(node: Node, parent: Node) -> bool:
    """Chen's grammar and XTAG have no WH categories: they front a phrase under a second S."""
    if node.category.startswith("WH"):
        return True
    shape = parent.category, *(child.category for child in parent.children)
    return shape == ("S", node.category, "S") and node.category in ("NP", "PP", "AP", "Ad")


def _extracted(supertag: Supertag, fronted: Node) -> str:
    """Without a WH category, the role may be written on the trace instead."""
    numbered = [node for _, node in fronted.walk()]
    if fronted.category.startswith("WH"):
        numbered = [fronted]
    elif supertag.adjoins:
        nodes = supertag.nodes.values()
        traces = (n for n in nodes if n.category == fronted.category and n.holds(NodeKind.EMPTY))
        numbered += list(traces)[::-1]
    return next((str(node.role) for node in numbered if node.role is not None), "+")


def _front(node: Node) -> str:
    return f"{node.category}#{_FRONTIER[node.kind]}#{'X' if node.role is None else node.role}"


def _sites(supertag: Supertag, side: Side) -> tuple[str, ...]:
    sites = (stop.address for stop in frontier(supertag)[side] if stop.is_site)
    return tuple(dict.fromkeys(supertag.nodes[address].category for address in sites))


def _is_oblique(supertag: Supertag, argument: Address) -> bool:
    """Whether an argument is the object of a co-anchor."""
    parent = supertag.nodes[argument[:-1]]
    return parent.holds(NodeKind.COANCHOR) and not parent.holds(NodeKind.ANCHOR)


def _is_shifted(supertag: Supertag, arguments: dict[int, Address]) -> bool:
    if 1 not in arguments or 2 not in arguments or _is_oblique(supertag, arguments[2]):
        return False
    return supertag.anchor_address < arguments[2] < arguments[1]


def _voice(supertag: Supertag, subject: Node | None, arguments: dict[int, Address]) -> Voice:
    if 0 in arguments and _is_oblique(supertag, arguments[0]):
        return "pas_by"
    if subject:
        return "pas" if subject.role else "act"
    objects = (supertag.nodes[at] for role, at in arguments.items() if role)
    return "pas" if any(n.category == "NP" and n.holds(NodeKind.EMPTY) for n in objects) else "act"
