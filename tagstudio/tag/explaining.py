"""Why not this? The reason that the decoder passes over a supertag, an arc or a whole analysis."""

from collections.abc import Iterator, Sequence

import numpy as np

from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import read_supertag
from tagstudio.model.syntax import AnyPin, Pin, PinConflict
from tagstudio.model.tree import escape
from tagstudio.tag.automata import label_number
from tagstudio.tag.candidates import UNKNOWN, Beam, Options, Scores
from tagstudio.tag.chart import IMPOSSIBLE
from tagstudio.tag.decoder import Choice, check_pins, decode, search
from tagstudio.tag.edits import fault
from tagstudio.tag.odds import Explanation
from tagstudio.tag.wording import describe_pin, listed

_NAMED = 4  # words in a message; `tokens` and `losses` have them all


def explain(scores: Scores, wish: Sequence[Pin], pins: Sequence[AnyPin] = ()) -> Explanation:
    """Compare the best derivation under the pins with the best that also grants the wish."""
    check_pins([*wish, *pins], len(scores.words))
    wish = [Pin(p.token, p.supertag and read_supertag(p.supertag), p.head, p.label) for p in wish]
    best = search(scores, pins, {})
    if best is None:
        decode(scores, pins)  # which names the pins, if they are at fault
        raise TagStudioError("The parser found no valid derivation for this sentence.")
    refused = [pin for pin in wish if not _grants(best.choices[pin.token - 1], pin)]
    tokens = tuple(dict.fromkeys(pin.token for pin in refused))
    if not refused:
        return Explanation("chosen", "No other analysis scores higher.", margin=0)
    if lacking := [pin for pin in refused if _is_missing(scores, pin)]:
        named = listed([f"{p.supertag} for {_word(scores, p.token)}" for p in lacking[:_NAMED]])
        message = f"The model's grammar lacks {named}. Only a pin can use such a supertag."
        return Explanation("missing", message, tuple(pin.token for pin in lacking))

    clash = fault(_granting(scores, best.choices, wish))
    try:
        rival = decode(scores, [*pins, *wish])
    except PinConflict as conflict:
        in_the_way = [describe_pin(pin, scores.words) for pin in conflict.pins if pin in pins]
        outcome = (
            f"It goes against the pinned {listed(in_the_way)}." if in_the_way else str(conflict)
        )
        concerned = sorted({token for pin in conflict.pins for token in pin.tokens})
        return Explanation("incompatible", f"{clash or ''} {outcome}".lstrip(), tuple(concerned))
    assert rival, "under pins, the decoder returns a derivation or raises"
    lost = _word_scores(scores, best.choices) - _word_scores(scores, rival)
    losses = tuple((int(word) + 1, float(lost[word])) for word in np.argsort(-lost) if lost[word])
    margin, account = float(lost.sum()), _account(scores, losses)
    if pruned := list(_pruned(scores, Options(scores, pins, {}), best.beam, refused)):
        reasons = " ".join(reason for _, reason in pruned[:_NAMED])
        concerned = list(dict.fromkeys(token for token, _ in pruned))
        return Explanation("pruned", f"{reasons} {account}", tuple(concerned), margin, losses)
    if clash and lost[np.array(tokens) - 1].sum() <= 0:
        message = f"The model prefers it, but it does not fit. {clash} With room made for it:"
        message += f" {account[0].lower()}{account[1:]}"
        return Explanation("incompatible", message, (*{*tokens, clash.token},), margin, losses)
    return Explanation("outscored", f"{account} {clash or ''}".rstrip(), tokens, margin, losses)


def _grants(choice: Choice, pin: Pin) -> bool:
    wanted = pin.supertag, pin.head, pin.label
    return all(one in (None, other) for one, other in zip(wanted, choice[:3], strict=True))


def _is_missing(scores: Scores, pin: Pin) -> bool:
    return bool(pin.supertag and scores.grammar.number(pin.supertag) >= scores.supertags.shape[1])


def _granting(scores: Scores, choices: Sequence[Choice], wish: Sequence[Pin]) -> Derivation:
    """Return the derivation with the wish granted and nothing repaired."""
    chosen = [(choice.supertag, choice.head) for choice in choices]
    for pin in wish:
        supertag, head = chosen[pin.token - 1]
        supertag = read_supertag(pin.supertag or supertag)
        chosen[pin.token - 1] = supertag, head if pin.head is None else pin.head
    pairs = zip(scores.words, chosen, strict=True)
    return Derivation(tuple(Entry(escape(w), "X", tag, Attachment(h, "")) for w, (tag, h) in pairs))


def _word_scores(scores: Scores, choices: Sequence[Choice]) -> np.ndarray:
    found = np.zeros(len(choices))
    for word, choice in enumerate(choices):
        row, tag = scores.supertags[word], scores.grammar.number(choice.supertag)
        is_known = tag < len(row) and row[tag] > IMPOSSIBLE
        found[word] = row[tag] if is_known else row.max() - UNKNOWN
        found[word] += scores.arcs[word, choice.head, label_number(choice.label)]
    return found


def _pruned(
    scores: Scores, options: Options, beam: Beam, wish: Sequence[Pin]
) -> Iterator[tuple[int, str]]:
    selection = options.select(beam)
    words, arcs = selection.candidates.words, selection.candidates.arcs
    for pin in wish:
        word, name = pin.token - 1, _word(scores, pin.token)
        tag = scores.grammar.number(pin.supertag) if pin.supertag else None
        if tag is not None and tag not in selection.tags[words == word]:
            row = scores.supertags[word]
            rank = np.count_nonzero(row > row[tag]) + 1
            how = f"it is number {rank:,}, and {row.max() - row[tag]:.1f} below the best"
            yield pin.token, f"{pin.supertag} was pruned for {name}: {how}."
        if pin.head is not None and arcs[word, pin.head].max() == IMPOSSIBLE:
            cost = scores.arcs[word].max() - scores.arcs[word, pin.head].max()
            arc = f"The arc from {name} to {_word(scores, pin.head)}"
            yield pin.token, f"{arc} was pruned: it is {cost:.1f} below the best."


def _account(scores: Scores, losses: Sequence[tuple[int, float]]) -> str:
    margin = sum(loss for _, loss in losses)
    greatest = sorted(losses, key=lambda item: -abs(item[1]))[:_NAMED]
    shares = listed(
        [f"{-loss:+.1f} on {_word(scores, token)}" for token, loss in greatest] or ["a tie"]
    )
    if margin < 0:
        return f"Its best derivation would have won by {-margin:.1f} ({shares})."
    return f"Its best derivation loses by {margin:.1f} in log-probability ({shares})."


def _word(scores: Scores, token: int) -> str:
    return f"“{scores.words[token - 1]}”" if token else "the root"
