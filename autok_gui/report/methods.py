"""The methods paragraph: what was done, in the terms that a paper would use."""

import platform

import numpy as np
import polars as pl

from autok_gui import __version__
from autok_gui.analysis.quality import score_text
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.summary import alpha_in_digits
from autok_gui.analysis.terms import LINKAGE_NAMES
from autok_gui.features.options import Scale
from autok_gui.i18n import mark, number, tr, trn
from autok_gui.insight.scores import Silhouette
from autok_gui.methods.options import Method, Start

MOST_COLUMNS_NAMED = 20

_SCALING = {
    Scale.AUTO: mark("Numeric variables were standardised."),
    Scale.STANDARD: mark("Numeric variables were standardised to mean 0 and variance 1."),
    Scale.ROBUST: mark("Numeric variables were scaled by their median and interquartile range."),
    Scale.RANGE: mark("Numeric variables were scaled to the range 0 to 1."),
    Scale.NONE: mark("Numeric variables were not scaled."),
}


def methods_paragraph(analysis: Analysis, silhouette: Silhouette | None) -> str:
    parts = [
        *_data(analysis),
        _method(analysis),
        *_choice(analysis),
        *_result(analysis, silhouette),
    ]
    closing = tr(
        "The analysis was run in AutoK {version} ({libraries}) with random seed {seed}.",
        version=__version__,
        libraries=", ".join(_libraries(analysis.settings.fit.method)),
        seed=str(analysis.settings.fit.seed),
    )
    return " ".join([*parts, closing])


def _data(analysis: Analysis) -> list[str]:
    features = analysis.features
    recipe = features.recipe
    parts = [
        trn(
            "We clustered {fitted} observations on {n} variable ({columns}).",
            "We clustered {fitted} observations on {n} variables ({columns}).",
            len(recipe.columns),
            fitted=len(features.rows),
            columns=_named(list(recipe.columns)),
        )
    ]
    if aside := len(features.aside_rows):
        parts.append(
            trn(
                "{n} observation with an extreme value was withheld from the fit and assigned "
                "afterwards.",
                "{n} observations with extreme values were withheld from the fit and assigned "
                "afterwards.",
                aside,
            )
        )
    if left_out := analysis.table.row_count - len(features.rows) - aside:
        parts.append(
            trn(
                "{n} observation was excluded because of missing values.",
                "{n} observations were excluded because of missing values.",
                left_out,
            )
        )
    if any(notice.code == "blanks_filled" for notice in features.notices):
        parts.append(tr("Missing values were imputed from the most similar observations."))
    if tamed := [name for name, rule in recipe.numbers.items() if rule.knee is not None]:
        text = tr(
            "Skewed variables ({columns}) were transformed by the inverse hyperbolic sine.",
            columns=_named(tamed),
        )
        parts.append(text)
    if recipe.numbers:
        parts.append(tr(_SCALING[analysis.settings.prepare.scale]))
    if recipe.categories:
        parts.append(tr("Categorical variables were one-hot encoded and weighted."))
    return parts


def _method(analysis: Analysis) -> str:
    options, fitted = analysis.settings.fit, analysis.fitted
    if fitted.density:
        return tr(
            "Clusters were found by DBSCAN (Euclidean distance, eps = {eps}, minimum points = "
            "{min_points}).",
            eps=number(fitted.density.eps, 4),
            min_points=fitted.density.min_points,
        )
    if fitted.exemplars:
        return tr(
            "Clusters were found by affinity propagation (similarity: negative squared Euclidean "
            "distance, preference = {preference}, damping = {damping}).",
            preference=number(fitted.exemplars.preference, 4),
            damping=fitted.exemplars.damping,
        )
    span = {"low": fitted.partitions[0].k, "high": fitted.partitions[-1].k}
    if options.method is Method.HIERARCHICAL:
        return tr(
            "Agglomerative hierarchical clustering (Euclidean distance; linkage: {linkage}) was "
            "cut at k = {low} to {high}.",
            linkage=tr(LINKAGE_NAMES[options.linkage]),
            **span,
        )
    if options.start is Start.GROW:
        return tr(
            "K-means was fitted for k = {low} to {high}, starting each k from its neighbours by "
            "splitting and removing clusters.",
            **span,
        )
    return tr(
        "K-means was fitted for k = {low} to {high}, keeping the best of {restarts} starts "
        "({start}) of at most {iterations} iterations.",
        restarts=options.restarts,
        start="k-means++" if options.start is Start.PLUS_PLUS else tr("random"),
        iterations=options.max_iterations,
        **span,
    )


def _choice(analysis: Analysis) -> list[str]:
    # What a method says of its own run includes whether it worked on a sample.
    parts = [str(notice) for notice in analysis.fitted.notices if "sample" in notice.code]
    if analysis.alpha is None:
        return parts
    choice = analysis.settings.choice
    if choice.k == analysis.k or len(analysis.curve) == 1:
        return [*parts, tr("The analyst chose k = {k}.", k=analysis.k)]
    criterion = tr(
        "The number of clusters, k = {k}, minimises L_total = α·L1 + (1 − α)·L2 at α = {alpha}, "
        "where L1 is the within-cluster sum of squares and L2 the sum of squared distances over "
        "all ordered pairs of centroids.",
        k=analysis.k,
        alpha=alpha_in_digits(analysis.alpha),
    )
    if choice.alpha is not None:
        return [*parts, criterion, tr("The analyst chose α.")]
    automatic = tr("AutoK's automatic rule recommended this k, and α was set to match it.")
    return [*parts, criterion, automatic]


def _result(analysis: Analysis, silhouette: Silhouette | None) -> list[str]:
    parts = []
    if not analysis.curve:
        parts.append(trn("This gave {n} cluster.", "This gave {n} clusters.", analysis.k))
    if outliers := analysis.clustering.outliers:
        parts.append(trn("{n} observation was noise.", "{n} observations were noise.", outliers))
    if silhouette and silhouette.sampled:
        parts.append(
            tr(
                "The mean silhouette was {mean}, estimated on a sample of {rows} observations.",
                mean=score_text(silhouette.mean),
                rows=silhouette.sampled,
            )
        )
    elif silhouette:
        parts.append(tr("The mean silhouette was {mean}.", mean=score_text(silhouette.mean)))
    return parts


def _libraries(method: Method) -> list[str]:
    import scipy

    versions = {
        "Python": platform.python_version(),
        "NumPy": np.__version__,
        "SciPy": scipy.__version__,
        "Polars": pl.__version__,
    }
    if method is Method.HIERARCHICAL:
        import fastcluster

        versions["fastcluster"] = fastcluster.__version__
    elif method is not Method.KMEANS:
        import sklearn

        versions["scikit-learn"] = sklearn.__version__
    return [f"{name} {version}" for name, version in versions.items()]


def _named(columns: list[str]) -> str:
    if len(columns) <= MOST_COLUMNS_NAMED:
        return ", ".join(columns)
    first = ", ".join(columns[: MOST_COLUMNS_NAMED // 2])
    return tr(
        "{columns} and {more} more", columns=first, more=len(columns) - MOST_COLUMNS_NAMED // 2
    )
