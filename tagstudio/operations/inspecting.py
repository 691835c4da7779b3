"""Looking into one sentence: two analyses overlaid, and what the bundled parser makes of it."""

from tagstudio.analysis.heat import HeatMap, arc_heat, supertag_heat
from tagstudio.drawing import Measure, Scene, estimate_width, overlay
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.derivation import Derivation
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.operations import suggesting
from tagstudio.operations.rendering import NothingToDraw, View
from tagstudio.tag import HeadRules, derive


def overlay_scene(
    one: LayerValue | None,
    other: LayerValue | None,
    view: View | str = View.TREE,
    names: tuple[str, str] = ("gold", "system"),
    measure: Measure = estimate_width,
    rules: HeadRules | None = None,
) -> Scene:
    """Draw two analyses of the same words in the tree, derivation, dependencies or roles view."""
    view = View(view)
    for name, value in zip(names, (one, other), strict=True):
        if value is None:
            raise NothingToDraw(f"This sentence has no {view.layer} from “{name}”.")
    match view, one, other:
        case View.TREE, Syntax(tree=Tree() as ours), Syntax(tree=Tree() as theirs):
            _check_lengths(len(ours.words), len(theirs.words))
            return overlay.trees_overlay(ours, theirs, names, measure)
        case View.DERIVATION, Syntax() as first, Syntax() as second:
            pair = derive(first, rules), derive(second, rules)
            _check_lengths(*(len(each.entries) for each in pair))
            return overlay.derivations_overlay(*pair, names, measure)
        case View.DEPENDENCIES, Dependencies() as arcs, Dependencies() as other_arcs:
            _check_lengths(len(arcs.words), len(other_arcs.words))
            return overlay.dependencies_overlay(arcs, other_arcs, names, measure)
        case View.ROLES, Roles() as roles, Roles() as other_roles:
            _check_lengths(len(roles.words), len(other_roles.words))
            return overlay.roles_overlay(roles, other_roles, names, measure)
    raise NothingToDraw(f"These two analyses cannot both be drawn in the {view} view.")


def _check_lengths(one: int, other: int) -> None:
    if one != other:
        raise NothingToDraw("These two analyses cut the sentence into different tokens.")


def heat_maps(words: tuple[str, ...], gold: Derivation | None = None) -> tuple[HeatMap, HeatMap]:
    """Return the bundled parser's scores for each word's head, and for its supertag."""
    sheet = suggesting.score_sheet(words)
    return (
        arc_heat(words, sheet.arc_scores.tolist(), gold),
        supertag_heat(words, sheet.supertags, sheet.supertag_scores.tolist(), gold),
    )
