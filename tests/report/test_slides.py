import io
from dataclasses import replace

import numpy as np
import openpyxl
import polars as pl
import pptx
import pytest

from autok_gui import i18n
from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.describing.key_finding import key_finding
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


def table_of(slide):
    table = next(shape.table for shape in slide.shapes if shape.has_table)
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_the_second_slide_tells_the_story_and_the_method_comes_last(analysed, kmeans, written):
    analysis = analysed("customers", kmeans(k_min=8, k_max=8))
    analysis = replace(analysis, settings=replace(analysis.settings, title="Our <8> kinds"))
    analysis = analysis.annotated(analysis.groups_in_order[0].label, "Send a catalogue")
    slides = list(pptx.Presentation(written(analysis, ".pptx")).slides)
    cards, titles = full_cards(analysis, Progress()), [s.shapes.title.text for s in slides]
    assert titles[:10] == ["Our <8> kinds", key_finding(analysis), *(c.finding for c in cards)]
    for card, row in zip(cards, table_of(slides[1])[1:], strict=True):
        assert card.name in row[0] and row[2:] == [card.money.text, card.marks]
        assert row[1] == f"{card.share_text}\n{card.size}"
    for part in ("Next steps", "Send a catalogue", *cards[0].sentences):
        assert part in text_of(slides[2])
    assert titles[10].startswith("The groups differ most in") and len(table_of(slides[10])[0]) <= 7
    assert all(title.startswith("Appendix") for title in titles[11:])
    assert not any("α" in text_of(slide) for slide in slides[:11])


def test_a_groups_bars_are_its_means_and_can_be_heard(analysed, kmeans, written):
    analysis = analysed("iris", kmeans(k_min=3, k_max=3))
    slides = list(pptx.Presentation(written(analysis, ".pptx")).slides)
    plot, members = charts(slides[2])[0].plots[0], analysis.groups_in_order[0].label
    names = {analysis.table.title(name).lower(): name for name in analysis.features.recipe.numbers}
    own, overall = plot.series
    told = " ".join(slides[2].element.xpath(".//p:graphicFrame//p:cNvPr/@descr"))
    checked = [at for at, title in enumerate(plot.categories) if title.lower() in names]
    for at in checked:
        values = analysis.table.numbers(names[plot.categories[at].lower()])
        mean = values[analysis.clustering.labels == members].mean()
        figure = own.points[at].data_label.text_frame.text
        assert float(figure.split()[0]) == pytest.approx(mean, rel=0.02)
        assert own.values[at] / overall.values[at] == pytest.approx(mean / values.mean(), rel=1e-3)
        assert f"{plot.categories[at]}: This group {figure}" in told
    assert len(checked) >= 3
    (picture,) = (text for s in slides for text in s.element.xpath(".//p:pic//p:cNvPr/@descr"))
    assert all(name in picture for name in analysis.names(Progress()))


def test_a_third_language_is_one_catalogue(penguins, written, tmp_path, monkeypatch):
    catalogue = 'msgid "Next steps"\nmsgstr "Nächste Schritte"\n'
    (tmp_path / "de.po").write_text(catalogue, "utf-8")
    monkeypatch.setattr(i18n, "TRANSLATIONS", tmp_path)
    assert dict(i18n.LANGUAGES) == {"en": "English", "de": "Deutsch"}
    i18n.set_language("de_AT")
    slide = pptx.Presentation(written(penguins, ".pptx")).slides[2]
    assert "Nächste Schritte" in text_of(slide)
    assert set(slide.element.xpath(".//a:rPr/@lang")) == {"de-DE"}
    assert '<html lang="de-DE">' in written(penguins).read_text("utf-8")


def test_users_text_stays_text_on_slides(penguins, written):
    odd = penguins.renamed(0, "=1+1 <b> & \x01\x0bco").annotated(0, "a\x00b \u202e12")
    odd = replace(odd, settings=replace(odd.settings, title="\x07Title\ud800" + "x" * 300))
    slides = pptx.Presentation(written(odd, ".pptx")).slides
    own = next(slide for slide in slides if slide.shapes.title.text.startswith("=1+1 <b> & co"))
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
    blob = charts(slides[2])[0].part.chart_workbook.xlsx_part.blob
    cell = openpyxl.load_workbook(io.BytesIO(blob)).active["A2"]
    assert (cell.value[:4], cell.data_type) == ("=1+1", "s")


def test_answers_are_native_bars_that_diverge_from_the_neutral_one(
    analysed, kmeans, written, tmp_path
):
    rng, side = np.random.default_rng(0), np.arange(200) % 2
    questions = ["Prices are too high", "Staff are kind", "Parking is easy", "Stock is fresh"]
    given = {q: np.take(SCALE, 2 * side + rng.integers(0, 3, 200)) for q in questions}
    pl.DataFrame(given).write_csv(tmp_path / "survey.csv")
    analysis = analysed(tmp_path / "survey.csv", kmeans(k_min=2, k_max=2))
    slides = pptx.Presentation(written(analysis, ".pptx")).slides
    assert "agree that" in text_of(slides[2])
    own = next(slide for slide in slides if "How they answered" in slide.shapes.title.text)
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
    assert all(name in named for name in names)
    assert sum(name in plain for name in names) <= 3 * shops.k
