"""Find the text model, and say which one it is."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from autok_gui.assets import CARRIED_MODEL
from autok_gui.notices import UserError, message

DESCRIPTION_FILE = "model.json"
GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "sentencepiece.model"


@dataclass(frozen=True)
class TextModel:
    """A folder that `./run model` prepared. Vectors can be compared if `identity` is equal."""

    folder: Path
    name: str
    identity: str
    dimensions: int
    most_tokens: int


def find_model(folder: Path | None = None) -> TextModel | None:
    """The one in `folder` or AUTOK_TEXT_MODEL, or else the installer's, or else the user's."""
    named = folder or os.environ.get("AUTOK_TEXT_MODEL")
    if named == "none":
        return None
    if named:
        return _described_in(Path(named).expanduser().absolute())
    for usual in (CARRIED_MODEL, user_folder()):
        if (usual / DESCRIPTION_FILE).is_file():
            return _described_in(usual)
    return None


def user_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("AutoK", appauthor=False) / "text-model"


def unusable(folder: Path) -> UserError:
    return UserError(
        message(
            "text_model_unusable",
            "The text model in {folder} is missing or damaged. Install AutoK again, or choose a "
            "folder that “./run model” prepared.",
            folder=str(folder),
        )
    )


def _described_in(folder: Path) -> TextModel:
    try:
        return TextModel(folder, **json.loads((folder / DESCRIPTION_FILE).read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise unusable(folder) from error
