"""Download the text model from the Hugging Face Hub, and prepare it for AutoK."""

import argparse
import hashlib
import json
import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from autok_gui.embedding.model import TextModel, user_folder
from scripts.text_model.folder import write_folder

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_CHECKSUMS = {
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "sentencepiece.bpe.model": "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}
_MOST_TOKENS = 128  # as it was trained
_WORDS = "embeddings.word_embeddings.weight"


def prepare(folder: Path, source: Path | None) -> None:
    config_file, tokenizer_file, weights_file = (_checked(name, source) for name in _CHECKSUMS)
    config = json.loads(config_file.read_bytes())
    weights = load_file(weights_file)
    # The model's words begin <s> <pad> </s> <unk>, and SentencePiece's <unk> <s> </s>.
    weights[_WORDS] = weights[_WORDS][np.r_[3, 0, 2, 4 : config["vocab_size"]]]
    identity = f"{NAME}@{_CHECKSUMS[weights_file.name][:12]}"
    model = TextModel(folder, NAME, identity, config["hidden_size"], _MOST_TOKENS)
    write_folder(model, weights, config, tokenizer_file.read_bytes())


def _checked(name: str, source: Path | None) -> Path:
    path = source / name if source else _downloaded(name)
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != _CHECKSUMS[name]:
            sys.exit(f"{path} is damaged, or is not from {NAME}.")
    return path


def _downloaded(name: str) -> Path:
    try:
        return Path(hf_hub_download(NAME, name, revision=_REVISION))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        sys.exit(
            f"{name} could not be downloaded: {error}\n"
            "Check the connection, or copy the model's files here and name their folder in --from."
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run model", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=user_folder(), help="default: %(default)s"
    )
    parser.add_argument(
        "--from",
        dest="source",
        metavar="FOLDER",
        type=Path,
        help=f"download nothing: this folder holds {', '.join(_CHECKSUMS)}",
    )
    arguments = parser.parse_args()
    print(f"Preparing {NAME} (Apache-2.0, 476 MB).", flush=True)
    try:
        prepare(arguments.folder.absolute(), arguments.source)
    except OSError as error:
        sys.exit(f"The model could not be prepared. {error}")
    print(f"The text model is in {arguments.folder}")


if __name__ == "__main__":
    main()
