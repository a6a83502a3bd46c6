"""The .autok file: a zip of JSON, NumPy arrays and the cells as Parquet. Nothing in it runs."""

import json
import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import psutil
from cattrs.errors import ForbiddenExtraKeysError

from autok_gui import __version__
from autok_gui.analysis.result import Analysis
from autok_gui.atomic import replacing
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.project.encoding import decode, encode
from autok_gui.project.migrations import FORMAT_VERSION, migrate
from autok_gui.project.parts.whole import load_whole, store_whole
from autok_gui.tables.write.watched import WatchedFile

MOST_BYTES = 16_000_000_000
_MOST_JSON_BYTES = 64_000_000
_LEAST_BYTES_A_CELL = 8
_MANIFEST = "project.json"
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError,
    RuntimeError, ForbiddenExtraKeysError,
    pl.exceptions.PolarsError, pl.exceptions.PanicException,
)  # fmt: skip


def save_project(analysis: Analysis, target: Path, progress: Progress) -> None:
    saving = message("saving", "Saving the project")
    contents, arrays, frames = encode(store_whole(analysis))
    manifest = {"format": FORMAT_VERSION, "program": __version__, "contents": contents}
    text = json.dumps(manifest, ensure_ascii=False, default=lambda scalar: scalar.item())
    with (
        replacing(target) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.comment = analysis.source.name[:255].encode(errors="replace")
        archive.writestr(_MANIFEST, text)
        for position, cells in enumerate(frames):
            stored = archive.open(zipfile.ZipInfo(_cells_name(position)), "w", force_zip64=True)
            with WatchedFile(stored, progress) as parquet:
                cells.write_parquet(parquet)
        for position, array in enumerate(arrays):
            progress.report(position / len(arrays), saving)
            name = _array_name(position)
            # Deflating measurements takes seconds and saves next to nothing. A ZipInfo is stored.
            entry = zipfile.ZipInfo(name) if array.dtype.kind == "f" else name
            with archive.open(entry, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def open_project(path: Path, progress: Progress) -> Analysis:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, path.name, progress)
    except OSError as error:
        raise UserError(
            message(
                "project_unreadable",
                "“{name}” could not be opened: {cause}. Check that it is there and that you may "
                "read it.",
                name=path.name,
                cause=error.strerror or str(error),
            )
        ) from error
    except _DAMAGE as error:
        raise UserError(
            message(
                "project_damaged",
                "“{name}” is damaged, or is not an AutoK project. Open another copy of it, or "
                "start again from the table.",
                name=path.name,
            )
        ) from error


def _read(archive: zipfile.ZipFile, name: str, progress: Progress) -> Analysis:
    opening = message("opening_project", "Opening the project")
    members = archive.infolist()
    _refuse_past(_MOST_JSON_BYTES, archive.getinfo(_MANIFEST).file_size, name)
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["format"] > FORMAT_VERSION:
        raise UserError(
            message(
                "project_newer",
                "“{name}” was saved by a newer AutoK. Install the latest version to open it.",
                name=name,
            )
        )
    room = min(MOST_BYTES, psutil.virtual_memory().available)
    _refuse_past(room, sum(member.file_size for member in members), name)

    @cache
    def frame_at(position: int) -> pl.DataFrame:
        cells = pl.scan_parquet(archive.read(_cells_name(position)))
        cell_count = cells.select(pl.len()).collect().item() * len(cells.collect_schema())
        _refuse_past(room, cell_count * _LEAST_BYTES_A_CELL, name)
        return cells.collect()

    @cache
    def array_at(position: int) -> np.ndarray:
        progress.report(position / len(members), opening)
        with archive.open(_array_name(position)) as member:
            array: np.ndarray = np.lib.format.read_array(member, allow_pickle=False)
        return array

    contents = migrate(manifest["contents"], manifest["format"])
    return load_whole(decode(contents, array_at, frame_at))


def _cells_name(position: int) -> str:
    return f"cells-{position}.parquet" if position else "cells.parquet"


def _array_name(position: int) -> str:
    return f"arrays/{position}.npy"


def _refuse_past(most: int, size: int, name: str) -> None:
    if size > most:
        raise UserError(
            message(
                "project_too_large",
                "“{name}” is too large to open: it unpacks to {size} MB where there is room for "
                "{most} MB. Close other programs, or start again from the table.",
                name=name,
                size=size // 1_000_000,
                most=most // 1_000_000,
            )
        )
