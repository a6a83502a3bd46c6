"""Lay out a model's folder as `autok_gui.embedding` reads it."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from autok_gui.embedding.model import DESCRIPTION_FILE, GRAPH_FILE, TOKENIZER_FILE, TextModel
from scripts.text_model.quantised_bert import Array, write_graph


def write_folder(
    model: TextModel, weights: Mapping[str, Array], config: Mapping[str, Any], tokenizer: bytes
) -> None:
    """Other files in the folder stay, and an interruption leaves no half-written one."""
    description = {name: value for name, value in asdict(model).items() if name != "folder"}
    model.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=model.folder) as name:
        draft = Path(name)
        write_graph(weights, config, draft / GRAPH_FILE)
        (draft / TOKENIZER_FILE).write_bytes(tokenizer)
        (draft / DESCRIPTION_FILE).write_text(json.dumps(description, indent=2), encoding="utf-8")
        # The description is what makes a folder count as a model, so it goes last.
        for path in sorted(draft.iterdir(), key=lambda path: path.name == DESCRIPTION_FILE):
            path.chmod(0o644)  # onnx lets only the owner read the weights
            path.replace(model.folder / path.name)
