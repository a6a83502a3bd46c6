"""Export for SPSS, with labels and missing values, and the group as a labelled variable."""

import errno
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import pyreadstat

from autok_gui.atomic import scratch_beside
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.abandonable import abandonable
from autok_gui.tables.columns.numbers import means_missing
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.spss_weight import declare_weight
from autok_gui.tables.table import Column, Table, as_text
from autok_gui.tables.write.sheet import Sheet, TableSheet
from autok_gui.tables.write.typed import of_one_type, typed
from autok_gui.tables.write.watched import WRITING

# SPSS's limits, in bytes of UTF-8.
_LONGEST_NAME, _LONGEST_LABEL, _LONGEST_VALUE_LABEL, _LONGEST_TEXT = 64, 255, 120, 32_767
_RESERVED = {"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"}
_LARGEST_WHOLE = 2**53  # that a float holds exactly
_OUTLIER_CODE = 0
_OFF_SCALE_CODE = 901  # the first for answers such as “Don't know”; no scale is this long
_CLUSTER, _GROUP_NAME, *_, _PREVIOUS_CLUSTER = RESULT_COLUMNS


@dataclass(frozen=True, eq=False)
class _Variable:
    values: pl.Series  # named as in the table
    label: str = ""
    value_labels: dict[Any, str] = field(default_factory=dict)
    missing: list[Any] = field(default_factory=list)
    measure: str = "nominal"
    form: str = ""
    is_weight: bool = False


def write_spss(
    main: TableSheet, _: Sequence[Sheet | TableSheet], path: Path, progress: Progress
) -> tuple[Message, ...]:
    found = []
    for done, column in enumerate(main.table.columns):
        progress.report(0.3 * done / len(main.table.columns), WRITING)
        found.append(_source_variable(main.table, column))
    found += _result_variables(main.added)
    variables = dict(zip(variable_names([each.values.name for each in found]), found, strict=True))
    content = io.BytesIO(abandonable(lambda: _file_content(variables, path), progress))
    weights = [each.is_weight for each in found if each.values.dtype != pl.String]
    if any(weights):
        declare_weight(content, weights.index(True))
    with path.open("wb") as file:
        file.write(content.getbuffer())
    return ()


def variable_names(wanted: Sequence[str]) -> list[str]:
    """Names that SPSS accepts, unique in any case. One that is already legal stays as it is."""

    def legal(name: str) -> str:
        stem = re.sub(r"[^\w.$#@]+", "_", unicodedata.normalize("NFC", name)).strip("_.")
        usable = stem[:1].isalpha() and stem.lower() not in _RESERVED
        return _cut(stem if usable else f"v_{stem}", _LONGEST_NAME).rstrip("_.")

    names: dict[int, str] = {}
    taken: set[str] = set()
    for at in sorted(range(len(wanted)), key=lambda at: legal(wanted[at]) != wanted[at]):
        name = stem = legal(wanted[at])
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = _cut(stem, _LONGEST_NAME - len(f"_{copy}")) + f"_{copy}"
        taken.add(name.casefold())
        names[at] = name
    return [names[at] for at in range(len(wanted))]


def _file_content(variables: dict[str, _Variable], draft: Path) -> bytes:
    """pyreadstat writes only to a path, and goes on after Cancel, so it gets one of its own."""
    labels = [
        each.label or ("" if each.values.name == name else each.values.name)
        for name, each in variables.items()
    ]
    with scratch_beside(draft) as scratch:
        path = scratch / "table.sav"
        try:
            pyreadstat.write_sav(
                pl.DataFrame({name: each.values for name, each in variables.items()}),
                path,
                column_labels=[_cut(label, _LONGEST_LABEL) or None for label in labels],
                variable_value_labels={
                    name: {
                        code: _cut(label, _LONGEST_VALUE_LABEL)
                        for code, label in each.value_labels.items()
                    }
                    for name, each in variables.items()
                },
                missing_ranges={name: each.missing for name, each in variables.items()},
                variable_measure={name: each.measure for name, each in variables.items()},
                variable_format={name: each.form for name, each in variables.items() if each.form},
                row_compress=True,
            )
        except pyreadstat.ReadstatError as error:
            raise OSError(errno.EIO, str(error)) from error
        return path.read_bytes()


def _source_variable(table: Table, column: Column) -> _Variable:
    cells = of_one_type(table, column)
    label = column.own_name or column.label
    if column.kind == Kind.ORDERED and cells.dtype == pl.String and not column.value_labels:
        return replace(_coded_answers(table, column), label=label)
    if cells.dtype == pl.String and column.kind == Kind.NUMBER:
        cells, column = _with_coded_gaps(table, column)
    variable = _plain(cells)
    if variable.values.dtype == pl.String:
        labels: dict[Any, str] = dict(column.value_labels)
        missing: list[Any] = list(column.declared_missing_text)
    else:
        labels = {float(code): text for code, text in column.value_labels} or variable.value_labels
        missing = _missing_values(column, variable.values)
    levels = {Kind.NUMBER: "scale", Kind.DATE: "scale", Kind.ORDERED: "ordinal"}
    measure = column.measure or levels.get(column.kind, "nominal")
    form = column.spss_format or variable.form
    return _Variable(variable.values, label, labels, missing, measure, form, column.declared_weight)


def _plain(cells: pl.Series) -> _Variable:
    """SPSS has floats, dates, times and text."""
    kind = cells.dtype
    if kind == pl.Boolean:
        return _Variable(cells.cast(pl.Float64), value_labels={0: "FALSE", 1: "TRUE"}, form="F1.0")
    if kind == pl.Duration:
        return _Variable(cells.dt.total_microseconds() / 1e6, form="TIME15.2")
    if kind.is_temporal() and not getattr(kind, "time_zone", None):
        return _Variable(cells)
    if kind.is_numeric():
        numbers = (as_text(cells) if kind == pl.Float32 else cells).cast(pl.Float64)
        numbers = numbers.set(~numbers.is_finite().fill_null(True), None)
        if not kind.is_integer():
            return _Variable(numbers, measure="scale", form="F12.3")
        if (numbers.abs() < _LARGEST_WHOLE).all():
            return _Variable(numbers, form="F16.0" if (numbers.abs() >= 1e7).any() else "F8.0")
    text = as_text(cells).fill_null("")
    if (text.str.len_bytes() > _LONGEST_TEXT).any():
        raise UserError(
            message(
                "cell_too_long_for_spss",
                "A cell in “{column}” is longer than SPSS can hold. Save the table as CSV instead.",
                column=cells.name,
            )
        )
    return _Variable(text)


def _coded_answers(table: Table, column: Column) -> _Variable:
    """Worded answers become 1, 2, 3 in scale order, and those off the scale declared missing."""
    places, levels = table.categories(column.name)
    text = table.cells[column.name].str.strip_chars().replace("", None)
    others = text.filter(places < 0).drop_nulls().unique().sort().to_list()
    codes = {answer: float(code) for code, answer in enumerate(others, _OFF_SCALE_CODE)}
    off_scale = text.replace_strict(codes, default=None, return_dtype=pl.Float64).to_numpy()
    values = pl.Series(column.name, np.where(places < 0, off_scale, places + 1.0), nan_to_null=True)
    labels = dict(enumerate(levels, 1)) | {int(code): answer for answer, code in codes.items()}
    missing = [{"lo": _OFF_SCALE_CODE, "hi": _OFF_SCALE_CODE + len(others) - 1}] if others else []
    return _Variable(values, "", labels, missing, "ordinal", "F3.0")


def _with_coded_gaps(table: Table, column: Column) -> tuple[pl.Series, Column]:
    """Words such as “refused” among numbers become labelled missing values, below all others."""
    cells, found = table.cells[column.name], typed(table, column)
    if found is None or found.has_unit or not found.values.dtype.is_float():
        return cells, column
    words = cells.filter(found.values.is_null()).drop_nulls().unique().sort()
    if not means_missing(words).all() or (found.values <= -_OFF_SCALE_CODE).any():
        return cells, column
    codes = {word: float(-code) for code, word in enumerate(words, _OFF_SCALE_CODE)}
    coded = cells.replace_strict(codes, default=None, return_dtype=pl.Float64)
    return coded.fill_null(found.values), replace(
        column,
        value_labels=tuple((str(code), word) for word, code in codes.items()),
        declared_missing=((min(codes.values()), max(codes.values())),),
    )


def _missing_values(column: Column, values: pl.Series) -> list[Any]:
    """SPSS takes three values, or a range and one value, so more are joined into a range."""
    declared = list(column.declared_missing)
    found = [(c, c) for c in column.missing_codes if not any(a <= c <= b for a, b in declared)]
    ranges = sorted(declared + found)
    choices = [ranges]
    if len(ranges) > 2:
        (lowest, _), *_, (_, highest) = ranges
        choices += [[(lowest, ranges[-2][1]), ranges[-1]], [ranges[0], (ranges[1][0], highest)]]

    def count(choice: list[tuple[float, float]]) -> int:
        return sum(len(values.filter(values.is_between(low, high))) for low, high in choice)

    for choice in (*choices, declared or found[:3]):
        wide = sum(low < high for low, high in choice)
        if wide < 2 and len(choice) + wide <= 3 and count(choice) <= count(ranges):
            break
    return [{"lo": float(low), "hi": float(high)} for low, high in choice]


def _result_variables(added: pl.DataFrame) -> list[_Variable]:
    """The groups' names become the labels of their numbers, now and in an earlier table."""
    by_role = {re.sub(r" \(\d+\)$", "", cells.name): cells for cells in added}
    labels = {}
    if _CLUSTER in by_role:
        groups = as_text(by_role[_CLUSTER])
        names = as_text(by_role.pop(_GROUP_NAME, groups)).fill_null(groups)
        pairs = pl.DataFrame({"number": _group_numbers(groups), "name": names})
        labels = dict(pairs.drop_nulls().unique().sort("number").rows())
    return [
        _Variable(_group_numbers(as_text(cells)), value_labels=labels, form="F4.0")
        if role in (_CLUSTER, _PREVIOUS_CLUSTER)
        else _plain(cells)
        for role, cells in by_role.items()
    ]


def _group_numbers(groups: pl.Series) -> pl.Series:
    numbers = groups.cast(pl.Float64, strict=False).fill_null(_OUTLIER_CODE)
    return numbers.set(groups.is_null(), None)


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
