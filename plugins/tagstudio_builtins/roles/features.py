"""The named features of words, of senses, and of the words that may be a predicate's arguments."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tagstudio.plugin import NodeKind, Supertag
from tagstudio_builtins.amr.senses import class_of
from tagstudio_builtins.amr.words import Word
from tagstudio_builtins.roles.reading import Reading
from tagstudio_builtins.roles.rolesets import Rolesets

Features = list[str]
_HIGHEST = 3  # arcs above a predicate at which its arguments may hang
_MOST_CANDIDATES = 60
_FUNCTION_WORDS = ("punct", "det", "case", "mark", "cc", "cop", "fixed")
_DEEPER = ("nmod", "obl", "acl", "advcl", "advmod", "compound", "flat", "nsubj", "obj")


class Candidate(NamedTuple):
    word: Word
    path: tuple[str, ...]  # from the predicate: ("↑xcomp", "↓nsubj")


def candidates(predicate: Word) -> list[Candidate]:
    """Return the predicate, then the words near it in the tree: 99% of arguments' heads."""
    return list(islice(_near(predicate), _MOST_CANDIDATES))


def _near(predicate: Word) -> Iterator[Candidate]:
    up: tuple[str, ...] = ()
    below = None
    for word in islice(predicate.ancestry(), _HIGHEST + 1):
        yield Candidate(word, up)
        is_own = below is None or (below is predicate and predicate.relation == "cop")
        for child in word.children:
            if child is below or child.relation in _FUNCTION_WORDS[: 1 if below is None else None]:
                continue
            path = (*up, "↓" + child.subtyped)
            yield Candidate(child, path)
            # The parser may have attached an argument too low.
            for deeper in child.all(*_DEEPER) if is_own else ():
                yield Candidate(deeper, (*path, "↓" + deeper.subtyped))
        up, below = (*up, "↑" + word.subtyped), word


def word_features(reading: Reading, rolesets: Rolesets) -> list[Features]:
    found = []
    for word in reading.words:
        aliases = (alias for _, alias in rolesets.evoked_by(word.lemma))
        classes = "".join(sorted({alias[-1] for alias in aliases if " " not in alias}))
        features = [
            f"lemma {word.lemma}",
            f"tag {word.upos} {word.tag}",
            f"relation {word.subtyped}",
            f"marker {word.marker}",
            f"evokes {word.upos} {classes}",
            f"voice {word.upos == 'VERB' and word.is_passive}",
        ]
        if reading.tagged:
            features += _supertag_features(reading.tagged[word.place].supertag)
        found.append(features)
    return found


@lru_cache(maxsize=10_000)
def _supertag_features(supertag: Supertag) -> tuple[str, ...]:
    """A rare supertag is still known by how it attaches and by its frame."""
    frame = sorted(
        f"{node.category}{node.role}{'ε' * node.holds(NodeKind.EMPTY)}"
        for node in supertag.nodes.values()
        if node.role is not None
    )
    return (
        f"supertag {supertag}",
        f"attaches {supertag.kind} {supertag.side} {supertag.root.category}",
        f"frame {' '.join(frame)}",
    )


def pair_features(reading: Reading, near: list[Candidate]) -> list[Features]:
    """Describe each candidate as its predicate, the first of them, sees it."""
    predicate, found = near[0].word, []
    voice = predicate.upos + " passive" * predicate.is_passive
    for word, path in near:
        offset = word.place - predicate.place
        side, last = "<" if offset < 0 else ">", path[-1] if path else ""
        features = [
            f"path {' '.join(path)}",
            f"first {path[:1]} {''.join(step[0] for step in path)}",
            f"last {last} {len(path)} {side} {voice}",
            f"distance {side}{abs(offset).bit_length()}",
            f"slot {predicate.lemma} {word.marker or last}",
        ]
        if reading.tagged:
            own, other = reading.tagged[predicate.place], reading.tagged[word.place]
            arc = _arc(reading, predicate.place, word.place)
            features += [f"arc {arc} {side}", f"fills {own.supertag} {last}"]
            features.append(f"joins {arc} {other.supertag}")
        found.append(features)
    return found


def _arc(reading: Reading, predicate: int, word: int) -> str:
    """Name the way between two words in the derivation, if it is short."""
    own, other = reading.tagged[predicate], reading.tagged[word]
    if other.host == predicate:
        return f"↓{other.label}"
    if own.host == word:
        return f"↑{own.label}"
    if own.host == other.host:
        return f"↑{own.label} ↓{other.label}"
    between = reading.tagged[other.host]
    return f"↓{between.label} ↓{other.label}" if between.host == predicate else ""


def alias_of(word: Word) -> str:
    return f"{word.lemma}/{class_of(word) or 'x'}"


def senses_of(word: Word, rolesets: Rolesets) -> dict[str, str]:
    """Return the rolesets that the word may evoke, each with how well its best alias fits."""
    own, found = alias_of(word), dict[str, str]()
    # An idiom's further words hang from its first, or are prepositions of what does.
    near = {w.lower: w.subtyped for c in word.children for w in (*c.all("case", "mark"), c)}
    for form in dict.fromkeys([word.lemma, word.lower]):
        for name, alias in rolesets.evoked_by(form):
            _, *rest = alias[:-2].split(" ")
            if all(further in near for further in rest):
                fit = f"{near[rest[0]] if rest else ''} {own[-1]}"
                fit += " same" if alias[-1] == own[-1] else " other"
                found[name] = max(fit, found.get(name, ""))
    return found


def sense_features(word: Word, name: str, fit: str, rolesets: Rolesets) -> Features:
    """A sense that training never saw is still known by its number and its roles' functions."""
    stem, _, number = name.rpartition(".")
    roles = rolesets.get(name).roles
    return [
        f"sense {name}",
        f"number {number} {stem == word.lemma}",
        f"fit {fit} {'_' in stem}",
        *(f"role {n} {roles[n][0] if n in roles else 'absent'}" for n in "01234"),
    ]
