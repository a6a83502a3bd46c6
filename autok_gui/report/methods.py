"""The methods paragraph: what was done, in the terms that a paper would use."""

import platform
from importlib import import_module

import numpy as np
import polars as pl

from autok_gui import __version__
from autok_gui.analysis.quality import score_text
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.summary import alpha_in_digits
from autok_gui.features.options import Scale
from autok_gui.i18n import mark, tr, trn
from autok_gui.insight.scores import Silhouette
from autok_gui.methods.base import Method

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
        analysis.method.describe(analysis.fitted),
        *_choice(analysis),
        *_result(analysis, silhouette),
    ]
    closing = tr(
        "The analysis was run in AutoK {version} ({libraries}) with random seed {seed}.",
        version=__version__,
        libraries=", ".join(_libraries(analysis.method)),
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


def _choice(analysis: Analysis) -> list[str]:
    # What a method says of its own run includes whether it worked on a sample.
    parts = [str(notice) for notice in analysis.fitted.notices if "sample" in notice.code]
    if analysis.edits:
        by_hand = tr(
            "The analyst then split or merged the {k} clusters by hand; a split divides one "
            "cluster in two by fitting its members alone.",
            k=analysis.answer.k,
        )
        return [*parts, by_hand]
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
    versions |= {name: import_module(module).__version__ for name, module in method.libraries}
    return [f"{name} {version}" for name, version in versions.items()]


def _named(columns: list[str]) -> str:
    if len(columns) <= MOST_COLUMNS_NAMED:
        return ", ".join(columns)
    first = ", ".join(columns[: MOST_COLUMNS_NAMED // 2])
    return tr(
        "{columns} and {more} more", columns=first, more=len(columns) - MOST_COLUMNS_NAMED // 2
    )
