import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pptx
import pytest

from autok_gui import __version__
from autok_gui.analysis.describing.cards import examples, full_cards
from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.settings import Settings
from autok_gui.progress import Cancelled, Progress
from autok_gui.report.formats import SUFFIXES
from autok_gui.report.writing import write_report


@pytest.fixture(scope="module")
def customers(analysed, kmeans):
    return analysed("customers", kmeans(k_max=7))


def drawings(page):
    return [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page, flags=re.S)]


def blobs(folder, rows, names):
    rng = np.random.default_rng(0)
    points = 3 * rng.normal(size=(rows, len(names))) + 14 * (np.arange(rows) % 2)[:, None]
    pl.DataFrame(points, names, orient="row").write_csv(folder / "blobs.csv")
    return folder / "blobs.csv"


def test_report_has_the_windows_verdict_cards_and_notices(customers, words):
    text = words(customers)
    assert headline(customers) in text
    for card in full_cards(customers, Progress()):
        assert card.finding in text and card.money.phrase in text
        assert " ".join(card.sentences) in text and card.rule and card.rule in text
    assert all(str(notice) in text for notice in customers.features.notices)
    assert str(customers.table.column("zip").set_aside) in text
    assert f"silhouette was {customers.clustering.silhouette(Progress()).mean:.2f}" in text
    assert f"AutoK {__version__} (Python" in text
    assert f"NumPy {np.__version__}" in text


def test_the_page_tells_the_story_of_the_slides_in_their_order(customers, written):
    titled = replace(customers, settings=replace(customers.settings, title="Our <5> kinds"))
    headings = map(unescape, re.findall("<h[12].*?>(.*?)<", written(titled).read_text("utf-8")))
    slides = pptx.Presentation(written(titled, ".pptx")).slides
    titles = [slide.shapes.title.text for slide in slides]
    assert [heading for heading in headings if heading in titles] == titles
    assert titles[0] == "Our <5> kinds" and titles[-1] == "Appendix: Methods"


def test_listed_typical_rows_have_no_filled_blanks(customers):
    rows = [row for found in examples(customers, Progress()) for row in found.central]
    assert len(rows) == 5 * customers.k
    for name in customers.features.recipe.columns:
        assert not np.isnan(customers.table.numbers(name)[rows]).any()


def test_report_needs_no_other_file(customers, written):
    page = written(customers).read_text("utf-8")
    assert len(drawings(page)) == 3 + customers.k
    assert not re.search(r"\b(src|href)=\"(?!#|data:)|url\((?!#)|<script|<link", page)


def test_users_text_stays_text_in_the_page_and_its_drawings(analysed, kmeans, written, tmp_path):
    analysis = analysed(blobs(tmp_path, 60, ["age<limit", 'R&D "x"']), kmeans(k_max=3))
    analysis = analysis.renamed(0, "<b>우수</b> {{ 고객 }}\x01").annotated(1, "<i>a\u202e12\nb & c")
    page = written(analysis).read_text("utf-8")
    assert "<b>우수" not in page and "\x01" not in page
    assert "&lt;b&gt;우수&lt;/b&gt; {{ 고객 }}" in page
    assert re.search(r"<p>&lt;i&gt;a12</p>\s*<p>b &amp; c</p>", page)
    drawn = " ".join(drawings(page)[0].itertext()).lower()
    assert "age<limit" in drawn and 'r&d "x"' in drawn


def test_numbers_are_rounded_even_in_example_rows(analysed, kmeans, words, tmp_path):
    text = words(analysed(blobs(tmp_path, 60, ["a", "b"]), kmeans(k_max=3)), name_rows=True)
    assert "Borderline" in text
    assert not re.search(r"\d\.\d{6}", text)


def test_samples_are_stated(analysed, kmeans, words, tmp_path):
    text = words(analysed(blobs(tmp_path, 4000, ["a"]), kmeans(k_max=3)))
    assert "estimated on a sample of" in text


def test_a_wide_table_shows_its_top_columns_and_says_so(analysed, kmeans, words, tmp_path):
    source = blobs(tmp_path, 60, [f"v{i}" for i in range(200)])
    assert "These are the top 25 of 200 columns." in words(analysed(source, kmeans(k_max=3)))


def test_known_groups_are_compared(analysed, kmeans, words):
    analysis = analysed("penguins", replace(kmeans(k_min=3, k_max=3), compare_with="species"))
    agreement, text = analysis.clustering.agreement("species"), words(analysis)
    assert f"adjusted Rand index is {agreement.ari:.2f}" in text
    assert "Group Adelie Chinstrap Gentoo" in text
    for label, counts in zip(agreement.labels, agreement.counts, strict=True):
        line = " ".join(str(count or "–") for count in counts)
        assert f"{analysis.names(Progress())[label]} {line}" in text


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"method": "dbscan", "eps": 0.5, "min_points": 4}, "eps = 0.5, minimum points = 4"),
        ({"method": "dbscan", "eps": 1e-6, "min_points": 9}, "This gave 0 clusters."),
        ({"method": "hierarchical"}, "linkage: Ward"),
        ({"method": "kmeans", "k_min": 3, "k_max": 3}, "The analyst chose k = 3."),
        ({"method": "auto", "k_max": 5}, "The method was set to Automatic, which chose"),
    ],
)
def test_methods_paragraph_fits_the_method(analysed, words, options, expected):
    assert expected in words(analysed("iris", Settings().with_fit(**options)), ".pptx")


def test_methods_say_which_columns_were_weighed_down(analysed, kmeans, words, tmp_path):
    source = blobs(tmp_path, 200, ["cm", "kg"])
    pl.read_csv(source).with_columns(inches=pl.col("cm") / 2.54).write_csv(source)
    assert "Variables that repeat another (inches)" in words(analysed(source, kmeans(k_max=3)))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_cancelling_at_the_last_step_leaves_the_old_file(customers, tmp_path, suffix):
    target = tmp_path / f"report{suffix}"
    target.write_text("old")
    progress = Progress(lambda done, step: step.code == "reporting" and done > 0.6 and stop())
    stop = progress.cancel
    with pytest.raises(Cancelled):
        write_report(customers, target, progress)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(target, "old")]
