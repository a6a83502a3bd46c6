"""Cells, labels and declared missing values from SPSS, Stata and SAS files, through pyreadstat."""

import codecs
import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
import pyreadstat

from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions, UnreadableTable
from autok_gui.tables.read import limits
from autok_gui.tables.read.grid import READING, NamedColumns
from autok_gui.tables.read.statistical_dates import from_sas, from_spss, from_stata
from autok_gui.tables.read.statistical_text import AS_BYTES, decoded
from autok_gui.tables.spss_weight import declared_weight
from autok_gui.tables.table import as_text

Dates = Callable[[pl.Series, str], pl.Series]
Parsed = tuple[dict[str, list[Any]], dict[str, Any]]  # the values, and what is said about them
_BYTES_A_CELL = 2 * limits.BYTES_A_CELL  # pyreadstat first makes a Python object of each
_LARGEST_WHOLE = 2**53  # that a float holds exactly
_REPORT_BYTES = 2**18
_FAILURES = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError)
_UNICODE_STATA = re.compile(rb"<release>(?:11[89]|1[2-9])")  # from Stata 14


@dataclass(frozen=True)
class _Program:
    name: str
    parse: Callable[..., tuple[Any, Any]]
    dates: Dates
    declares_encoding: bool = True


def read_spss(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    with path.open("rb") as source:
        if b"ENCRYPTED" in source.read(20):
            raise UserError(
                message(
                    "spss_password",
                    "This SPSS file is protected by a password. Save a copy without one and "
                    "open that.",
                )
            )
    program = _Program("SPSS", partial(pyreadstat.read_sav, user_missing=True), from_spss)
    found = _read(program, path, options, progress)
    with path.open("rb") as source:
        position = declared_weight(source)
    if position is not None:
        numeric = [cells.name for cells in found.cells if cells.dtype != pl.String]
        found.facts[numeric[position]]["declared_weight"] = True
    return found


def read_spss_portable(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    def parse(source: Any, encoding: str | None, **settings: Any) -> tuple[Any, Any]:
        return pyreadstat.read_por(source, **settings)  # the file has its own table of letters

    return _read(_Program("SPSS", parse, from_spss), path, options, progress)


def read_stata(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    with path.open("rb") as source:
        is_unicode = bool(_UNICODE_STATA.search(source.read(40)))
    program = _Program("Stata", pyreadstat.read_dta, from_stata, is_unicode)
    return _read(program, path, options, progress)


def read_sas_transport(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    program = _Program("SAS", pyreadstat.read_xport, from_sas, declares_encoding=False)
    return _read(program, path, options, progress)


def read_sas(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    def parse(source: Any, **settings: Any) -> tuple[Any, Any]:
        values, about = pyreadstat.read_sas7bdat(source, **settings)
        catalogue = _sas_catalogue(path)
        for name, form in about.variable_to_label.items():
            about.variable_value_labels[name] = catalogue.get(form, {})
        return values, about

    return _read(_Program("SAS", parse, from_sas), path, options, progress)


def _sas_catalogue(path: Path) -> dict[str, dict[Any, str]]:
    """SAS keeps value labels in a file of their own, beside the data."""
    for catalogue in (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")):
        with suppress(OSError, *_FAILURES), catalogue.open("rb") as source:
            return pyreadstat.read_sas7bcat(source, output_format="dict")[1].value_labels
    return {}


def _read(program: _Program, path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    encoding = options.encoding
    notices: tuple[Message, ...] = ()
    try:
        if parsed := program.declares_encoding and _if_decodable(program, path, options, progress):
            values, about = parsed
            encoding = encoding or _python_name(about["file_encoding"])
        else:
            parsed = _parse(program, path, AS_BYTES, options.most_rows, progress)
            (values, about), encoding, notices = decoded([*parsed], encoding)
    except (*_FAILURES, LookupError) as error:
        progress.check()  # pyreadstat turns Cancelled into a failed read
        raise UnreadableTable(_cannot_parse(program.name, error)) from error
    columns, facts = [], {}
    for name in about["column_names"]:
        progress.check()
        cells = _typed(name, values.pop(name), about["readstat_variable_types"][name])
        facts[name] = _facts(cells, about)
        if cells.dtype.is_numeric() and (form := about["original_variable_types"][name]):
            cells = _dated(cells, program.dates, form, facts[name])
            if program.name == "SPSS":
                facts[name]["spss_format"] = form
        columns.append(cells)
    frame = pl.DataFrame(columns)
    complete = not options.most_rows or frame.height <= options.most_rows
    return NamedColumns(frame, complete, facts, encoding, notices)


def _if_decodable(
    program: _Program, path: Path, options: ReadOptions, progress: Progress
) -> Parsed | None:
    try:
        return _parse(program, path, options.encoding, options.most_rows, progress)
    except _FAILURES as error:
        if _is_about_encoding(error):
            return None
        raise


def _parse(
    program: _Program, path: Path, encoding: str | None, most_rows: int | None, progress: Progress
) -> Parsed:
    def run(**settings: Any) -> tuple[Any, Any]:
        with _WatchedSource(path, progress) as source:
            return program.parse(source, output_format="dict", encoding=encoding, **settings)

    _, about = run(metadataonly=True)
    width, size = len(about.column_names), path.stat().st_size
    # Some programs do not declare the number of rows, so reading stops where a limit would.
    most = min(limits.MAX_ROWS, max(limits.free_memory(), 0) // (max(width, 1) * _BYTES_A_CELL))
    _check_fits(about.number_rows or 0, width, size)
    values, about = run(row_limit=(most_rows or most) + 1, disable_datetime_conversion=True)
    if (rows := max(map(len, values.values()), default=0)) > most:
        _check_fits(rows, width, size)
    return values, vars(about)


class _WatchedSource(io.BufferedReader):
    """The library's one long call reports progress, and can be cancelled, whenever it reads."""

    def __init__(self, path: Path, progress: Progress) -> None:
        super().__init__(io.FileIO(path))
        self._progress, self._size, self._unreported = progress, path.stat().st_size, 0

    def read(self, size: int | None = -1, /) -> bytes:
        self._unreported -= size or 0
        if self._unreported < 0:
            self._unreported = _REPORT_BYTES
            self._progress.report(self.tell() / self._size, READING)
        return super().read(size)


def _check_fits(rows: int, width: int, size: int) -> None:
    limits.check_shape(rows, width)
    limits.check_memory(rows * width * _BYTES_A_CELL + size)


def _is_about_encoding(error: Exception) -> bool:
    return isinstance(error, UnicodeError) or bool(re.search("encoding|character set", str(error)))


def _cannot_parse(program: str, error: Exception) -> Message:
    if _is_about_encoding(error):
        return message(
            "statistical_encoding",
            "The text in this {program} file is in another encoding than expected. "
            "Choose its encoding, such as CP949 for Korean.",
            program=program,
        )
    return message(
        "damaged_statistical",
        "This {program} file is damaged or incomplete. Copy it again, or open it in {program} "
        "and save it as XLSX or CSV.",
        program=program,
    )


def _typed(name: str, values: list[Any], stored_as: str) -> pl.Series:
    if stored_as == "string":
        return pl.Series(name, values, pl.String).replace("", None)
    numbers = pl.Series(name, values, pl.Float64, strict=False).fill_nan(None)
    if ((numbers % 1 == 0) & (numbers.abs() <= _LARGEST_WHOLE)).all():
        return numbers.cast(pl.Int64)
    if stored_as == "float":  # 0.1 in four bytes would otherwise show as 0.10000000149
        return numbers.cast(pl.Float32).cast(pl.String).cast(pl.Float64)
    return numbers


def _facts(cells: pl.Series, about: dict[str, Any]) -> dict[str, Any]:
    name, is_text = cells.name, cells.dtype == pl.String
    # Among numbers, letters label Stata's and SAS's special blanks, which arrive as blanks.
    labels = {
        code: label
        for code, label in about["variable_value_labels"].get(name, {}).items()
        if isinstance(code, str) == is_text and code == code and label.strip()
    }
    codes = sorted(labels)
    written = as_text(pl.Series(codes, dtype=pl.String if is_text else pl.Float64, strict=False))
    ranges = [(each["lo"], each["hi"]) for each in about["missing_ranges"].get(name, ())]
    measure = about["variable_measure"].get(name)
    facts = {
        "label": " ".join((about["column_names_to_labels"][name] or "").split()),
        "value_labels": tuple(zip(written, map(labels.get, codes), strict=True)),
        "declared_missing": () if is_text else tuple(map(_finite, ranges)),
        "declared_missing_text": tuple(low for low, _ in ranges) if is_text else (),
        "measure": measure if measure in ("nominal", "ordinal", "scale") else "",
    }
    return {key: fact for key, fact in facts.items() if fact}


def _finite(bounds: tuple[float, float]) -> tuple[float, float]:
    """SPSS's LOWEST and HIGHEST arrive as infinities."""
    return max(-sys.float_info.max, bounds[0]), min(sys.float_info.max, bounds[1])


def _dated(cells: pl.Series, dates: Dates, form: str, facts: dict[str, Any]) -> pl.Series:
    """A date has no codes, so those that are declared missing become blanks."""
    moments = dates(cells, form)
    if moments is cells:
        return cells
    facts.pop("value_labels", None)
    for low, high in facts.pop("declared_missing", ()):
        cells = cells.set(cells.is_between(low, high).fill_null(False), None)
    return dates(cells, form)


def _python_name(encoding: str | None) -> str | None:
    with suppress(LookupError):
        return codecs.lookup(encoding or "").name
    return None
