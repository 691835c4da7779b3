"""What wh-words do, and whom pronouns refer to."""

from tagstudio_builtins.amr.rules.building import Builder
from tagstudio_builtins.amr.words import Word

_CLAUSES = ("acl", "advcl", "ccomp", "csubj", "root", "parataxis")
_PERSONAL = ("i", "you", "we", "he", "she", "they", "it")


def wh_use(word: Word) -> str | None:
    """Say whether a wh-word is a question, relative, embedded, free or a subordinator."""
    opens = word.head and word.head.subtyped.endswith("relcl") and word.head.children[0] is word
    if not word.tag.startswith("W") and not (opens and word.lower == "that"):
        return None
    if word.first("acl:relcl", "advcl:relcl"):
        return "free"
    clause = next((w for w in word.ancestry() if w.relation in _CLAUSES), word)
    if clause.subtyped.endswith("relcl"):
        return "relative"
    if clause.relation == "advcl" and word.tag == "WRB":
        return "subordinator"
    return "question" if is_main(clause) else "embedded"


def is_main(clause: Word) -> bool:
    """Whether a clause stands alone, is quoted, or is coordinated with one that does."""
    while clause.relation == "conj" and clause.head:
        clause = clause.head
    if clause.relation == "ccomp" and clause.head:
        marks = (*clause.all("punct"), *clause.head.all("punct"))
        quoted = any(mark.tag in ("``", "''") or mark.form in '":?' for mark in marks)
        inverted = any(mark.form != "?" for mark in marks) or clause.place < clause.head.place
        return quoted and inverted and not clause.first("mark")
    return clause.relation in ("root", "parataxis")


def resolve_pronouns(builder: Builder) -> None:
    """A pronoun repeats the last of its kind, or else a subject that could be its antecedent."""
    latest: dict[str, int] = {}
    nodes = sorted(enumerate(builder.nodes), key=lambda item: item[1].place)
    for number, node in nodes:
        if node.label in _PERSONAL and node.why in ("pronoun", "imperative"):
            word = builder.words[node.place]
            antecedent = _speaker(builder, word, node.label)
            if antecedent is None:
                antecedent = latest.get(node.label)
            is_kept = builder.chosen.get(node.place) == node.label  # as a node of its own
            if antecedent is None and node.label not in ("i", "you", "we") and not is_kept:
                antecedent = _subject_above(builder, word, node.label)
            if antecedent is not None:
                builder.merge(number, antecedent)
            latest[node.label] = number


def _speaker(builder: Builder, word: Word, pronoun: str) -> int | None:
    """Within a quotation, "I" is whoever says it, and "you" whoever it is said to."""
    for clause in word.ancestry() if pronoun in ("i", "you") else ():
        if clause.relation == "ccomp" and clause.head and is_main(clause):
            hearers = (c for c in clause.head.all("iobj", "obj", "obl") if c.marker in ("", "to"))
            party = clause.head.first("nsubj") if pronoun == "i" else next(hearers, None)
            return builder.meanings[party].top if party in builder.meanings else None
    return None


def _subject_above(builder: Builder, word: Word, pronoun: str) -> int | None:
    ancestors = list(word.ancestry())
    bound = word.tag == "PRP$" or word.lower.endswith(("self", "selves"))
    for clause in ancestors[1 if bound else 2 :]:
        subject = clause.first("nsubj")
        if subject in builder.meanings and subject not in ancestors and subject.place < word.place:
            plural = subject.tag.endswith("S") or bool(subject.first("conj"))
            fits = subject.upos in ("NOUN", "PROPN") and plural == (pronoun == "they")
            if fits and (pronoun != "it" or bound):
                return builder.meanings[subject].top
    return None
