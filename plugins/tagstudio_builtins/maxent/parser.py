"""Parsing a maximum-entropy supertagger's output with the bundled chart parser."""

from collections.abc import Iterable, Iterator, Sequence

from tagstudio.plugin import Parse, Parser
from tagstudio.plugin.decoding import Model
from tagstudio_builtins.chart.parser import ChartParser
from tagstudio_builtins.maxent import NAME
from tagstudio_builtins.maxent.tagger import MaxEntTagger


class MaxEntParser(Parser):
    def __init__(self, model: str | None) -> None:
        files = Model(NAME, model or NAME)
        self.model, self._tagger = f"{NAME}/{files.name}", MaxEntTagger.load(files)
        # Supertags and arcs owe nothing to this joint model. It adds tags, placements and traces.
        self._chart = ChartParser("fast")

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return (self._chart.parse_tagged(words, self._tagger.rank(words)) for words in sentences)
