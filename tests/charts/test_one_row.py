import numpy as np

from autok_gui.analysis.describing.one_row import story_of
from autok_gui.analysis.finding_rows import find_rows
from autok_gui.progress import Progress


def test_the_most_alike_are_the_nearest_other_rows(people):
    points, rows = people.features.points, people.features.rows
    nearest = rows[np.argsort(np.linalg.norm(points - points[7], axis=1))[1:11]]
    assert story_of(people, int(rows[7]), Progress()).alike == tuple(nearest)


def test_the_reason_is_the_column_that_parts_the_groups(grouped):
    noise, telling = np.random.default_rng(0).normal(size=(2, 80))
    analysis = grouped({"noise": noise, "telling": telling + np.repeat([0, 12], 40)})
    why = story_of(analysis, 0, Progress()).why
    assert why[0].startswith("It is clearly nearer") and why[1].startswith("telling: ")


def test_a_row_that_is_mostly_guessed_does_not_top_the_list(grouped):
    values = np.random.default_rng(0).normal(size=(6, 80)) + np.repeat([0, 6], 40)
    values[:, 1], values[:, 2] = values[:, 0], values[:, 0] + 0.3
    values[:2, 1] = np.nan
    analysis = grouped(dict(zip("abcdef", values, strict=True)))
    assert story_of(analysis, 0, Progress()).alike[0] == 2
    assert "2 blanks were estimated." in story_of(analysis, 1, Progress()).why


def test_a_whole_name_comes_before_part_of_one_and_before_other_cells(grouped):
    names = ["Chad", "Nigeria", "Niger", *(f"Land {chr(65 + at)}" for at in range(24))]
    rivers = ["Niger", *["Nile"] * 26]
    table = grouped({"country": names, "river": rivers, "x": np.arange(27) ** 1.5}).table
    assert find_rows(table, "niger", Progress()).tolist() == [2, 1, 0]
    assert not len(find_rows(table, ".*", Progress()))
