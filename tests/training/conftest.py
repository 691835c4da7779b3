import string

import pytest

from tagstudio_resources import FOLDER


@pytest.fixture(scope="session")
def trees():
    return FOLDER / "sample" / "trees.mrg"


@pytest.fixture(scope="session")
def arcs():
    return FOLDER / "sample" / "dependencies.conllu"


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a Hugging Face encoder that reads letters, with random weights."""
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("hub") / "tiny"
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{each}" for each in letters)]
    BertTokenizerFast({piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return folder
