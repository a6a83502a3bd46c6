import re
from html import unescape
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

from autok_gui import __version__
from autok_gui.analysis.cards import cards, examples
from autok_gui.analysis.settings import Settings
from autok_gui.analysis.summary import headline
from autok_gui.insight.heat import cell_text
from autok_gui.progress import Cancelled, Progress
from autok_gui.report.html import write_html
from autok_gui.report.svg import fitted, round_ticks, text_width


@pytest.fixture(scope="module")
def customers(analysed):
    return analysed("customers", Settings().with_fit(k_max=7))


@pytest.fixture
def report(tmp_path):
    def written(analysis):
        write_html(analysis, tmp_path / "report.html", Progress())
        return (tmp_path / "report.html").read_text("utf-8")

    return written


def words(page):
    return " ".join(unescape(re.sub(r"<style.*?</style>|<[^>]+>", " ", page, flags=re.S)).split())


def drawings(page):
    return [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page, flags=re.S)]


def blobs(folder, rows, names):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(rows, len(names))) + 12 * (np.arange(rows) % 2)[:, None]
    pl.DataFrame(points, names, orient="row").write_csv(folder / "blobs.csv")
    return folder / "blobs.csv"


def test_report_has_the_windows_verdict_cards_values_and_notices(customers, report):
    text = words(report(customers))
    assert headline(customers) in text
    for card in cards(customers):
        assert f"{card.badge} {card.name} {card.amount} {' '.join(card.sentences)}" in text
    top = customers.clustering.profile(Progress()).columns[0]
    assert " ".join(cell_text(top, group.label) for group in customers.groups_in_order) in text
    assert all(str(notice) in text for notice in customers.features.notices)
    assert str(customers.table.column("zip").set_aside) in text
    assert f"silhouette was {customers.clustering.silhouette(Progress()).mean:.2f}" in text
    assert f"AutoK {__version__} (Python" in text
    assert f"NumPy {np.__version__}" in text


def test_listed_typical_rows_have_no_filled_blanks(customers):
    rows = [row for found in examples(customers, Progress()) for row in found.central]
    assert len(rows) == 5 * customers.k
    for name in customers.features.recipe.columns:
        assert not np.isnan(customers.table.numbers(name)[rows]).any()


def test_report_needs_no_other_file(customers, report):
    page = report(customers)
    assert len(drawings(page)) == 4
    assert not re.search(r"\b(src|href)=|url\(|<script|<link", page)


def test_users_text_stays_text_in_the_page_and_its_drawings(analysed, report, tmp_path):
    analysis = analysed(blobs(tmp_path, 60, ["age<limit", 'R&D "x"']), Settings().with_fit(k_max=3))
    page = report(analysis.renamed(0, "<b>우수</b> {{ 고객 }}\x01"))
    assert "<b>우수" not in page
    assert "<b>우수</b> {{ 고객 }}" in words(page)
    assert {"age<limit", 'R&D "x"'} <= set(drawings(page)[0].itertext())


def test_samples_are_stated(analysed, report, tmp_path):
    text = words(report(analysed(blobs(tmp_path, 4000, ["a"]), Settings().with_fit(k_max=3))))
    assert "A sample of 3,000 of the 4,000 rows is drawn." in text
    assert "estimated on a sample of" in text


def test_a_wide_table_shows_its_top_columns_and_says_so(analysed, report, tmp_path):
    source = blobs(tmp_path, 60, [f"v{i}" for i in range(200)])
    text = words(report(analysed(source, Settings().with_fit(k_max=3))))
    assert "These are the top 25 of 200 columns." in text


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"method": "dbscan", "eps": 0.5, "min_points": 4}, "eps = 0.5, minimum points = 4"),
        ({"method": "dbscan", "eps": 1e-6, "min_points": 9}, "This gave 0 clusters."),
        ({"method": "hierarchical"}, "linkage: Ward"),
        ({"method": "affinity"}, "affinity propagation (similarity"),
        ({"k_min": 3, "k_max": 3}, "The analyst chose k = 3."),
    ],
)
def test_methods_paragraph_fits_the_method(analysed, report, options, expected):
    assert expected in words(report(analysed("iris", Settings().with_fit(**options))))


def test_cancelling_leaves_the_old_file(customers, tmp_path):
    target, progress = tmp_path / "report.html", Progress()
    target.write_text("old")
    progress.cancel()
    with pytest.raises(Cancelled):
        write_html(customers, target, progress)
    assert target.read_text() == "old"


def test_ticks_are_round_and_long_names_keep_both_ends():
    assert round_ticks(-3, 47, 5) == [0, 10, 20, 30, 40]
    short = fitted("CASH_ADVANCE_FREQUENCY_2024", 120)
    assert text_width(short) <= 120
    assert short.startswith("CASH")
    assert short.endswith("2024")
