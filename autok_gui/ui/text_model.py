"""Let the user point to the folder of a text model, and remember it."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from autok_gui.embedding.model import DESCRIPTION_FILE, find_model
from autok_gui.i18n import tr
from autok_gui.notices import UserError
from autok_gui.ui import preferences
from autok_gui.ui.store import Store

_PREFERENCE, _VARIABLE = "text_model", "AUTOK_TEXT_MODEL"


def use_remembered_model() -> None:
    folder = preferences.text(_PREFERENCE)
    if folder and (Path(folder) / DESCRIPTION_FILE).is_file():
        os.environ.setdefault(_VARIABLE, folder)


def choose_text_model(parent: QWidget, store: Store) -> None:
    """Themes that were found in another way are found again, which Undo takes back."""
    folder = QFileDialog.getExistingDirectory(parent, tr("Folder of the text model"))
    try:
        model = find_model(Path(folder)) if folder else None
    except UserError as error:
        store.complain(error)
        return
    if model is None:
        return
    preferences.set_text(_PREFERENCE, folder)
    os.environ[_VARIABLE] = folder
    store.complain(None)
    used = store.analysis.features.recipe.texts.values() if store.analysis else ()
    if store.request and any(each.model != model.identity for each in used):
        source = store.request.source
        # A copy of the cells, since the pipeline would lend the old points to the same ones.
        store.load(replace(source, cells=source.cells.clone()), store.settings, undoable=True)
