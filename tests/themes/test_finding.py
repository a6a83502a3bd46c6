"""Comments fall into themes, with or without a text model."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score as ari

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.describing.cards import cards
from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.exporting.export import result_columns
from autok_gui.analysis.pipeline import Watchers, analyse
from autok_gui.analysis.readings import readings
from autok_gui.analysis.settings import Settings
from autok_gui.charts.map_axes import chosen_plane
from autok_gui.charts.map_layout import lay_out
from autok_gui.features.encoders import likeness, text
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from tests.embedding.tiny_model import write_tiny_model
from tests.themes.comments import ENGLISH, KOREAN, comments

SAME = {"Comment": "Comment"}


def names(analysis):
    return [card.name.lower() for card in cards(analysis)]


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The texts that it has been asked to embed."""
    words = sorted({word for each in comments(2000)[0] for word in each.split()})
    write_tiny_model(tmp_path / "model", words)
    monkeypatch.setenv("AUTOK_TEXT_MODEL", str(tmp_path / "model"))
    asked, embed = [], likeness.embed
    monkeypatch.setattr(likeness, "embed", lambda m, t, p: asked.extend(t) or embed(m, t, p))
    likeness._remembered.cache_clear()
    return asked


def test_a_list_of_comments_is_grouped_by_theme_and_named_by_its_words(themed):
    texts, topics = comments()
    analysis = themed({"No": range(1, 301), "Comment": texts})
    assert headline(analysis) == "6 themes in 300 comments"
    assert ari(topics, analysis.clustering.labels) > 0.95
    assert all(any(topic in name for name in names(analysis)) for topic in ENGLISH)
    assert "no_text_model" in [each.code for each in analysis.features.notices]


def test_korean_names_have_no_particles(themed):
    texts, topics = comments(topics=KOREAN)
    analysis = themed({"의견": texts})
    assert ari(topics, analysis.clustering.labels) > 0.8
    words = {word for name in names(analysis) for word in name.replace(",", "").split()}
    assert words >= {*KOREAN} and not words & {"배송이", "가격은", "직원들이", "커피도"}


def test_non_answers_and_strays_have_no_theme_and_the_export_says_why(themed):
    texts = [
        *comments()[0],
        "n/a",
        "없음",
        "Nothing to add.",
        " - ",
        None,
        "Zebras gallop quickly.",
    ]
    analysis = themed({"No": range(1, 307), "Comment": texts})
    added = result_columns(analysis, Progress())[300:]
    assert added["Cluster"].null_count() == 6
    assert added.to_series(-1).to_list() == ["No comment"] * 5 + ["Fits no theme"]


def test_what_is_denied_is_not_counted_as_said(themed):
    faults = [
        f"{thing} {fault} {when}."
        for thing in ("The lamp", "My lamp", "This lamp")
        for fault in ("does not work", "doesn't work", "is not working", "stopped working")
        for when in ("at all", "any more", "now", "since March")
    ]
    analysis = themed({"Comment": comments()[0] + faults})
    card = next(c for c in cards(analysis) if c.label == analysis.clustering.labels[-1])
    said = " ".join(card.sentences)
    assert "t work" in said and "“work" not in said


def test_the_order_of_the_rows_has_no_say(themed):
    texts = comments()[0]
    forth, back = (themed({"Comment": each}) for each in (texts, texts[::-1]))
    assert np.array_equal(forth.clustering.labels, back.clustering.labels[::-1])


def test_a_bare_list_keeps_its_first_comment_and_a_question_stays_a_header(analysed, tmp_path):
    texts = [each.replace(",", "") for each in comments(100)[0]]
    for first in ([], ["What could we do better for you?"], ["Comment"]):
        (tmp_path / "list.txt").write_text("\n".join(first + texts))
        assert analysed(tmp_path / "list.txt").table.row_count == 100


def test_beside_measurements_themes_are_offered_and_describe_the_groups(themed):
    (texts, topics), rng = comments(600), np.random.default_rng(1)
    lapsed = np.array(topics) == "delivery"
    analysis = themed(
        {
            "Spend": rng.normal(np.where(lapsed, 50, 300), 15).round(2),
            "Visits": rng.poisson(np.where(lapsed, 2, 25)),
            "Comment": texts,
        }
    )
    assert analysis.features.recipe.columns == ("Spend", "Visits")
    card = next(c for c in cards(analysis) if c.size == lapsed.sum())
    assert "often mention “delivery" in card.sentences[-1]
    offer = readings(analysis.units, analysis.settings)[0]
    assert str(offer.title) == "Find themes in “Comment”"
    assert analyse(analysis.source, offer.settings, Progress(), analysis).features.recipe.is_text


def test_a_rating_is_the_outcome_of_each_theme(themed):
    texts, topics = comments()
    stars = [5 - at % 2 if topic == "staff" else 1 + at % 3 for at, topic in enumerate(topics)]
    best = max(cards(themed({"Rating": stars, "Review": texts})), key=lambda c: c.outcome.value)
    assert "staff" in best.name.lower() and best.outcome.value > 4


def test_sentences_that_a_program_wrote_are_no_comments(themed):
    log = [f"Order {number} was sent to the depot on time" for number in range(100)]
    assert themed({"Note": log, "Kilos": np.arange(100) % 17 * 1.5}).features.recipe.columns == (
        "Kilos",
    )


def test_no_two_themes_overlap_on_the_map(themed):
    analysis = themed({"Comment": comments()[0]})
    layout, labels = (
        lay_out(analysis, chosen_plane(analysis), Progress()),
        analysis.clustering.labels,
    )
    places, centres = layout.places(np.arange(300)), layout.centres(analysis)
    apart = np.linalg.norm(places[:, None] - centres, axis=2)
    reach = np.array([apart[labels == label, label].max() for label in range(analysis.k)])
    assert ((apart <= reach).sum(axis=1) == 1).all()


def test_a_project_places_new_comments_in_its_themes(themed, tmp_path):
    (texts, topics), (new, new_topics) = comments(), comments(60, seed=5)
    analysis = themed({"Comment": texts})
    save_project(analysis, tmp_path / "p.autok", Progress())
    opened = open_project(tmp_path / "p.autok", Progress())
    opened.clustering.describe(Progress())
    assert names(opened) == names(analysis)
    placed = assign(opened, themed({"Comment": new}).source, SAME, Progress()).labels
    assert ari(topics + new_topics, [*analysis.clustering.labels, *placed]) > 0.95


def test_each_text_is_embedded_once_whatever_is_asked_next(model, themed):
    texts, topics = comments()
    analysis = themed({"Comment": texts})
    assert ari(topics, analysis.clustering.labels) > 0.7
    assert analysis.features.recipe.texts["Comment"].model == "tiny@1"
    analyse(analysis.source, Settings().with_fit(k_max=9), Progress(), analysis)
    assert sorted(model) == sorted({*texts})


def test_without_its_model_a_project_opens_but_places_nothing(model, themed, tmp_path, monkeypatch):
    analysis = themed({"Comment": comments()[0]})
    save_project(analysis, tmp_path / "p.autok", Progress())
    monkeypatch.setenv("AUTOK_TEXT_MODEL", "none")
    opened = open_project(tmp_path / "p.autok", Progress())
    assert np.array_equal(opened.clustering.labels, analysis.clustering.labels)
    with pytest.raises(UserError, match="text model “tiny”"):
        assign(opened, analysis.source, SAME, Progress())


def test_many_comments_give_a_first_answer_from_a_sample(themed, monkeypatch):
    (texts, topics), guesses = comments(900), []
    source = themed({"Comment": texts}).source
    monkeypatch.setattr(text, "MOST_LANDMARKS", 150)
    final = analyse(source, Settings(), Progress(), watchers=Watchers(provisional=guesses.append))
    [guess] = guesses
    assert guess.provisional and len(guess.features.rows) <= 150
    assert not final.provisional and ari(topics, final.clustering.labels) > 0.9
