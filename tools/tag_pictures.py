"""Draw the pictures of docs/tag.md: python tools/tag_pictures.py"""

import subprocess
from pathlib import Path

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
LIKING = "(S (NP-SBJ (NNP John)) (VP (ADVP (RB really)) (VBZ likes) (NP (NNP Mary))))"
WATCHING = "(S (NP-SBJ (NNS Keepers)) (VP (VBD watched) {}))"
OBJECT, WITH = "(NP (NNS ferries))", "(PP (IN with) (NP (NNS binoculars)))"

for name, view, tree in (
    ("supertags", "supertags", LIKING),
    ("derivation", "derivation", LIKING),
    ("tree", "tree", LIKING),
    ("verb", "supertags", WATCHING.format(f"{OBJECT} {WITH}")),
    ("noun", "supertags", WATCHING.format(f"(NP {OBJECT} {WITH})")),
):
    command = ["tagstudio", "render", "-", "--view", view, "-o", PICTURES / f"tag-{name}.svg"]
    subprocess.run(command, input=tree, text=True, check=True)
