import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.cluster.hierarchy import is_valid_linkage, leaves_list
from sklearn.metrics import adjusted_rand_score

from autok_gui.analysis.assigning.matching import match_columns
from autok_gui.analysis.assigning.new_rows import AssignOptions, new_rows, records_of
from autok_gui.analysis.pipeline import analyse, units_of
from autok_gui.analysis.readings import questions
from autok_gui.analysis.settings import Settings
from autok_gui.charts.heat_map import heat_chart, heat_order
from autok_gui.methods.extras import Tree
from autok_gui.methods.results import Verdict
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.project.parts.units import load_units, store_units
from autok_gui.report.drawing.output import as_picture
from autok_gui.reshape.options import RowsAs
from autok_gui.selection.goal import Goal
from autok_gui.selection.replicates import find_replicates
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read.reader import read_table

SWAPPED = Settings().with_units(swap=True)
KINDS = np.arange(12) % 6


def read(folder, frame):
    frame.write_csv(folder / "table.csv")
    return read_table(folder / "table.csv", ReadOptions(), Progress())


def sequenced(genes=6000, heading="Gene"):
    rng = np.random.default_rng(0)
    folds = np.where(rng.random((genes, 6)) < 0.04, 5, 1)[:, KINDS]
    means = rng.lognormal(4, 2, (genes, 1)) * folds * rng.lognormal(0, 0.7, len(KINDS))
    counts = pl.DataFrame(rng.poisson(rng.gamma(20, means / 20)), [f"Lib{n}" for n in range(12)])
    return counts.insert_column(0, pl.Series(heading, [f"G{row:05}" for row in range(genes)]))


def surveyed():
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(1, 1, 20), (60, 20)) * (rng.random((60, 20)) < 0.6)
    counts[:3, 0], counts[5, 1], counts[:, 2] = 99, 90_000, np.arange(60) < 2
    sites = pl.Series("Site", [f"Site {row}" for row in range(60)])
    return pl.DataFrame(counts, [f"Sp{at:02}" for at in range(20)]).insert_column(0, sites)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return analyse(read(tmp_path_factory.mktemp("genes"), sequenced()), SWAPPED, Progress())


def test_pairs_of_replicates_at_uneven_depth_are_natural_groups(samples):
    assert adjusted_rand_score(KINDS, samples.clustering.labels) == 1
    assert (samples.goal, samples.verdict) == (Goal.NATURAL, Verdict.CLEAR)


def test_the_most_varied_genes_are_used_as_log_counts_per_million(samples):
    counts = sequenced().drop("Gene").to_numpy()
    logs = np.log2(1 + counts / counts.sum(axis=0) * 1e6)
    varied = np.sort(np.argsort(-logs.var(axis=1))[:2000])
    used = samples.features.recipe.columns
    assert used == tuple(f"G{row:05}" for row in varied)
    assert np.allclose([samples.table.numbers(name) for name in used], logs[varied], atol=1e-3)
    assert {"most_varied", "by_log_counts"} <= {each.code for each in samples.units.statements}


def test_one_deeper_sample_is_normalised_like_the_saved_ones(samples, tmp_path):
    saved = replace(samples, units=load_units(store_units(samples), samples.settings)[0])
    again = sequenced().select("Gene", New=pl.col("Lib3") * 200).reverse()
    source = read(tmp_path, again)
    names = match_columns(saved, records_of(saved, source, Progress()))
    table = new_rows(saved, source, names, AssignOptions(), Progress()).units.table
    for name in samples.features.recipe.columns[:50]:
        assert table.numbers(name)[0] == pytest.approx(samples.table.numbers(name)[3], abs=1e-3)
    with pytest.raises(UserError, match="all the genes"):
        records_of(saved, read(tmp_path, again.head(500)), Progress())


@pytest.mark.parametrize(("heading", "is_asked"), [("Gene", 1), ("x", 1), ("Customer ID", 0)])
def test_the_swap_is_asked_about_for_genes_only(tmp_path, heading, is_asked):
    units = units_of(read(tmp_path, sequenced(2500, heading)), Settings(), Progress())
    answers = [answer for each in questions(units, Settings()) for answer in each.answers]
    assert sum(each.settings.reshape.units.swap for each in answers) == is_asked


def test_annotations_and_unassigned_reads_are_no_counts(tmp_path):
    counts = sequenced(300)
    lost = counts.head(1).with_columns(Gene=pl.lit("__no_feature"))
    frame = pl.concat([counts, lost]).with_columns(Length=pl.col("Lib0") % 977 + 200)
    listed = units_of(read(tmp_path, frame), SWAPPED, Progress()).listed
    assert listed.numbers("Total count").tolist() == list(counts.drop("Gene").sum().row(0))


def test_values_on_a_log_scale_are_not_normalised_again(tmp_path):
    logs = sequenced(300).with_columns(pl.exclude("Gene").log1p())
    assert units_of(read(tmp_path, logs), SWAPPED, Progress()).rows_as is RowsAs.VALUES


def test_neither_noise_nor_a_gradient_is_replicates():
    rng, pairs = np.random.default_rng(0), {4: np.arange(8) // 2}
    noise = rng.normal(size=(8, 400))
    assert not find_replicates(noise, pairs)
    assert not find_replicates(noise + np.arange(8)[:, None] * rng.normal(size=400), pairs)
    assert find_replicates(noise + 2 * rng.normal(size=(4, 400))[pairs[4]], pairs)


def test_every_count_of_a_species_is_real_and_every_site_is_in_the_drawn_tree(tmp_path):
    table = read(tmp_path, surveyed())
    assert not any(column.missing for column in table.columns)
    analysis = analyse(table, Settings().with_fit(method="hierarchical"), Progress())
    features, tree = analysis.features, analysis.fitted.extra(Tree)
    assert (len(tree.leaves), len(features.recipe.columns)) == (60, 20)
    drawn = heat_order(analysis, Progress()).rows
    assert (drawn == features.rows[leaves_list(tree.merges)]).all()
    assert len(heat_chart(analysis, Progress()).y.ticks) == 60


def test_the_heat_map_is_vector_art_with_trees_and_names(samples):
    chart, order = heat_chart(samples, Progress()), heat_order(samples, Progress())
    assert is_valid_linkage(order.row_tree) and len(chart.borders) == 5
    assert (len(chart.row_tree), len(chart.column_tree)) == (11, 79)
    svg = as_picture(chart, ".svg").decode()
    assert "<image" not in svg and svg.count('id="LineCollection') >= 2
    assert (len(re.findall(r">Lib\d+<", svg)), len(re.findall(r">G\d{5}<", svg))) == (12, 80)


def test_samples_that_are_called_after_people_are_not_named(tmp_path):
    frame = sequenced(300).rename({"Lib0": "Maria_Garcia_1", "Lib1": "John Smith"})
    analysis = analyse(read(tmp_path, frame), SWAPPED, Progress())
    assert not heat_chart(analysis, Progress()).y.ticks


def test_amounts_beside_some_rare_flags_are_no_species(tmp_path):
    rng = np.random.default_rng(0)
    amounts, flags = rng.poisson(np.arange(10, 90, 10), (60, 8)), rng.random((60, 6)) < 0.1
    assert not read(tmp_path, pl.DataFrame(np.hstack([amounts, flags]))).tallies
