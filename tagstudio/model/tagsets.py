"""The labels of the Penn treebanks and of Universal Dependencies, roughly commonest first."""

PENN_CATEGORIES = """NP VP S PP SBAR ADVP ADJP WHNP NML QP PRT WHADVP PRN SINV SQ FRAG INTJ UCP
SBARQ WHPP CONJP NAC NX WHADJP LST RRC X"""

PENN_FUNCTIONS = """SBJ TMP PRD LOC CLR ADV NOM MNR DIR TPC PRP LGS IMP EXT HLN TTL DTV PUT VOC
BNF CLF SEZ UNF ETC"""

PENN_TAGS = """NN IN DT NNP JJ NNS , . PRP RB VB VBD CC VBZ CD VBN VBP VBG TO PRP$ MD HYPH POS ``
'' : WDT RP WP WRB -LRB- -RRB- JJR NNPS $ UH RBR JJS EX RBS PDT SYM FW LS WP$ NFP ADD AFX GW XX
# -NONE-"""

UD_TAGS = "NOUN PUNCT VERB PRON ADP DET PROPN ADJ AUX ADV CCONJ PART NUM SCONJ X INTJ SYM"

UD_RELATIONS = """punct case nsubj det root advmod obj obl amod compound nmod conj mark cc aux cop
advcl xcomp nummod acl ccomp appos flat parataxis discourse iobj expl fixed list csubj vocative
goeswith reparandum orphan dislocated clf dep"""

# What the English treebanks add, and so what the bundled parser proposes.
ENGLISH_RELATIONS = """nmod:poss acl:relcl aux:pass nsubj:pass compound:prt obl:unmarked
nmod:unmarked obl:agent nmod:desc nsubj:outer det:predet advcl:relcl cc:preconj"""

_FEATURES = {
    "Abbr": "Yes",
    "Animacy": "Anim Inan Hum Nhum",
    "Aspect": "Imp Perf Prog Hab Iter Prosp",
    "Case": "Nom Acc Gen Dat Loc Ins Voc Abl Abs Erg Par Ess All Ill Ine Ela Ade Tra Com",
    "Clusivity": "In Ex",
    "Definite": "Def Ind Cons Spec Com",
    "Degree": "Pos Cmp Sup Abs Equ",
    "Evident": "Fh Nfh",
    "Foreign": "Yes",
    "Gender": "Masc Fem Neut Com",
    "Mood": "Ind Imp Sub Cnd Pot Jus Opt",
    "Number": "Sing Plur Dual Ptan Coll",
    "NumType": "Card Ord Mult Frac Dist Range Sets",
    "Person": "1 2 3 0 4",
    "Polarity": "Neg Pos",
    "Polite": "Infm Form Elev Humb",
    "Poss": "Yes",
    "PronType": "Prs Art Dem Int Rel Ind Neg Tot Rcp Emp Exc",
    "Reflex": "Yes",
    "Tense": "Pres Past Fut Imp Pqp",
    "Typo": "Yes",
    "VerbForm": "Fin Inf Part Ger Conv Sup Vnoun Gdv",
    "Voice": "Act Pass Mid Cau Antip Rcp",
}
UD_FEATURES = " ".join(
    f"{name}={value}" for name, values in _FEATURES.items() for value in values.split()
)
