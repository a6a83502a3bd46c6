import re
import zipfile
from html import unescape

import pytest

from autok_gui.analysis.settings import Settings
from autok_gui.progress import Progress
from autok_gui.report.outline import ReportOptions
from autok_gui.report.writing import write_report


@pytest.fixture(scope="session")
def kmeans():
    return lambda **options: Settings().with_fit(method="kmeans", **options)


@pytest.fixture
def written(tmp_path):
    """written(analysis, ".pptx", name_rows=True) gives the path of that report."""

    def write(analysis, suffix=".html", **options):
        target = tmp_path / f"report{suffix}"
        write_report(analysis, target, Progress(), ReportOptions(**options))
        return target

    return write


@pytest.fixture
def words(written):
    """All the text of a report, that of its charts included, on one line."""

    def read(analysis, suffix=".html", **options):
        path = written(analysis, suffix, **options)
        if suffix == ".html":
            markup = path.read_text("utf-8")
        else:
            with zipfile.ZipFile(path) as parts:
                names = [name for name in parts.namelist() if name.endswith(".xml")]
                markup = " ".join(parts.read(name).decode() for name in names)
        text = re.sub(r"<style.*?</style>|<[^>]+>", " ", markup, flags=re.S)
        return " ".join(unescape(text).split())

    return read
