"""Build the lexicon and the language model that every generator shares.

python tools/general_english.py CORPORA resources/tagstudio_resources/english
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

from safetensors.numpy import save

from tagstudio.generation.english.forms import NOUN, VERB, category_of, way_of
from tagstudio.generation.ngrams import Trigrams, fold
from tagstudio.operations.sources import read_sentences

EWT = "ud-english-ewt/en_ewt-ud-train.conllu.gz"
TAGGED = (EWT, "gum/open-train.conllu.gz")
TEXT = ("raw-books/books.txt.gz", "masc/train.mrg.gz", *TAGGED)
ALIASES = {"v": VERB, "n": NOUN, "j": "adjective"}
FORM, LEMMA, TAG, FEATURES, HEAD, RELATION = 1, 2, 4, 5, 6, 7


def read_columns(path):
    """Yield each sentence of a file of columns as its rows, comments and all."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    for record in data.decode().strip().split("\n\n"):
        yield [line.split("\t" if "\t" in line else None) for line in record.split("\n")]


def tokens(rows):
    return [row for row in rows if row[0].isdigit()]


def count_words(corpora):
    """Count each lemma's word classes, and each noun's articles and numbers."""
    categories, articles = defaultdict(Counter), defaultdict(Counter)
    for rows in (tokens(rows) for name in TAGGED for rows in read_columns(corpora / name)):
        determiners = {
            row[HEAD]: fold(row[FORM])
            for row in rows
            if row[RELATION] in ("det", "nmod:poss", "nummod")
        }
        for row in rows:
            lemma, category = row[LEMMA].lower(), category_of(row[TAG])
            if category and lemma.isalpha():
                categories[lemma][category] += 1
                if category == NOUN and row[RELATION] != "compound":
                    article = determiners.get(row[0], "")
                    article = article if article in ("", "a", "the") else "other"
                    articles[lemma][f"{row[TAG]} {article}".strip()] += 1
    return categories, articles


def concept_of(roleset):
    return re.sub("[._]", "-", roleset)


def propositions(corpora):
    """Pair PropBank's sentences, whose words are masked, with those of the treebank."""
    documents = defaultdict(list)
    for rows in read_columns(corpora / EWT):
        if rows[0][:2] == ["#", "newdoc"]:
            name = rows[0][-1].partition("-")[2]
        documents[name].append(tokens(rows))
    skeletons = read_columns(corpora / "propbank-ewt/train.gold_skel.gz")
    for document, sentences in groupby(skeletons, lambda rows: Path(rows[0][0]).stem):
        for skeleton, rows in zip(sentences, documents[document], strict=False):
            if len(skeleton) == len(rows):
                yield skeleton, rows


def arguments(skeleton, column):
    for position, row in enumerate(skeleton):
        if row[column].startswith("("):
            role, start = row[column].strip("(*)"), position
        if row[column].endswith(")"):
            yield role, start, position + 1


def count_frames(corpora):
    """For each frame: its words, and how each numbered role is voiced after each of them."""
    frames = {}
    for line in gzip.decompress(
        (corpora / "propbank-frames/rolesets.jsonl.gz").read_bytes()
    ).splitlines():
        roleset = json.loads(line)
        frames[concept_of(roleset["id"])] = {
            "words": Counter(
                {
                    f"{ALIASES[kind]} {word.replace('_', ' ')}": 0
                    for word, kind in roleset["aliases"]
                    if kind in ALIASES and word
                }
            ),
            "roles": {f":ARG{role['n']}": role["f"] for role in roleset["roles"]},
            "ways": defaultdict(Counter),
        }
    for skeleton, rows in propositions(corpora):
        for column in range(8, len(skeleton[0])):
            spans = list(arguments(skeleton, column))
            head = next((start for role, start, _ in spans if role == "V"), None)
            frame = head is not None and frames.get(concept_of(skeleton[head][7]))
            if frame and (category := category_of(rows[head][TAG])):
                count_proposition(frame, category, head, spans, skeleton, rows)
    return frames


def count_proposition(frame, category, head, spans, skeleton, rows):
    word = f"{category} {rows[head][LEMMA].lower()}"
    for alias in frame["words"]:
        frame["words"][alias] += f"{alias} ".startswith(f"{word} ")
    passive = "Voice=Pass" in rows[head][FEATURES]
    agent = any(role == "ARG0" for role, _, _ in spans)
    for role, start, end in spans:
        if not re.fullmatch("ARG[0-9]", role) or (passive and role == "ARG0"):
            continue
        if start > head:
            label = re.match(r"\(?([A-Z]*)", skeleton[start][5])[1]
            phrase = rows[start:end]
            way = way_of(label, [row[FORM] for row in phrase], [row[TAG] for row in phrase])
        elif category == NOUN or (category == VERB and agent and role != "ARG0"):
            continue
        else:
            way = "passive" if passive else "subject"
        frame["ways"][f"{category} :{role}"][way] += 1


def main(corpora, folder):
    folder.mkdir(parents=True, exist_ok=True)
    categories, articles = count_words(corpora)
    lexicon = {"categories": categories, "articles": articles, "frames": count_frames(corpora)}
    text = json.dumps(lexicon, separators=(",", ":"), sort_keys=True)
    (folder / "lexicon.json").write_bytes(text.encode())
    sentences = (
        [word for word in sentence.words if word != "_"]
        for name in TEXT
        for sentence in read_sentences(corpora / name, report=lambda problem: None)
    )
    trigrams = Trigrams.count(filter(None, sentences), least=3, common=1500)
    (folder / "trigrams.safetensors").write_bytes(save(trigrams.arrays))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
