"""LaTeX source: users' text made harmless, and the document round a figure."""

import re
from typing import NamedTuple

from tagstudio.drawing.text import printable

_COMMANDS = {
    **{each: f"\\{each}" for each in "#$%&_{}"},
    # Bare, these would begin or end an optional argument, or a node of a forest.
    "[": "{[}",
    "]": "{]}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "\xa0": "~",
    "\u200f": "",
}
_MATHS = {
    **{each: f"_{digit}" for digit, each in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "↓": r"\downarrow",
    "↑": r"\uparrow",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↺": r"\circlearrowleft",
    "◇": r"\lozenge",
    "◆": r"\blacklozenge",
    "✓": r"\checkmark",
    "≠": r"\neq",
    "✕": r"\times",
    "−": "-",
    "α": r"\alpha",
    "β": r"\beta",
    "ε": r"\varepsilon",
}
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LETTER = f"(?![\u0660-\u0669\u06f0-\u06f9])[{_RIGHT_TO_LEFT}]"  # digits run left to right
_PIECE = re.compile(rf"(?P<turned>{_LETTER}(?:[ \"'\u200c\u200d-]?{_LETTER})*)|[{_GREEK}]{{2,}}|.")
_LIGATURE = re.compile(r"([-',])(?=\1)")
_BEYOND_PDFLATEX = re.compile("[^\n -~\xa1-\u017e‘’‚“”„–—…•€™]|[ĦħĸĿŀŉŦŧ]")

# Those that are installed supply, in this order, the letters that Latin Modern lacks.
_FALLBACKS = r"""\usepackage{fontspec}
% Fonts for other scripts. If the log says "Missing character", add one with its OpenType script.
\def\fallbacks{}
\foreach \name/\script in {DejaVu Serif/dflt, DejaVu Sans/arab, Noto Sans Devanagari/dev2,
    Nirmala UI/dev2, FreeSerif/dev2, Noto Sans CJK SC/dflt, Droid Sans Fallback/dflt,
    FandolSong/dflt, Microsoft YaHei/dflt, Segoe UI/arab, Arial Unicode MS/arab}
  {\IfFontExistsTF{\name}{\xdef\fallbacks{\fallbacks "\name:mode=harf;script=\script;",}}{}}
\directlua{luaotfload.add_fallback("scripts", {\fallbacks})}
\setmainfont{Latin Modern Roman}[RawFeature={fallback=scripts}]
\setsansfont{Latin Modern Sans}[RawFeature={fallback=scripts}]
\tracinglostchars=2"""
_LATIN = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}"


def escape(text: str) -> str:
    """Return LaTeX that prints the text and does nothing else."""
    return _LIGATURE.sub(r"\1\\/", _PIECE.sub(_escaped, printable(text)))


def _escaped(piece: re.Match[str]) -> str:
    text = piece[0]
    if piece["turned"]:
        letters = "".join(_COMMANDS.get(each, each) for each in text)
        return rf"\hbox{{\textdir TRT {letters}}}"
    return f"${_MATHS[text]}$" if text in _MATHS else _COMMANDS.get(text, text)


class Latex(NamedTuple):
    packages: tuple[str, ...]
    body: str

    @property
    def needs_lualatex(self) -> bool:
        return bool(_BEYOND_PDFLATEX.search(self.body))

    @property
    def document(self) -> str:
        """A file that compiles to one page, cut to the figure."""
        engine = "lualatex" if self.needs_lualatex else "pdflatex"
        return (
            f"% !TeX program = {engine}\n\\documentclass[border=6pt]{{standalone}}\n"
            f"{self._preamble}\n\\begin{{document}}\n{self.body}\n\\end{{document}}\n"
        )

    @property
    def snippet(self) -> str:
        """The figure alone, to paste into a paper, under a comment on what it needs."""
        engine = "LuaLaTeX, and " if self.needs_lualatex else ""
        needs = "".join(f"%   {line}\n" for line in self._preamble.split("\n"))
        return f"% This needs {engine}in the preamble:\n{needs}{self.body}\n"

    @property
    def _preamble(self) -> str:
        fonts = _FALLBACKS if self.needs_lualatex else _LATIN
        return f"\\usepackage{{{', '.join(('amssymb', *self.packages))}}}\n{fonts}"
