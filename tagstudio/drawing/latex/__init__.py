"""Scenes as LaTeX: in the field's own package where there is one, and else as TikZ."""

from tagstudio.drawing.latex.arcs import dependency_arcs, supertag_arcs
from tagstudio.drawing.latex.forests import derivation_forest, supertag_forest, tree_forest
from tagstudio.drawing.latex.source import Latex
from tagstudio.drawing.latex.tikz import tikz_picture
from tagstudio.drawing.scene import Scene
from tagstudio.drawing.styles import LIGHT, Palette
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Supertag
from tagstudio.model.tree import Tree

__all__ = ["Latex", "to_latex"]

# Pixels. The packages cannot shrink a larger figure to within TeX's lengths and memory.
_WIDEST, _TALLEST = 7_000, 2_000


def to_latex(scene: Scene, palette: Palette = LIGHT) -> Latex:
    fits = scene.bounds.width < _WIDEST and scene.bounds.height < _TALLEST
    match scene.subject if fits and palette == LIGHT else None:
        case _, Tree() as tree:
            return tree_forest(tree)
        case _, Supertag() as supertag:
            return supertag_forest(supertag)
        case _, Dependencies() as dependencies if dependencies.nodes:
            return dependency_arcs(dependencies)
        case "arcs", Derivation() as derivation if derivation.entries:
            return supertag_arcs(derivation)
        case "tree", Derivation() as derivation if _is_rooted(derivation):
            return derivation_forest(derivation)
    return tikz_picture(scene, palette)


def _is_rooted(derivation: Derivation) -> bool:
    tokens = range(1, len(derivation.entries) + 1)
    tops = (list(derivation.ancestry(token))[-1] for token in tokens)
    return not any(derivation.entry(top).attachment.head for top in tops)
