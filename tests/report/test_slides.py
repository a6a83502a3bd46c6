import io
from dataclasses import replace

import numpy as np
import openpyxl
import polars as pl
import pptx
import pytest

from autok_gui import i18n
from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.revising import split_group
from autok_gui.progress import Progress
from autok_gui.report.slides.text import SMALLEST, Passage, fitted, height_of

SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


@pytest.fixture(scope="module")
def penguins(analysed, kmeans):
    return analysed("penguins", kmeans(k_min=3, k_max=3))


def charts(slide):
    return [shape.chart for shape in slide.shapes if shape.has_chart]


def text_of(slide):
    return " ".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)


def test_title_overview_groups_comparison_and_method(penguins, written):
    first = penguins.groups_in_order[0].label
    titled = replace(penguins, settings=replace(penguins.settings, title="Our <3> kinds"))
    deck = pptx.Presentation(written(titled.annotated(first, "The big ones"), ".pptx"))
    slides, cards = list(deck.slides), full_cards(penguins, Progress())
    titles = [slide.shapes.title.text for slide in slides]
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert titles[:2] == ["Our <3> kinds", "Overview"]
    assert titles[3:7] == [*(card.name for card in cards), "How the groups differ"]
    assert titles[-1] == "Methods"
    sizes = charts(slides[1])[0].plots[0].series[0].values
    assert sizes == pytest.approx([card.share for card in cards], abs=1e-4)
    for part in ("The big ones", cards[0].amount, cards[0].rule, *cards[0].sentences):
        assert part in text_of(slides[3])
    assert any(shape.has_table for shape in slides[6].shapes)


def test_a_groups_bars_are_true_of_its_rows(analysed, kmeans, written):
    analysis = analysed("iris", kmeans(k_min=3, k_max=3))
    slides, checked = list(pptx.Presentation(written(analysis, ".pptx")).slides), 0
    for group, slide in zip(analysis.groups_in_order, slides[3:], strict=False):
        plot, members = charts(slide)[0].plots[0], analysis.clustering.labels == group.label
        shares = (series.values for series in plot.series)
        for statement, own, overall in zip(plot.categories, *shares, strict=True):
            name, span = statement.split(": ")
            if name == "species":
                continue
            limits = span.replace("up to", "-inf to").replace("or more", "to inf").split(" to ")
            values = analysis.table.numbers(name)
            inside = (values >= float(limits[0])) & (values <= float(limits[1]))
            assert (own, overall) == pytest.approx((inside[members].mean(), inside.mean()), 1e-4)
            checked += 1
    assert checked >= 9


def test_users_text_stays_text_on_slides(penguins, written):
    odd = penguins.renamed(0, "=1+1 <b> & \x01\x0bco").annotated(0, "a\x00b \u202e12")
    odd = replace(odd, settings=replace(odd.settings, title="\x07Title\ud800" + "x" * 300))
    slides = pptx.Presentation(written(odd, ".pptx")).slides
    own = next(slide for slide in slides if slide.shapes.title.text == "=1+1 <b> & co")
    assert "a b 12" in text_of(own)
    assert slides[0].shapes.title.text.startswith("Title xxx")


def test_a_label_that_looks_like_a_formula_is_none_in_a_charts_workbook(
    analysed, kmeans, written, tmp_path
):
    values = np.random.default_rng(0).normal(9 * (np.arange(60) % 2))
    pl.DataFrame({"=1+1": values}).write_csv(tmp_path / "t.csv")
    slides = pptx.Presentation(
        written(analysed(tmp_path / "t.csv", kmeans(k_max=3)), ".pptx")
    ).slides
    blob = charts(slides[3])[0].part.chart_workbook.xlsx_part.blob
    cell = openpyxl.load_workbook(io.BytesIO(blob)).active["A2"]
    assert (cell.value[:5], cell.data_type) == ("=1+1:", "s")


def test_answers_are_native_bars_that_diverge_from_the_neutral_one(
    analysed, kmeans, written, tmp_path
):
    rng, side = np.random.default_rng(0), np.arange(200) % 2
    questions = ["Prices are too high", "Staff are kind", "Parking is easy", "Stock is fresh"]
    given = {q: np.take(SCALE, 2 * side + rng.integers(0, 3, 200)) for q in questions}
    pl.DataFrame(given).write_csv(tmp_path / "survey.csv")
    analysis = analysed(tmp_path / "survey.csv", kmeans(k_min=2, k_max=2))
    slides = pptx.Presentation(written(analysis, ".pptx")).slides
    assert "agree that" in text_of(slides[3])
    own = next(slide for slide in slides if slide.shapes.title.text in questions)
    series = list(charts(own)[0].plots[0].series)
    assert [each.name for each in series[1:]] == SCALE
    middles = np.array([1, 1, 1, 0.5, 0, 0]) @ np.array([each.values for each in series])
    assert middles == pytest.approx(middles[0], abs=1e-3)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_many_groups_with_long_names_stay_on_the_slides(analysed, kmeans, written, language):
    i18n.set_language(language)
    analysis = analysed("penguins", kmeans(k_min=12, k_max=12))
    for label in range(12):
        analysis = analysis.renamed(label, f"{label} " + "Unhurried 충성 고객 " * 9)
    deck = pptx.Presentation(written(analysis.annotated(0, "A long note. " * 400), ".pptx"))
    for slide in deck.slides:
        for shape in slide.shapes:
            assert shape.left + shape.width <= deck.slide_width
            assert shape.top + shape.height <= deck.slide_height


def test_text_shrinks_before_it_is_cut():
    wanted = [Passage("A heading", 20), Passage("word " * 60, 16)]
    assert fitted(wanted, 300, 400) == wanted
    smaller = fitted(wanted, 300, 160)
    assert smaller[1].text == wanted[1].text and SMALLEST < smaller[1].size < 16
    cut = fitted(wanted, 300, 40)
    assert cut[0].text == "A heading" and cut[1].text.endswith("…") and height_of(cut, 300) <= 40


def test_after_a_split_the_methods_give_the_range_that_was_tried(analysed, kmeans, words):
    split = split_group(analysed("iris", kmeans(k_max=6)), 0, Progress())
    assert "fitted for k = 2 to 6" in words(split, ".pptx")


def test_the_members_of_a_short_table_are_listed_only_if_asked(analysed, kmeans, words):
    shops = analysed("monthly_sales", kmeans(k_max=4))
    names = [shops.table.row_name(row) for row in range(shops.table.row_count)]
    named, plain = (words(shops, ".pptx", name_rows=asked) for asked in (True, False))
    assert all(name in named and name not in plain for name in names)
