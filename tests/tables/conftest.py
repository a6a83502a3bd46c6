import numpy as np
import openpyxl
import pytest

from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table


@pytest.fixture
def read(tmp_path):
    """read(text, bytes or a path, **options) gives the Table."""

    def run(content, name="table.csv", **options):
        path = content
        if isinstance(content, str | bytes):
            path = tmp_path / name
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, ReadOptions(**options), Progress())

    return run


@pytest.fixture(scope="session")
def stores():
    """Forty rows of a name and two measurements."""
    values = np.random.default_rng(1).uniform(10, 99, (40, 2)).round(1).tolist()
    return [(f"S-{n + 1:03}", visits, spend) for n, (visits, spend) in enumerate(values)]


@pytest.fixture
def workbook(tmp_path):
    def save(change=lambda book: None, name="book.xlsx", **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(tmp_path / name)
        return tmp_path / name

    return save
