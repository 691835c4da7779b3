"""Random edits of each layer, made by the functions that the window calls. Many are refused."""

from tagstudio.amr.commands import run_command
from tagstudio.model import dependency_edits, label_edits, role_edits, tree_edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.roles import Argument, Predicate, Roles
from tagstudio.model.syntax import Bracket
from tagstudio.operations import correcting, dependencies, tree_editing
from tagstudio.tag import default_rules

RULES = default_rules()
SUPERTAGS = ["NP(N◇)", "NP(D◇ NP*)", "S(NP0↓ VP(V◇))", "S(NP0↓ VP(V◇ NP1↓))", "VP(VP* PP(P◇ NP1↓))"]
COMMANDS = [
    *("top see-01", "{0} :ARG0 owl", "{0} :ARG1 {1}", "negate {0}", "name {0} Ada", "top {0}"),
    *("delete {0}", "move {0} to {1} :mod", "merge {0} into {1}", "align {0} 1", "new cat"),
]


def span_of(random, view):
    return sorted(random.choices(range(1, len(view.bare.words) + 1), k=2))


def pin(random, view):
    first, last = span_of(random, view)
    token, head = random.sample([first, last], 2)
    return random.choice(
        [
            lambda: correcting.choose_supertag(view, token, random.choice(SUPERTAGS), RULES),
            lambda: correcting.choose_head(view, token, head, RULES),
            lambda: correcting.choose_tag(view, token, random.choice(["NN", "VBZ"]), RULES),
            lambda: correcting.choose_bracket(view, Bracket(first, last, "NP"), RULES),
            lambda: correcting.release_pin(view, token, RULES),
        ]
    )().stored


def addresses(tree, address=()):
    yield address
    for number, child in enumerate(tree.children, 1):
        yield from addresses(child, (*address, number))


def reshape(random, view):
    if not (tree := view.sentence.syntax and view.sentence.syntax.tree):
        raise EditRefused("There is no tree.")
    one, other = random.choices([each for each in addresses(tree) if each] or [()], k=2)
    if not one:
        raise EditRefused("There is only a word.")
    edited = random.choice(
        [
            lambda: tree_edits.group(tree, tree_edits.Stretch.between(one, other), "VP"),
            lambda: tree_edits.ungroup(tree, one),
            lambda: tree_edits.move(tree, tree_edits.Stretch(one, one), other),
            lambda: tree_edits.relabel(tree, one, random.choice(["NP", "S", "NP-TMP"])),
            lambda: tree_edits.insert_empty(tree, one, "NP *T*"),
            lambda: tree_edits.remove_empty(tree, one),
            lambda: label_edits.toggle_function(tree, one, "SBJ"),
            lambda: label_edits.coindex(tree, one, other),
        ]
    )().tree
    return tree_editing.edit_tree(view, RULES, edited, "Reshape").stored


def rearc(random, view):
    old, (first, last) = dependencies.editable(view), span_of(random, view)
    word, head = random.sample([first, last], 2)
    node = random.choice(old.nodes).id
    if "." in node and random.random() < 0.3:
        return dependency_edits.delete_empty_node(old, node)
    return random.choice(
        [
            lambda: dependencies.choose_arc(old, word, head, "obj").edited,
            lambda: dependencies.choose_arc(old, word, 0).edited,
            lambda: dependencies.choose_relation(old, word, "nmod").edited,
            lambda: dependencies.set_cell(old, node, "FEATS", "Number=Plur").edited,
            lambda: dependencies.set_cell(old, node, "DEPS", f"{head}:conj").edited,
            lambda: dependencies.set_cell(old, node, "HEAD", "").edited,
            lambda: dependency_edits.add_empty_node(old, node, "gap"),
        ]
    )()


def recast(random, view):
    roles, (first, last) = view.sentence.roles or Roles(view.bare.words), span_of(random, view)
    predicate = random.choice([*roles.predicates, Predicate(first, "see.01")])
    if predicate in roles.predicates:
        if random.random() < 0.2:
            return role_edits.remove_predicate(roles, predicate.token)
        argument = Argument(random.choice(["ARG0", "ARG1", "ARGM-TMP"]), last, (first, last))
        predicate = role_edits.with_argument(predicate, argument)
    return role_edits.put_predicate(roles, predicate)


def command(random, view):
    graph = view.sentence.graph
    variables = random.choices([*graph.concepts] if graph else ["s"], k=2)
    line = random.choice(COMMANDS).format(*variables)
    if edited := run_command(graph, line, length=len(view.bare.words)).graph:
        return edited
    raise EditRefused("Nothing would be left.")


EDITS = [
    ("syntax", pin),
    ("syntax", reshape),
    ("dependencies", rearc),
    ("roles", recast),
    ("graph", command),
]
