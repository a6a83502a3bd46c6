"""What the table's own columns say about a partition, before any are merged or unrounded."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.latent_class.fit import ClassTerms, discrete_dimensions
from autok_gui.methods.sampled.models import posteriors
from autok_gui.methods.sampled.sample import FitSample

MOST_DIMENSIONS = 120  # enough to stand for a wide table, and quick to use a hundred times


@dataclass(frozen=True)
class ColumnFit:
    """A split along one idle category explains that column fully, and gains no likelihood."""

    class_fit: float  # log-likelihood for each row under latent classes, less a charge
    class_uncertainty: float
    best_discrete: float  # the largest share of a discrete column's variance that is explained
    mean_explained: float
    columns_explained: float  # how many columns take part, in effect


def fit_columns(sample: FitSample, labels: Ints, k: int) -> ColumnFit:
    dataset, classes = sample.shared(narrowed), sample.shared(_class_terms)
    members = (labels == np.arange(k)[:, None]).astype(float)
    coefficients = classes.maximise(members @ classes.terms.T)
    belonging, fit = posteriors(coefficients.T @ classes.terms)
    # Half of BIC's: the likelihood is not climbed, so it gains less from each parameter.
    charge = k * classes.parameters * np.log(len(labels)) / len(labels) / 4

    firsts = np.cumsum(dataset.widths) - dataset.widths
    centred, squares = sample.shared(_centred)
    between = ((members @ centred) ** 2 / members.sum(axis=1, keepdims=True)).sum(axis=0)
    totals = np.add.reduceat(squares, firsts)
    explained = np.add.reduceat(between, firsts) / (totals + 1e-300)
    return ColumnFit(
        fit - charge,
        float(1 - belonging.max(axis=0).mean()),
        float(explained[sample.shared(_discrete)[firsts]].max(initial=0)),
        float(explained.mean()),
        float(explained.sum() ** 2 / (explained @ explained + 1e-12)),
    )


def narrowed(sample: FitSample) -> Dataset:
    """Some columns, drawn in proportion to their variance, stand for all of a wide table's."""
    dataset, widths = sample.dataset, np.array(sample.dataset.widths)
    variances = np.add.reduceat(dataset.points.var(axis=0), np.cumsum(widths) - widths)
    waits = np.random.default_rng(sample.seed).exponential(size=len(widths))
    order = np.argsort(waits / (variances + 1e-290))
    kept = np.isin(np.arange(len(widths)), order[np.cumsum(widths[order]) <= MOST_DIMENSIONS])
    return Dataset(
        dataset.points[:, np.repeat(kept, widths)],
        tuple(widths[kept].tolist()),
        tuple(np.array(dataset.categorical)[kept].tolist()),
        None if dataset.blanks is None else dataset.blanks[:, kept],
    )


def _centred(sample: FitSample) -> tuple[Floats, Floats]:
    """With each dimension's sum of squares."""
    points = sample.shared(narrowed).points
    centred = points - points.mean(axis=0)
    return centred, (centred**2).sum(axis=0)


def _class_terms(sample: FitSample) -> ClassTerms:
    return ClassTerms(sample.shared(narrowed), sample.progress)


def _discrete(sample: FitSample) -> Bools:
    return discrete_dimensions(sample.shared(narrowed))
