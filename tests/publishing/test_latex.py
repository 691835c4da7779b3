import shutil
import subprocess
from dataclasses import replace

import pytest

from tagstudio.drawing import DARK, supertag_scene, tree_scene, words_scene
from tagstudio.drawing.latex import Latex, to_latex
from tagstudio.model.tree import Tree
from tagstudio.operations.rendering import overlay_scene, scene_for, views_of
from tagstudio.operations.sources import read_sentences

TREES = r"""( (S (NP-SBJ=1 (NNP AT&T) (, ,) (NN a=b,c) (-LRB- [) (NN \input{x}) (-RRB- ]))
  (VP (VBD cost) (NP ($ $) (CD 5%) (SYM #_^~) (SYM |x|) (SYM }{) (`` ``) (: --) (NN naïve) ('' ''))
    (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB <go>) (PRT (RP \\)))))) (. ^^M)))"""
GRAPH = r"""# ::snt x
(w / want-01 :ARG0 (b / boy_# :name "A&T {100%} \\ $") :ARG1 (g / go-02 :ARG0 b :polarity -))"""


def table(*rows):
    return "".join("\t".join(row.split()) + "\n" for row in rows) + "\n"


DEPENDENCIES = table(
    "1-2 [& _ _ _ _ _ _ _ _",
    "1 [ _ PUNCT _ _ 3 a=b,c] 3:x_y _",
    "2 & _ CCONJ _ _ 3 cc&% 3.1:cc _",
    r"3 \& _ NOUN _ _ 0 root 0:root _",
    "3.1 |gone| _ VERB _ _ _ _ 0:root _",
    "4 ] _ _ _ _ 3 nmod:poss 3:nmod:poss _",
)
SCRIPTS = table(
    "1 שלום _ X _ _ 0 root _ _",
    "2 مرحبا _ X _ _ 1 dep _ _",
    '3 צה"ל _ X _ _ 1 dep _ _',
    "4 עולם _ X _ _ 1 dep _ _",
    "5 λέξεις _ X _ _ 1 dep _ _",
    "6 中文 _ X _ _ 1 dep _ _",
    "7 क्षमा😀 _ X _ _ 1 dep _ _",
)


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return next(read_sentences(tmp_path / name))

    return read


def test_a_tree_is_a_forest_that_can_be_edited(run, read, tmp_path):
    read("owls.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)) (, ,))")

    assert run("render", "owls.mrg", "--view", "tree", "-o", "owls.tex") == (0, "", "")

    source = (tmp_path / "owls.tex").read_text(encoding="utf-8")
    assert "[S [NP [NNS [Owls]]] [VP [VBP [hunt]]] [{,} [{,}]]]" in source


def test_each_view_uses_its_fields_package(read):
    files = {"a.mrg": TREES, "a.conllu": DEPENDENCIES, "a.amr": GRAPH}
    sentences = [read(*each) for each in files.items()]

    used = {v: to_latex(scene_for(s, v)).packages for s in sentences for v in views_of(s)}

    assert used == {
        "supertags": ("forest", "tikz-dependency"),
        "derivation": ("forest",),
        "tree": ("forest",),
        "dependencies": ("tikz-dependency",),
        "graph": ("tikz",),
        "features": ("tikz",),
    }


def test_a_chart_is_tikz(run, read, tmp_path):
    read("a.conllu", DEPENDENCIES)
    read("b.conllu", DEPENDENCIES.replace("nmod:poss", "obl"))

    run("errors", "a.conllu", "b.conllu", "--table", "relations", "-o", "chart.tex")

    assert r"{nmod" in (tmp_path / "chart.tex").read_text(encoding="utf-8")


def test_other_scripts_name_their_engine(run, read, tmp_path):
    read("a.conllu", SCRIPTS)

    assert "lualatex" in run("render", "a.conllu", "-o", "a.tex").err
    assert (tmp_path / "a.tex").read_bytes().startswith(b"% !TeX program = lualatex")


def compiled(figures, engine, folder):
    """Compile figures as one document, since starting LaTeX takes longer than a figure."""
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and pdftotext")
    packages = tuple({package: None for each in figures for package in each.packages})
    pages = "\n".join(f"\\begin{{page}}{each.body}\\end{{page}}" for each in figures)
    source = Latex(packages, pages).document.replace("border=6pt", "border=6pt, multi=page")
    assert source.startswith(f"% !TeX program = {engine}")
    (folder / "all.tex").write_text(source, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")
    text = subprocess.check_output(["pdftotext", "-raw", "all.pdf", "-"], cwd=folder)
    return ["".join(page.split()) for page in text.decode().split("\f")[:-1]]


@pytest.mark.slow
def test_every_view_compiles_and_prints_users_text(read, tmp_path):
    tree, arcs, graph = read("a.mrg", TREES), read("a.conllu", DEPENDENCIES), read("a.amr", GRAPH)
    worded = [(scene_for(s, view), s.words) for s in (tree, arcs) for view in views_of(s)]
    worded += [(replace(scene, subject=None), words) for scene, words in worded]
    worded += [(scene_for(graph, view), ["boy_#", "A&T{100%}"]) for view in views_of(graph)]
    other = read("b.amr", "(w / want-01 :ARG0 (g / girl))").graph
    worded += [(overlay_scene(graph.graph, other), ["girl"])]
    worded += [(supertag_scene("S(NP0↓ VP(V◇ NP1ε))"), ["VP"])]
    worded += [(words_scene(["x" * 50] * 99), ["xxx"])]  # far wider than TeX's longest length
    figures = [to_latex(scene) for scene, _ in worded] + [to_latex(worded[0][0], DARK)]

    pages = compiled(figures, "pdflatex", tmp_path)

    assert len(pages) == len(figures)
    for page, (_, words) in zip(pages, worded, strict=False):
        assert [word for word in words if word.replace("'", "’") not in page] == []


@pytest.mark.slow
def test_other_scripts_compile_with_lualatex(read, tmp_path):
    sentence = read("a.conllu", SCRIPTS)
    tree = Tree("S", tuple(Tree("X", (), word) for word in sentence.words))
    scenes = [scene_for(sentence), tree_scene(tree), scene_for(read("a.mrg", TREES))]
    scenes.append(replace(scenes[0], subject=None))

    pages = compiled([to_latex(scene) for scene in scenes], "lualatex", tmp_path)

    assert len(pages) == len(scenes)
    assert "AT&T" in pages[2]
