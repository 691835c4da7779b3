"""Derivations that do not combine, and traces that lead nowhere."""

from collections.abc import Iterator

from tagstudio.analysis.checks.findings import CERTAIN, Finding, word
from tagstudio.analysis.search.hits import Part
from tagstudio.model.label_edits import chains, indices_of, text_of
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import Tree
from tagstudio.tag.edits import fault

_NEEDS_ANTECEDENT = ("*T*", "*ICH*", "*RNR*", "*EXP*", "*PPA*")


def invalid_derivation(syntax: Syntax) -> Iterator[Finding]:
    """A derivation that is computed from a tree is valid, so only a stored one is tried."""
    if syntax.derivation and (error := fault(syntax.derivation)):
        yield Finding("derivations", CERTAIN, error.cause, "derivations", word(max(1, error.token)))


def dangling_traces(tree: Tree) -> Iterator[Finding]:
    for address, message in _index_faults(tree):
        part = Part("phrase", address, tree.spans().get(address, ()), {})
        yield Finding("traces", CERTAIN, message, "trees", part)


def _index_faults(tree: Tree) -> Iterator[tuple[Address, str]]:
    for address, node in tree.walk():
        is_bare = node.word in _NEEDS_ANTECEDENT and node.is_empty_element
        # Some treebanks, such as CRAFT, put a trace's index on its phrase.
        if is_bare and not (address and _is_traces_phrase(tree.at(address[:-1]))):
            yield address, f"The trace {node.word} has no index."
    for index, addresses in chains(tree).items():
        nodes = {address: tree.at(address) for address in addresses}
        traces = [at for at, node in nodes.items() if node.is_empty_element]
        phrases = [at for at, node in nodes.items() if not node.is_empty_element]
        antecedents = [at for at in phrases if indices_of(nodes[at])[index] == "-"]
        if not phrases:
            yield traces[0], f"The trace {text_of(nodes[traces[0]])} has no antecedent."
        elif len(nodes) == 1:
            yield phrases[0], f"Nothing else has the index of {nodes[phrases[0]].label}."
        elif traces and len(antecedents) > 1:
            yield antecedents[1], f"The trace {text_of(nodes[traces[0]])} has two antecedents."


def _is_traces_phrase(phrase: Tree) -> bool:
    return len(phrase.children) == 1 and bool(indices_of(phrase))
