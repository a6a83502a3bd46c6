"""The two XLSX number formats that carry meaning: leading zeros and percentages."""

import re
import warnings
import zipfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import polars as pl

_WORTH_READING = re.compile(rb'<xf [^>]*numFmtId="(?:9|10)"|formatCode="(?:[^"]*%|0[-0\\]+[";])')
_SAMPLE_ROWS = 100


def column_formats(path: Path, sheet: str) -> dict[str, str]:
    """The commonest format of the numbers at the top of each column, by column position."""
    if not _has_such_formats(path):
        return {}
    import openpyxl  # slow, but python-calamine gives no formats

    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # openpyxl rejects the styles of some programs in many ways; the values are read without it.
    with path.open("rb") as source, warnings.catch_warnings(action="ignore"), suppress(Exception):
        book = openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)
        book[sheet].reset_dimensions()
        for row in book[sheet].iter_rows(max_row=_SAMPLE_ROWS):
            for cell in row:
                if type(cell.value) in (int, float):
                    seen[str(cell.column - 1)][cell.number_format] += 1
    return {name: counts.most_common(1)[0][0] for name, counts in seen.items()}


def _has_such_formats(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        styles = "xl/styles.xml"
        return styles in archive.namelist() and bool(_WORTH_READING.search(archive.read(styles)))


def is_percent(form: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|\\.', "", form)


def zero_padded(cells: pl.Series, form: str) -> pl.Series | None:
    """Whole numbers as a format such as 00000 or 000-000 shows them; None for other formats."""
    form = form.split(";")[0].replace("\\", "")
    if not re.fullmatch(r"0[-0]+0", form):
        return None
    whole = cells.str.contains(r"^[0-9]+$")
    first, *others = (len(group) for group in form.split("-"))
    groups = rf"^([0-9]{{{first},}})" + "".join(rf"([0-9]{{{size}}})" for size in others) + "$"
    joined = "-".join(f"${{{number + 1}}}" for number in range(len(others) + 1))
    return cells.str.zfill(form.count("0")).str.replace(groups, joined).zip_with(whole, cells)
