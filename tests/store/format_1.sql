PRAGMA application_id = 1413564243;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT pk_alembic_version PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE analyses (
	id CHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	removed BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	sentence_id CHAR(32) NOT NULL, 
	tokenization_id CHAR(32) NOT NULL, 
	layer TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	author TEXT NOT NULL, 
	status TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_analyses PRIMARY KEY (id), 
	CONSTRAINT fk_analyses_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentences (id)
);
INSERT INTO "analyses" VALUES('01a2d5f56ecf77ec84e49380d8b0605e',1,0,1.79888596142349719998e+09,'01a2d5f56ecf77338d83be21c833e12b','01a2d5f56ecf7760870b66f4e3b72875','syntax','imported','','new','{"tree":["",["S",["NP-SBJ",["NNS","Owls"]],["VP",["VBP","hunt"]]]]}');
INSERT INTO "analyses" VALUES('01a2d5f56ecf78f487740f870a8b6414',1,0,1.79888596142356204984e+09,'01a2d5f56ecf78a9833abed6a93242f6','01a2d5f56ecf78b78968697b8eab2eaa','syntax','imported','','new','{"tree":["",["S",["NP-SBJ",["NNS","Mice"]],["VP",["VBP","hide"]]]]}');
INSERT INTO "analyses" VALUES('01a2d5f56ee175708fc2933281e9d73d',1,0,1.79888596144134426117e+09,'01a2d5f56ecf77338d83be21c833e12b','01a2d5f56ecf7760870b66f4e3b72875','syntax','annotated','annotator','in progress','{"tree":["",["S",["NP-SBJ",["NNPS","Owls"]],["VP",["VBP","hunt"]]]],"derivation":{"entries":[{"word":"Owls","pos":"NNPS","supertag":"NP(N\u25c7)","attachment":{"head":2,"label":"0","address":[1]},"marks":[{"address":[],"copy":0,"label":"NP-SBJ"}]},{"word":"hunt","pos":"VBP","supertag":"S(NP0\u2193 VP(V\u25c7))","attachment":{"head":0,"label":"ROOT"}}]},"baseline":{"entries":[{"word":"Owls","pos":"NNS","supertag":"NP(N\u25c7)","attachment":{"head":2,"label":"0","address":[1]},"marks":[{"address":[],"copy":0,"label":"NP-SBJ"}]},{"word":"hunt","pos":"VBP","supertag":"S(NP0\u2193 VP(V\u25c7))","attachment":{"head":0,"label":"ROOT"}}]}}');
INSERT INTO "analyses" VALUES('01a2d5f56ee37d288003245e2e0a6e03',1,0,1.79888596144382572174e+09,'01a2d5f56ecf78a9833abed6a93242f6','01a2d5f56ecf78b78968697b8eab2eaa','syntax','annotated','annotator','accepted','{"tree":["",["S",["NP-SBJ",["NNS","Mice"]],["VP",["VBP","hide"]]]]}');
CREATE TABLE comments (
	id CHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	removed BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	analysis_id CHAR(32) NOT NULL, 
	author TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_comments PRIMARY KEY (id), 
	CONSTRAINT fk_comments_analysis_id FOREIGN KEY(analysis_id) REFERENCES analyses (id)
);
INSERT INTO "comments" VALUES('01a2d5f56ee57a528615e0129058e047',1,0,1.79888596144564843178e+09,'01a2d5f56ee37d288003245e2e0a6e03','annotator','Straße?');
CREATE TABLE documents (
	id CHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	removed BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	name TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	importing BOOLEAN NOT NULL, 
	origin TEXT, 
	layout TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (id)
);
INSERT INTO "documents" VALUES('01a2d5f56ec976318cf6876d722e3124',1,0,1.79888596142614507669e+09,'owls.mrg',1,2,0,'owls.mrg','{"format":"penn","encoding":"utf-8","bom":false,"newline":"\n","columns":"","lines":false,"tokenized":false}');
CREATE TABLE operations (
	number INTEGER NOT NULL, 
	id CHAR(32) NOT NULL, 
	author TEXT NOT NULL, 
	action TEXT NOT NULL, 
	description TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	target_id CHAR(32), 
	sentence_id CHAR(32), 
	stack TEXT, 
	unexported_since DOUBLE, 
	CONSTRAINT pk_operations PRIMARY KEY (number), 
	CONSTRAINT uq_operations_id UNIQUE (id), 
	CONSTRAINT fk_operations_target_id FOREIGN KEY(target_id) REFERENCES operations (id)
);
INSERT INTO "operations" VALUES(1,'01a2d5f56ed27d348fbb4415606f0bb9','annotator','load','Import owls.mrg',1.79888596142683267588e+09,NULL,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(2,'01a2d5f56ee07fea87c62b7902358c43','annotator','edit','Change the tag',1.7988859614410014152e+09,NULL,'01a2d5f56ecf77338d83be21c833e12b','undo',1.79888596144099354749e+09);
INSERT INTO "operations" VALUES(3,'01a2d5f56ee37b3e830739ffefcd231e','annotator','edit','Accept syntax',1.7988859614437088967e+09,NULL,'01a2d5f56ecf78a9833abed6a93242f6','undo',1.79888596144370174409e+09);
INSERT INTO "operations" VALUES(4,'01a2d5f56ee578718224081db6c1e40a','annotator','edit','Comment on syntax',1.79888596144553375251e+09,NULL,'01a2d5f56ecf78a9833abed6a93242f6','undo',1.79888596144552707673e+09);
CREATE TABLE revisions (
	number INTEGER NOT NULL, 
	id CHAR(32) NOT NULL, 
	operation_id CHAR(32) NOT NULL, 
	sentence_id CHAR(32), 
	subject TEXT NOT NULL, 
	subject_id CHAR(32) NOT NULL, 
	"before" TEXT NOT NULL, 
	"after" TEXT NOT NULL, 
	CONSTRAINT pk_revisions PRIMARY KEY (number), 
	CONSTRAINT uq_revisions_id UNIQUE (id), 
	CONSTRAINT fk_revisions_operation_id FOREIGN KEY(operation_id) REFERENCES operations (id)
);
INSERT INTO "revisions" VALUES(1,'01a2d5f56ee17fdd80e81b632995ee2c','01a2d5f56ee07fea87c62b7902358c43','01a2d5f56ecf77338d83be21c833e12b','analyses','01a2d5f56ee175708fc2933281e9d73d','{"removed":true}','{"removed":false}');
INSERT INTO "revisions" VALUES(2,'01a2d5f56ee47066834986554ebf4195','01a2d5f56ee37b3e830739ffefcd231e','01a2d5f56ecf78a9833abed6a93242f6','analyses','01a2d5f56ee37d288003245e2e0a6e03','{"removed":true}','{"removed":false}');
INSERT INTO "revisions" VALUES(3,'01a2d5f56ee57e8b8432b971d65f526b','01a2d5f56ee578718224081db6c1e40a','01a2d5f56ecf78a9833abed6a93242f6','comments','01a2d5f56ee57a528615e0129058e047','{"removed":true}','{"removed":false}');
CREATE TABLE sentences (
	id CHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	removed BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	document_id CHAR(32) NOT NULL, 
	position INTEGER NOT NULL, 
	tokenization_id CHAR(32), 
	folded TEXT NOT NULL, 
	label TEXT, 
	comments TEXT NOT NULL, 
	line INTEGER NOT NULL, 
	problem TEXT, 
	problem_line INTEGER, 
	"before" TEXT NOT NULL, 
	"after" TEXT NOT NULL, 
	source TEXT, 
	CONSTRAINT pk_sentences PRIMARY KEY (id), 
	CONSTRAINT fk_sentences_document_id FOREIGN KEY(document_id) REFERENCES documents (id)
);
INSERT INTO "sentences" VALUES('01a2d5f56ecf77338d83be21c833e12b',1,0,1.79888596142345738408e+09,'01a2d5f56ec976318cf6876d722e3124',0,'01a2d5f56ecf7760870b66f4e3b72875','owls hunt',NULL,'[]',1,NULL,NULL,'','','( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt))))');
INSERT INTO "sentences" VALUES('01a2d5f56ecf78a9833abed6a93242f6',1,0,1.79888596142354345325e+09,'01a2d5f56ec976318cf6876d722e3124',1,'01a2d5f56ecf78b78968697b8eab2eaa','mice hide',NULL,'[]',2,NULL,NULL,'
','
','( (S (NP-SBJ (NNS Mice)) (VP (VBP hide))))');
CREATE TABLE settings (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY ("key")
);
INSERT INTO "settings" VALUES('id','"01a2d5f5-6eb5-758e-8321-74cf30b7c30e"');
INSERT INTO "settings" VALUES('head_rules','"# Head and argument rules for English treebanks in the Penn style.\n#\n# A pattern is a list of alternatives, separated by spaces. `NP` matches a category,\n# `VB*` any category that starts so, and `-SBJ` any label with that function tag.\n\npunctuation = \", . : `` '''' \\\" -LRB- -RRB- HYPH NFP\"\nconjunctions = \"CC CONJP\"\nverbs = \"VB* V\"\ncopulas = [\"be\", \"am\", \"is\", \"are\", \"was\", \"were\", \"been\", \"being\", \"''s\", \"''re\", \"''m\", \"\u2019s\", \"\u2019re\", \"\u2019m\"]\n\n# Supertags name their anchors coarsely. Tags that are not listed stand for themselves.\n# The first tag of a class is given to a word when an edit moves it into that class.\n[anchors]\nN = \"NN NNS NNP NNPS PRP EX\"\nV = \"VB VBD VBG VBN VBP VBZ MD\"\nA = \"JJ JJR JJS\"\nAd = \"RB RBR RBS\"\nD = \"DT PDT PRP$\"\nPunct = \", . : `` '''' \\\" -LRB- -RRB- HYPH NFP\"\n\n# For each kind of phrase, patterns for its head child, in order of priority. The first\n# child that matches is the head, or the last one if the pattern starts with `last`.\n# Only the first conjunct is searched. Failing all, the head is a child of the phrase''s\n# own category, and then the first child that is not punctuation.\n[heads]\n\"S SINV SQ\" = [\"VP\", \"-PRD\", \"VB* V MD\", \"S SINV SQ SBARQ\", \"ADJP\", \"NP\"]\n\"SBAR SBARQ\" = [\"S SQ SINV\", \"SBAR SBARQ\", \"FRAG\"]\n\"VP\" = [\"VP\", \"-PRD\", \"VB* V\", \"MD\", \"TO\"]\n\"PP WHPP\" = [\"IN TO\", \"VBG VBN\", \"RP\", \"PP\"]\n\"ADJP WHADJP\" = [\"last JJ*\", \"VBN VBG\", \"ADJP\"]\n\"ADVP WHADVP\" = [\"last RB* WRB\", \"ADVP\"]\n\"QP\" = [\"$\", \"last CD\"]\n\"NP NML NX WHNP\" = [\"last NN* N\", \"NP NML NX WHNP\", \"last CD JJ* PRP QP ADJP\"]\n\n[arguments]\nsubject = \"-SBJ\"\n# A predicate heads its clause unless it is clausal, or a verb other than a copula is beside it.\npredicate = \"-PRD\"\nclauses = \"S SINV SQ SBAR SBARQ\"\nothers = \"-DTV -CLR -PUT -PRD\"\nagent = \"-LGS\"\nadverbial = \"-ADV -TMP -LOC -DIR -MNR -PRP -EXT -BNF -VOC\"\n# Where no child is tagged as the subject, it is the last of these before the head.\nuntagged_subject = { \"S SQ\" = \"NP\" }\n# Children after the head that are arguments, unless they are adverbial.\nobjects = { \"VP\" = \"NP S SBAR SQ SBARQ\" }\n# The first such child after the head word is its complement.\ncomplement = { \"PP WHPP\" = \"NP WHNP NML S SBAR SBARQ ADJP ADVP PP UCP QP\" }\n# Children before the head.\nfronted = { \"SBAR SBARQ\" = \"WH*\" }\ncomplementizers = { \"SBAR\" = \"IN DT -NONE-\" }\n\n# These phrases, with these head words, join the elementary tree of the word that selects them.\n[coanchors]\nparticles = { \"PRT\" = \"*\" }\nprepositions = { \"PP\" = \"IN TO RP\" }\n\n# In a tree without function tags, an object that starts or ends with one of these is adverbial.\n[untagged]\ntemporal_nouns = [\n    \"today\", \"yesterday\", \"tomorrow\", \"tonight\", \"morning\", \"afternoon\", \"evening\", \"night\",\n    \"week\", \"weekend\", \"month\", \"year\", \"monday\", \"tuesday\", \"wednesday\", \"thursday\", \"friday\",\n    \"saturday\", \"sunday\",\n]\nsubordinators = [\n    \"after\", \"although\", \"as\", \"because\", \"before\", \"if\", \"once\", \"since\", \"so\", \"though\",\n    \"unless\", \"until\", \"when\", \"whenever\", \"whereas\", \"while\",\n]\n"');
CREATE TABLE tokenizations (
	id CHAR(32) NOT NULL, 
	sentence_id CHAR(32) NOT NULL, 
	words TEXT NOT NULL, 
	text TEXT, 
	offsets TEXT, 
	CONSTRAINT pk_tokenizations PRIMARY KEY (id), 
	CONSTRAINT fk_tokenizations_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentences (id)
);
INSERT INTO "tokenizations" VALUES('01a2d5f56ecf7760870b66f4e3b72875','01a2d5f56ecf77338d83be21c833e12b','["Owls","hunt"]',NULL,NULL);
INSERT INTO "tokenizations" VALUES('01a2d5f56ecf78b78968697b8eab2eaa','01a2d5f56ecf78a9833abed6a93242f6','["Mice","hide"]',NULL,NULL);
CREATE INDEX ix_operations_unexported ON operations (unexported_since);
CREATE INDEX ix_operations_stack ON operations (author, stack, number);
CREATE INDEX ix_sentences_order ON sentences (document_id, position);
CREATE INDEX ix_sentences_broken ON sentences (document_id) WHERE problem IS NOT NULL;
CREATE INDEX ix_revisions_sentence ON revisions (sentence_id);
CREATE INDEX ix_revisions_operation ON revisions (operation_id);
CREATE INDEX ix_tokenizations_sentence ON tokenizations (sentence_id);
CREATE UNIQUE INDEX ix_analyses_key ON analyses (sentence_id, layer, kind, author);
CREATE INDEX ix_comments_analysis ON comments (analysis_id);
COMMIT;
