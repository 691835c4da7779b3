"""The features of the four networks, in the order of their columns, and which to conjoin.

Changing a design makes saved models useless: train the bundled one again.
"""

from tagstudio_builtins.amr.network import Design

_OF_WORD = """
    form lemma tag relation head head_tag before after before2 after2 shape ending frame object
    marker repeated eventive mood why ruled ruled_before long
    """
_OF_NODE = "label kind lemma tag relation marker frame gives takes before after"

_MAIN = Design(
    _OF_WORD + "label kind agrees by_form by_lemma by_before by_after known source spelled",
    "".join(f"label {name}, kind {name}, " for name in _OF_WORD.split())
    + """
    agrees why, agrees long, agrees long by_lemma, agrees kind, agrees tag, agrees lemma,
    agrees by_lemma, agrees why kind, by_form by_lemma, by_form kind, by_lemma kind,
    by_before by_after, by_before by_form, by_after by_form, source tag, source agrees,
    source known, source eventive, source by_lemma, kind known spelled, label form before,
    label form after, label lemma relation, label lemma head, label lemma frame,
    label lemma object, label repeated ruled, kind tag relation, kind eventive tag,
    kind shape ruled_before
    """,
    weights=1 << 18,
    embeddings=1 << 13,
    hidden=32,
)
_FURTHER = Design(
    _OF_WORD + "label main kind agrees by_form by_main others",
    "".join(f"label {name}, " for name in _OF_WORD.split())
    + """
    label main, label kind, label agrees, label by_form, label by_main, label others, agrees long,
    agrees by_form, agrees by_main, by_form by_main, label main tag, label main form,
    label tag relation frame, label mood relation, label kind ending, label agrees mood
    """,
    weights=1 << 17,
    embeddings=1 << 12,
    hidden=32,
)
# A role leads from node `a` to node `b`.
_ROLE = Design(
    "".join(f"{end}.{name} " for end in "ab" for name in _OF_NODE.split())
    + """
    ruled why reverse by_word two_steps path shape distance between join slot usual rank long
    """,
    """
    ruled long, ruled why, ruled a.label, ruled b.label, why a.label, why b.label, why b.marker,
    ruled b.takes, a.label b.label, a.label b.label shape, a.label path, b.label path,
    a.kind b.kind path, a.label shape b.marker, b.label shape b.marker, a.kind shape b.marker,
    a.kind shape a.marker, a.label shape, b.label shape, a.label b.kind shape,
    a.kind b.label shape, a.tag b.tag shape, a.label distance, b.label distance,
    a.kind b.kind distance, a.label b.label distance, a.label rank, b.label rank a.kind,
    a.kind b.kind rank between, b.before rank, b.after rank, path a.frame, path a.gives,
    path b.takes, path join, slot path, slot ruled, usual path, usual ruled,
    two_steps a.kind b.kind, two_steps a.label, two_steps b.label, two_steps a.gives,
    two_steps path, by_word a.kind b.kind, reverse a.label, reverse b.label,
    reverse a.kind b.kind, a.gives b.kind b.relation, a.gives b.label between,
    shape between ruled, a.label a.gives b.relation
    """,
    weights=1 << 19,
    embeddings=1 << 13,
    hidden=64,
)
_TOP = Design(
    f"{_OF_NODE} ruled depth place parents children",
    """
    ruled label, ruled kind, ruled relation, ruled parents, parents label, parents kind,
    parents children, parents depth, label depth, label place, kind relation, kind depth,
    label relation
    """,
    weights=1 << 15,
    embeddings=1 << 11,
    hidden=16,
)
DESIGNS = {"main": _MAIN, "further": _FURTHER, "role": _ROLE, "top": _TOP}
