"""Reading MICA/Chen, XTAG and Alto grammars, and writing MICA's."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from pathlib import Path

from tagstudio.formats import mica, xtag
from tagstudio.formats.encodings import read_blocks, read_text
from tagstudio.model.catalogue import Catalogue, NamedTree, SourceNode, nearest_supertag
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.own_grammar import Branch
from tagstudio.model.supertag import CO_ANCHOR, format_address
from tagstudio.operations.files import STANDARD_STREAM, check_writable, is_project, writing_to
from tagstudio.operations.output import counted
from tagstudio.operations.sources import Report, refuse

Lexicon = dict[str, dict[str, int]]
PROPERTIES = ".treeproperties"
_WRITTEN = (".tag", ".grammar")  # Alto's, and our own
_OPENING = 20_000  # characters that tell a grammar from a treebank


def is_grammar(path: Path, encoding: str | None = None) -> bool:
    if path.is_dir() or path.suffix.lower() in (".gram", *_WRITTEN):
        return True
    if is_project(path) or not path.is_file():
        return False
    opening = next(read_blocks(path, encoding)).text[:_OPENING]
    return bool(mica.SIGNATURE.search(opening) or xtag.SIGNATURE.search(opening))


def read_grammars(
    paths: Sequence[Path], encoding: str | None = None, report: Report = refuse
) -> Catalogue:
    """Read files as one grammar. XTAG's folder or `english.gram` stands for all its trees."""
    trees: dict[str, NamedTree] = {}
    problems: list[FormatError] = []
    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    lexicon: Lexicon = {}
    for file in files:
        for tree in _trees(file, encoding, lexicon, problems.append):
            if trees.setdefault(tree.name, tree) != tree:
                problems.append(FormatError(file, 0, f'a second tree is named "{tree.name}".'))
    if not trees:
        raise problems[0] if problems else FormatError(paths[0], 0, "there are no trees here.")
    for problem in problems:
        report(problem)
    selecting = {key for tree in trees.values() for key in (tree.name, tree.family)}
    lexicon |= _xtag_lexicon(files[0]) if any(tree.family for tree in trees.values()) else {}
    return Catalogue(tuple(trees.values()), {k: v for k, v in lexicon.items() if k in selecting})


def name_for(paths: Sequence[Path]) -> str:
    """Name a grammar after its one file, or else after its folder."""
    path = paths[0].resolve()
    path = path.parent if len(paths) > 1 else path
    path = path.parent if path.name == "grammar" and path.is_dir() else path
    return path.name.partition(".")[0] or path.name


def _files(path: Path) -> list[Path]:
    folder = path.parent if path.suffix.lower() == ".gram" and path.is_file() else path
    if not folder.is_dir():
        return [path]
    found = sorted([*folder.glob("*.trees"), *folder.glob("grammar/*.trees")])
    if not found:
        raise FormatError(path, 0, "there are no XTAG .trees files here.")
    return [file for file in found if not file.name.startswith("._")]  # left by macOS


def _trees(
    file: Path, encoding: str | None, lexicon: Lexicon, report: Report
) -> Iterator[NamedTree]:
    """Yield a file's trees, and add any words that it has to the lexicon."""
    text = read_text(file, encoding)
    if not text.strip():
        report(FormatError(file, 0, "the file is empty."))
    elif xtag.SIGNATURE.search(text):
        yield from xtag.read_trees(text, file, report)
    elif mica.SIGNATURE.search(text):
        yield from (NamedTree(*named) for named in mica.read_trees(text, file, report))
    elif file.suffix.lower() in _WRITTEN:
        from tagstudio.operations.own_grammars import read_grammar  # it loads SQLAlchemy

        written = read_grammar(text, file)
        for listing in written.lexicon:
            lexicon.setdefault(listing.tree, {})[" ".join(listing.words)] = 0
        yield from starmap(_written_tree, written.trees.items())
    else:
        report(
            FormatError(file, 0, "this is not a MICA/Chen grammar, XTAG's trees or a .tag file.")
        )


def _written_tree(name: str, root: Branch) -> NamedTree:
    def converted(node: Branch) -> SourceNode:
        below = tuple(map(converted, node.children))
        return SourceNode(node.category, node.kind, node.index, node.constraint, below)

    equations = (
        f"{node.category} at {format_address(address)}, {half}: {key} = {value}"
        for address, node in root.walk()
        for half, features in (("top", node.top), ("bottom", node.bottom))
        for key, value in features
    )
    source = converted(root)
    return NamedTree(name, nearest_supertag(source), source=source, equations="\n".join(equations))


def _xtag_lexicon(trees: Path) -> Lexicon:
    """Read the lexicon, if it lies where XTAG's release has it."""
    files = sorted(trees.resolve().parent.parent.glob("syntax/syntax*.flat*"))
    return xtag.read_lexicon(read_text(files[0])) if files else {}


def properties_beside(out: Path) -> Path | None:
    if out == STANDARD_STREAM or (out.exists() and not out.is_file()):
        return None
    plain = out.with_suffix("") if out.suffix.lower() == ".gz" else out
    return plain.with_suffix(PROPERTIES)


def write_mica(trees: Sequence[NamedTree], out: Path | None, properties: Path | None) -> str:
    """Write the grammar, its tree properties or both, and say what was written and what lost."""
    named = [
        ("_".join(tree.name.split()), tree.supertag)
        for tree in trees
        if tree.supertag and tree.supertag.kind not in ("name", "coanchor")
    ]
    if not named:
        raise TagStudioError("There are no elementary trees to write. Names alone need --grammar.")
    forms = ((out, mica.format_tree), (properties, mica.format_properties))
    wanted = {path: form for path, form in forms if path}
    if out == properties and out:
        raise FormatError(out, 0, "the trees and their properties need a file each.")
    for path in wanted:
        check_writable(path)
    for path, form in wanted.items():
        with writing_to(path) as stream:
            stream.write("".join(f"{form(*each)}\n" for each in named).encode())
    files = " and ".join(str(path) for path in wanted if path != STANDARD_STREAM)
    news = [f"Wrote {counted(len(named), 'tree')} to {files}."] * bool(files)
    if files and any(tree.supertag == CO_ANCHOR for tree in trees):
        news.append("The supertag of co-anchors, tCO, is no tree.")
    if unfit := sum(tree.supertag != CO_ANCHOR for tree in trees) - len(named):
        news.append(f"Left out {unfit:,} that are only names, or have no anchor.")
    if any(tree.source for tree in trees):
        news.append("MICA has one anchor a tree, and no fixed words, constraints or features.")
    return " ".join(news)
