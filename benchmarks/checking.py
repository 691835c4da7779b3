"""How many planted errors the checks find: `python benchmarks/checking.py masc/dev.mrg [SEED]`.

One error goes into each of 100 sentences, the six kinds in turn, each at a place drawn from all
those that the kind fits. It is found if one of the first 200 suspects touches its words.
The ranking was fitted on seeds 1 to 12.
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from tagstudio.model import tree_edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.tree import Tree, split_label
from tagstudio.operations.checking import find_suspects
from tagstudio.operations.corpus import open_corpus
from tagstudio.operations.sources import read_sentences

PLANTED, SUSPECTS = 100, 200


def confusions(pairs):
    found = {}
    for one, other in (pair.split("/") for pair in pairs.split()):
        found.setdefault(one, []).append(other)
        found.setdefault(other, []).append(one)
    return found


TAGS = confusions("NN/JJ NN/NNP NNS/NNPS VBD/VBN VBN/JJ VBG/NN VB/VBP IN/RB IN/RP RB/JJ WDT/IN")
LABELS = confusions("ADJP/ADVP PP/SBAR PP/ADVP NP/NML PRT/ADVP S/FRAG S/SQ ADJP/NP")
FUNCTIONS = confusions("LOC/TMP LOC/DIR TMP/MNR CLR/DIR ADV/PRP PRD/ SBJ/ TMP/ LOC/ CLR/")


def wrong_tag(tree, address, node, chance):
    if node.word and node.label in TAGS:
        yield tree_edits.relabel(tree, address, chance.choice(TAGS[node.label])).tree


def wrong_label(tree, address, node, chance):
    category = split_label(node.label).category
    if node.children and category in LABELS:
        label = chance.choice(LABELS[category]) + node.label.removeprefix(category)
        yield tree_edits.relabel(tree, address, label).tree


def wrong_function(tree, address, node, chance):
    for old in split_label(node.label).functions[:1] if node.children else ():
        if old in FUNCTIONS:
            new = chance.choice(FUNCTIONS[old])
            label = node.label.replace(f"-{old}", f"-{new}" if new else "")
            yield tree_edits.relabel(tree, address, label).tree


def wrong_attachment(tree, address, node, chance):
    """A modifier goes down into the phrase before it, or up to the verb phrase or clause."""
    if split_label(node.label).category not in ("PP", "ADVP", "SBAR") or address[-1:] < (2,):
        return
    above = [address[:depth] for depth in range(len(address) - 2, 0, -1)]
    hosts = [at for at in above if re.match(r"(VP|S)\b", tree.at(at).label)][:1]
    before = (*address[:-1], address[-1] - 1)
    while tree.at(before).children and not re.match(r"(NP|VP)\b", tree.at(before).label):
        before = (*before, len(tree.at(before).children))
    hosts += [before] * bool(tree.at(before).children)
    if hosts:
        yield tree_edits.move(tree, tree_edits.Stretch(address, address), chance.choice(hosts)).tree


def missing_bracket(tree, address, node, chance):
    if node.children and node.label in ("NP", "NML", "ADJP", "ADVP", "QP", "PP", "VP"):
        yield tree_edits.ungroup(tree, address).tree


def lost_index(tree, address, node, chance):
    text = node.word if node.is_empty_element else node.label
    if re.search(r".-\d+$", text):
        yield tree_edits.relabel(tree, address, re.sub(r"-\d+$", "", text)).tree


KINDS = (wrong_tag, wrong_label, wrong_function, wrong_attachment, missing_bracket, lost_index)


def plant(trees: list[Tree], seed: int) -> dict[int, tuple[str, set[int]]]:
    """Change the trees. Return each error's kind and words, by its sentence's number."""
    chance, planted, kinds = random.Random(seed), {}, cycle(KINDS)
    places = [(n, at, span) for n, tree in enumerate(trees) for at, span in tree.spans().items()]
    kind = next(kinds)
    while len(planted) < PLANTED:
        index, address, span = chance.choice(places)
        tree = trees[index]
        if index + 1 in planted or not (span or kind is lost_index):
            continue
        with suppress(EditRefused):
            for trees[index] in kind(tree, address, tree.at(address), chance):
                # The other bearer of a lost index may stand anywhere in the sentence.
                tokens = range(len(tree.words) + 1) if kind is lost_index else span
                planted[index + 1], kind = (kind.__name__, set(tokens)), next(kinds)
    return planted


def is_found(suspect, kind, tokens):
    if kind == "lost_index":
        return "traces" in suspect.checks
    return not tokens.isdisjoint(suspect.match.tokens)


def main(path: Path, seed: int) -> None:
    trees = [sentence.syntax.tree for sentence in read_sentences(path)]
    planted = plant(trees, seed)
    with tempfile.TemporaryDirectory() as folder:
        spoilt = Path(folder, "planted.mrg")
        spoilt.write_text("".join(f"{tree}\n" for tree in trees), "utf-8")
        start = time.process_time()
        with open_corpus(spoilt) as corpus:
            suspects = find_suspects(corpus)
    print(f"{len(suspects):,} suspects in {time.process_time() - start:.0f} s")
    found = {
        suspect.match.number
        for suspect in suspects[:SUSPECTS]
        if suspect.match.number in planted and is_found(suspect, *planted[suspect.match.number])
    }
    counts = Counter(planted[number][0] for number in found)
    for kind, total in Counter(kind for kind, _ in planted.values()).items():
        print(f"{kind.replace('_', ' '):<20}{counts[kind]:>3} of {total}")
    print(f"{'among the first 200':<20}{len(found):>3} of {PLANTED}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2027)
