"""English abbreviations: which full stops belong to a word, and which may end a sentence."""

# ruff: noqa: SIM905

# What follows these is the rest of a name or phrase, whatever its case.
_TITLES = frozenset(
    """Mr Mrs Ms Mx Dr Drs Prof Rev Hon Gen Col Maj Capt Lt Sgt Cpl Pvt Adm Cmdr Gov Sen Sens Rep
    Reps Pres Messrs Mme Mlle St Mt Ft Fr Attn vs v cf viz""".lower().split()
)
_ANY_CASE = frozenset(
    """etc inc corp ltd co bros jr sr esq dept univ assn ave blvd rd approx ext tel vol vols pp
    figs eq eqs ch chap al ibid eds jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur
    thurs fri calif fla conn sq lb lbs oz yr yrs hr hrs ph ps appt govt misc resp""".split()
)
# In lower case these are ordinary words.
_CAPITALISED = frozenset("No Nos Fig Sec Art Ref Mar Mon Wed Sat Sun Mass Va Pa Ga Md".split())
_INTRODUCERS = frozenset({"e.g", "i.e", "a.k.a", "p.s"})


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after this word, inside a sentence, is part of it."""
    return is_title(word) or word.lower() in _ANY_CASE or word in _CAPITALISED or word == "p"


def is_title(word: str) -> bool:
    """Whether a sentence goes on after this word's full stop, as after an initial."""
    initial = len(word) == 1 and word.isupper() and word != "I"
    return initial or word.lower() in _TITLES or word.lower() in _INTRODUCERS
