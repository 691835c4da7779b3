"""Comment lines that carry a sentence's id and text, in CoNLL-U's style and in PENMAN's.

# sent_id = s1            # ::id s1 ::preferred
# text = Owls hunt.       # ::snt Owls hunt.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tagstudio.model.sentence import Sentence

_SPACES = " \t\xa0"  # text copied from a web page has no-break spaces


@dataclass(frozen=True, slots=True)
class CommentStyle:
    pattern: str  # finds a key's value as its one group
    template: str
    keys: tuple[str, ...]  # those that a sentence's own fields stand for

    def value(self, comments: Iterable[str], key: str) -> str | None:
        found = next(filter(None, (self._search(line, key) for line in comments)), None)
        return found[1].strip(_SPACES) or None if found else None

    def updated(self, comments: Iterable[str], values: Mapping[str, str | None]) -> list[str]:
        """Return the comments with these values in them, changing no line without need."""
        lines = list(comments)
        for key, value in values.items():
            if not value or value == self.value(lines, key):
                continue
            value = re.sub(r"[\r\n]+", " ", value)
            for number, line in enumerate(lines):
                if found := self._search(line, key):
                    lines[number] = f"{line[: found.start(1)]} {value}{line[found.end(1) :]}"
                    break
            else:
                lines.append(self.template.format(key, value))
        return lines

    def without_fields(self, comments: Iterable[str]) -> list[str]:
        """Leave out the lines that say nothing but a sentence's id, text or tokens."""
        return [line for line in comments if not any(self._fills(line, key) for key in self.keys)]

    def _fills(self, line: str, key: str) -> bool:
        found = self._search(line, key)
        return bool(found and not (line[: found.start()].strip("# ") or line[found.end() :]))

    def _search(self, line: str, key: str) -> re.Match[str] | None:
        return re.search(self.pattern.format(key), line) if key in line else None


CONLLU = CommentStyle(r"^#\s*{}\s*=(.*)", "# {} = {}", ("sent_id", "text"))
PENMAN = CommentStyle(
    rf"(?<![^#\s])::{{}}(?![^{_SPACES}])(.*?)(?=[{_SPACES}]::[A-Za-z]|$)",
    "# ::{} {}",
    ("id", "snt", "tok"),
)


def conllu_comments(sentence: Sentence, fresh: bool) -> list[str]:
    """Return a sentence's comments for CoNLL-U. A fresh record always gets its text."""
    values = {"sent_id": sentence.id, "text": str(sentence).strip() if fresh else sentence.text}
    comments = PENMAN.without_fields(sentence.comments) if fresh else sentence.comments
    return CONLLU.updated(comments, values)
