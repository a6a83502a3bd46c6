"""Each kind of column has its encoder, and a new kind needs nothing else."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.assigning.assign import assign
from autok_gui.analysis.pipeline import analyse
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.arrays import Floats
from autok_gui.features.encoders.base import BalancedEncoder
from autok_gui.features.encoders.registry import ENCODERS, encoder_type
from autok_gui.features.options import PrepareOptions
from autok_gui.methods.options import FitOptions
from autok_gui.progress import Progress
from autok_gui.project.archive import open_project, save_project
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class WordCounts(BalancedEncoder):
    """A whole kind of column: free text, as how often it uses each word."""

    stored_as, stored_fields = "word_counts", ("words", "factors")

    words: tuple[str, ...]
    factors: Floats

    @classmethod
    def accepts(cls, table, name):
        return table.column(name).kind is Kind.TEXT

    @classmethod
    def blank_rows(cls, table, name):
        return table.cells[name].is_null().to_numpy()

    @classmethod
    def fit(cls, table, name, rows, variance, progress):
        text = " ".join(table.cells[name][rows].drop_nulls())
        words = tuple(sorted({*re.findall("[a-z]+", text)}))
        spread = np.nanvar(cls(words, np.empty(0)).read(table, name, progress)[rows], axis=0).sum()
        return cls(words, np.full(len(words), np.sqrt(variance / spread)))

    @property
    def width(self):
        return len(self.words)

    @property
    def varies(self):
        return self.width > 1

    def read(self, table, name, progress):
        counts = [table.cells[name].str.count_matches(word).to_numpy() for word in self.words]
        return np.column_stack(counts).astype(float)

    def encode(self, values):
        return (values * self.factors).T

    def blanks(self, values):
        return np.isnan(values[:, 0])


@pytest.fixture
def text_encoder():
    ENCODERS.insert(0, WordCounts)
    yield
    ENCODERS.remove(WordCounts)


def remarks(texts, ages):
    cells = pl.DataFrame({"remark": texts, "age": np.array(ages, float)})
    return Table("remarks", cells, (Column("remark", Kind.TEXT), Column("age", Kind.NUMBER)))


@pytest.mark.parametrize(
    ("kind", "stored_as"),
    [
        (Kind.NUMBER, "number"),
        (Kind.DATE, "number"),
        (Kind.ORDERED, "ordered"),
        (Kind.OPTION, "ordered"),
        (Kind.CATEGORY, "category"),
        (Kind.CHOICES, "choices"),
    ],
)
def test_each_kind_has_its_encoder(kind, stored_as):
    table = Table("test", pl.DataFrame({"a": ["1", "2"]}), (Column("a", kind),))
    assert encoder_type(table, "a").stored_as == stored_as


def test_a_new_kind_is_fitted_stored_and_replayed(text_encoder, rng, tmp_path):
    texts = [f"{('late parcel', 'kind staff')[row % 2]} {row}" for row in range(80)]
    table = remarks([*texts, None], rng.normal(40, 5, 81))
    settings = Settings(
        prepare=PrepareOptions(("remark", "age")), fit=FitOptions("kmeans"), choice=Choice(k=2)
    )
    analysis = analyse(table, settings, Progress())
    features, (late, kind) = analysis.features, analysis.clustering.labels[:2].tolist()
    assert analysis.clustering.labels[:80].tolist() == [late, kind] * 40 and late != kind
    variances = features.points.var(axis=0)
    assert variances[np.equal(features.sources, "remark")].sum() == pytest.approx(1, abs=0.01)
    assert features.dataset.blanks.sum() == 4  # the blank remark, in each word's dimension

    save_project(analysis, tmp_path / "remarks.autok", Progress())
    opened = open_project(tmp_path / "remarks.autok", Progress())
    assert opened.features.recipe.encoders["remark"].words == ("kind", "late", "parcel", "staff")
    new = remarks(["such kind staff", "my parcel is late"], [40, 40])
    placed = assign(opened, new, {"remark": "remark", "age": "age"}, Progress())
    assert placed.labels.tolist() == [kind, late]
