"""The word lists of `english.toml`, turned round for looking words up."""

import tomllib
from importlib.resources import files

_TABLES = tomllib.loads((files(__package__) / "english.toml").read_text("utf-8"))


def _by_word(table: str) -> dict[str, str]:
    entries = _TABLES[table].items()
    return {word.replace("_", " "): value for value, words in entries for word in words.split()}


def _listed(kind: str) -> frozenset[str]:
    return frozenset(_TABLES["kind"][kind].split())


ADVERBS = _by_word("adverb")
CALENDAR = _by_word("calendar")
CONCEPTS = _by_word("concept")
CONJUNCTIONS = _by_word("conjunction")
CONNECTIVES = _by_word("connective")
DEMONYMS = _by_word("country")
ENTITY_TYPES = _by_word("entity_type") | {name.lower(): "country" for name in _TABLES["country"]}
FRAME_PREPOSITIONS = _by_word("frame_preposition")
IDIOMS = _by_word("idiom")
MODALS = _by_word("modal")
NEGATIVES = _by_word("negative")
PREPOSITIONS = _by_word("preposition")
PRONOUNS = _by_word("pronoun")
RELATIVE_PREPOSITIONS = _by_word("relative_preposition")
SYMBOLS = _by_word("symbol")
UNITS = _by_word("unit")
WH_ROLES = _by_word("wh")

APPROXIMATORS = _listed("approximator")
BODY_PARTS = _listed("body")
CAUSATIVES = _listed("causative")
INTERJECTIONS = _listed("interjection")
MATERIALS = _listed("material")
MULTIPLES = _listed("multiple")
NO_AGENTS = _listed("no_agent")
OFFICERS = _listed("officer")
PRODUCTS = _listed("product")
QUANTITIES = _listed("quantity")
RAISING_VERBS = _listed("raising")
RELATIVES = _listed("relative")
SORTS = _listed("sort")
SPEECH_VERBS = _listed("speech")
TIMES = _listed("time")
