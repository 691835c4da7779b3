"""Comparatives, superlatives, "too", "enough" and "as … as"."""

from tagstudio_builtins.amr.rules.building import Builder, Meaning
from tagstudio_builtins.amr.words import Word

_GRADERS = ("more", "most", "less", "least", "too", "enough")
_UNGRADED = (*_GRADERS, "later", "earlier", "further", "longer")


def compare(builder: Builder, word: Word, meaning: Meaning, waiting: list[Word]) -> None:
    """Add `have-degree-91`, which takes over the dependents that say how much."""
    if word.upos not in ("ADJ", "ADV") or word.lower in _UNGRADED or word in builder.entities:
        return
    graders = (c for c in waiting if c.relation == "advmod" and c.lower in (*_GRADERS, "as", "so"))
    grader = next((c for c in graders if c.place < word.place or c.lower == "enough"), None)
    standards = [child for child in waiting if child.marker in ("than", "as")]
    results = [
        c for c in waiting if c.relation in ("advcl", "ccomp") and c.marker in ("that", "to")
    ]
    if grader and (grader.lower != "so" or any(child.marker == "that" for child in results)):
        waiting.remove(grader)
        degree = builder.meanings[grader].top
    elif word.tag[-1] in "RS" and len(word.tag) == 3:
        degree = builder.add(word, "more" if word.tag[-1] == "R" else "most", "degree")
    else:
        return
    frame = builder.add(word, "have-degree-91", "degree")
    builder.join(frame, ":ARG2", meaning.core, "degree")
    builder.join(frame, ":ARG3", degree, "degree")
    excessive = builder.label(degree) in ("too", "enough", "so")
    for role, found in ((":ARG4", standards), (":ARG6", results if excessive else [])):
        for child in found[:1]:
            waiting.remove(child)
            builder.join(frame, role, builder.meanings[child].top, "degree")
    if meaning.subject is not None:
        builder.join(frame, ":ARG1", meaning.subject, "degree")
        builder.unlink(meaning.core, ":domain")
    else:
        own = meaning.unfilled if builder.is_frame(meaning.core) else []
        meaning.unfilled = [(frame, ":ARG1"), *own]
    meaning.top = frame
