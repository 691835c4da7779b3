"""Head and argument rules, read from a TOML file that users can replace."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from tagstudio.model.errors import FormatError
from tagstudio.model.supertag import MARKS, NodeKind, Supertag
from tagstudio.model.tree import split_label
from tagstudio_resources import FOLDER

_UNMARKED = str.maketrans("", "", MARKS)


@lru_cache(maxsize=16_384)
def category_of(label: str) -> str:
    """Return a label's category, without anything that supertag notation would misread."""
    if not label:
        return "TOP"
    return split_label(label).category.translate(_UNMARKED).rstrip("0123456789") or "X"


class Pattern:
    """Alternatives such as `NP VB* -SBJ`. Ask `label in pattern`."""

    def __init__(self, text: str = "") -> None:
        self.last = text.startswith("last ")
        self._alternatives = text.split()[self.last :]
        self._known: dict[str, bool] = {}

    def __contains__(self, label: str) -> bool:
        known = self._known.get(label)
        if known is None:
            parts = split_label(label)
            functions = {f"-{function}" for function in parts.functions}
            known = self._known[label] = any(
                alternative in functions or fnmatchcase(parts.category, alternative)
                for alternative in self._alternatives
            )
        return known


class ByParent(dict[str, Pattern]):
    """A pattern for each parent category. Other parents match nothing."""

    def __missing__(self, category: str) -> Pattern:
        return _NOTHING


_NOTHING = Pattern()


class HeadRules:
    """Which child heads a phrase, and which of the others are arguments."""

    def __init__(self, source: str) -> None:
        self.source = source
        top = _Table(tomllib.loads(source))
        self.punctuation = top.pattern("punctuation")
        self.conjunctions = top.pattern("conjunctions")
        self.verbs = top.pattern("verbs")
        self.copulas = frozenset(top.texts("copulas"))

        anchors, heads = top.table("anchors"), top.table("heads")
        self.anchor_tags = {name: anchors.text(name).split() for name in anchors.keys}
        self._anchors = {tag: name for name, tags in self.anchor_tags.items() for tag in tags}
        self.heads: dict[str, list[Pattern]] = {}
        for parents in heads.keys:
            patterns = [Pattern(text) for text in heads.texts(parents)]
            self.heads |= dict.fromkeys(parents.split(), patterns)

        arguments = top.table("arguments")
        self.subject = arguments.pattern("subject")
        self.predicate = arguments.pattern("predicate")
        self.clauses = arguments.pattern("clauses")
        self.other_arguments = arguments.pattern("others")
        self.agent = arguments.pattern("agent")
        self.adverbial = arguments.pattern("adverbial")
        self.untagged_subject = arguments.by_parent("untagged_subject")
        self.objects = arguments.by_parent("objects")
        self.complement = arguments.by_parent("complement")
        self.fronted = arguments.by_parent("fronted")
        self.complementizers = arguments.by_parent("complementizers")

        coanchors, untagged = top.table("coanchors"), top.table("untagged")
        self.particles = coanchors.by_parent("particles")
        self.prepositions = coanchors.by_parent("prepositions")
        self.temporal_nouns = frozenset(untagged.texts("temporal_nouns"))
        self.subordinators = frozenset(untagged.texts("subordinators"))
        for table in (top, arguments, coanchors, untagged):
            table.refuse_the_rest()

    @classmethod
    def from_toml(cls, text: str, path: Path | str = "head rules") -> Self:
        try:
            return cls(text)
        except (ValueError, RecursionError) as error:  # TOML's own errors name the line
            raise FormatError(path, 0, f"these are not head rules: {error}") from None

    def outranks(self, modifier: Supertag, host: Supertag) -> bool:
        """Whether a modifier would be read as the head, if it stood among the host's children."""
        category = modifier.root.category
        spine = [host.nodes[host.anchor_address[:n]] for n in range(len(host.anchor_address) + 1)]
        heads = [child for node, child in pairwise(spine) if node.category == category]
        added = [node for node in modifier.root.children if node.kind is not NodeKind.FOOT]
        rivalled = False
        for pattern in self.heads.get(category, ()) if heads else ():
            matches = any(node.category in pattern for node in added)
            if heads[-1].category in pattern:
                return rivalled or (matches and modifier.side == "left" and not pattern.last)
            rivalled |= matches
        return False

    def anchor_class(self, tag: str) -> str:
        """Return what a supertag calls a word with this part of speech."""
        return category_of(self._anchors.get(split_label(tag).category, tag))

    def tag_for(self, anchor: str, preferred: Iterable[str]) -> str:
        """Return the first preferred part of speech that suits the anchor, or its usual one."""
        usual = self.anchor_tags.get(anchor) or [anchor]
        return next((tag for tag in preferred if self.anchor_class(tag) == anchor), usual[0])


class _Table:
    """A TOML table whose settings are all optional, but must be of the right type."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._unread = dict(settings)
        self.keys = list(settings)

    def _take(self, key: str, kind: type, description: str) -> Any:
        value = self._unread.pop(key, kind())
        items = value if isinstance(value, list) else []
        if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
            raise ValueError(f'"{key}" must be {description}')
        return value

    def text(self, key: str) -> str:
        return self._take(key, str, "text in quotes")

    def texts(self, key: str) -> list[str]:
        return self._take(key, list, "a list of texts in quotes")

    def table(self, key: str) -> _Table:
        return _Table(self._take(key, dict, "a table"))

    def pattern(self, key: str) -> Pattern:
        return Pattern(self.text(key))

    def by_parent(self, key: str) -> ByParent:
        table, found = self.table(key), ByParent()
        for parents in table.keys:
            found.update(dict.fromkeys(parents.split(), table.pattern(parents)))
        return found

    def refuse_the_rest(self) -> None:
        if self._unread:
            raise ValueError(f'there is no setting "{next(iter(self._unread))}"')


@cache
def default_rules() -> HeadRules:
    return HeadRules((FOLDER / "head_rules" / "english.toml").read_text(encoding="utf-8"))
