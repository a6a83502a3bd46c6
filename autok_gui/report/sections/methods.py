"""What was done to the data, and the methods in the terms that a paper would use."""

import platform
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module

import numpy as np
import polars as pl

from autok_gui import __version__
from autok_gui.analysis.describing.column_roles import column_reasons
from autok_gui.analysis.describing.findings import outcome
from autok_gui.analysis.describing.quality import score_text
from autok_gui.analysis.describing.summary import all_notices, alpha_in_digits, settings_in_words
from autok_gui.analysis.redaction import Redact
from autok_gui.analysis.result import Analysis
from autok_gui.features.options import Scale
from autok_gui.i18n import mark, tr, trn
from autok_gui.insight.scores import Silhouette
from autok_gui.methods.base import Method
from autok_gui.methods.registry import METHODS
from autok_gui.report.audience import Shown
from autok_gui.report.document import Block, Bullets, DataTable, Paragraph, Section, cells
from autok_gui.selection.goal import Goal
from autok_gui.tables.table import Table

MOST_COLUMNS_NAMED, _MOST_LETTERS = 20, 240

_SCALING = {
    Scale.AUTO: mark("Numeric variables were standardised."),
    Scale.STANDARD: mark("Numeric variables were standardised to mean 0 and variance 1."),
    Scale.ROBUST: mark("Numeric variables were scaled by their median and interquartile range."),
    Scale.RANGE: mark("Numeric variables were scaled to the range 0 to 1."),
    Scale.NONE: mark("Numeric variables were not scaled."),
}


def preparation(shown: Shown) -> Section:
    analysis = shown.analysis
    steps = [shown.told(n) for n in all_notices(analysis) if n not in analysis.units.statements]
    blocks: list[Block] = [
        Bullets(steps) if steps else Paragraph(tr("The values were used as they are."))
    ]
    if unused := _unused_columns(analysis, shown.redact):
        title, head = tr("Columns that did not shape the groups"), cells(tr("Column"), tr("Reason"))
        blocks.append(DataTable(head, [cells(*row) for row in unused], title, prose=True))
    return Section(tr("What was done to the data"), blocks, in_appendix=True)


def methods(shown: Shown) -> Section:
    analysis, progress = shown.analysis, shown.progress
    software = tr(
        "The analysis was run in AutoK {version} ({libraries}) with random seed {seed}.",
        version=__version__,
        libraries=", ".join(_libraries(analysis.method)),
        seed=str(analysis.settings.fit.seed),
    )
    paragraphs = (
        [*_normalising(analysis), *_data(analysis), *_weighing(analysis)],
        [*_method(analysis), *_choice(analysis)],
        [*_result(analysis, analysis.clustering.silhouette(progress)), software],
    )
    blocks: list[Block] = [Paragraph(" ".join(sentences)) for sentences in paragraphs if sentences]
    if shown.detailed:
        blocks.append(
            DataTable([], [cells(*line) for line in settings_in_words(analysis)], prose=True)
        )
    return Section(tr("Methods"), blocks, in_appendix=True)


def _unused_columns(analysis: Analysis, redact: Redact) -> list[tuple[str, str]]:
    """Hidden columns are left out: even their names may be secret."""
    table, recipe = analysis.table, analysis.features.recipe
    used, by_reason = set(recipe.columns), defaultdict(list)
    for name, reason in column_reasons(table, analysis.settings, recipe).items():
        if name not in used and not table.column(name).hidden:
            by_reason[str(redact(reason))].append(name)
    return [(_named(table, names), reason) for reason, names in by_reason.items()]


def _normalising(analysis: Analysis) -> list[str]:
    said = {each.code: str(each) for each in analysis.units.statements}
    return [said[code] for code in ("by_log_counts", "most_varied") if code in said]


def _data(analysis: Analysis) -> list[str]:
    features = analysis.features
    recipe = features.recipe
    parts = [
        trn(
            "We clustered {fitted} observations on {n} variable ({columns}).",
            "We clustered {fitted} observations on {n} variables ({columns}).",
            len(recipe.columns),
            fitted=len(features.rows),
            columns=_named(analysis.table, recipe.columns),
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
            columns=_named(analysis.table, tamed),
        )
        parts.append(text)
    if analysis.units.alike and analysis.settings.scale is Scale.AUTO:
        parts.append(tr("Variables in the same unit were centred, and keep their own variances."))
    elif recipe.numbers:
        parts.append(tr(_SCALING[analysis.settings.scale]))
    if recipe.categories:
        parts.append(tr("Categorical variables were one-hot encoded and weighted."))
    if recipe.damping:
        parts.append(tr("Dominant principal axes were shortened, so that no one fact decides."))
    if found := outcome(analysis):
        text = tr(
            "The outcome, {outcome}, was not clustered on. Its likely ranges are 95% confidence "
            "intervals: Wilson's for a rate, and Student's for a mean.",
            outcome=found.title,
        )
        parts.append(text)
    return parts


def _weighing(analysis: Analysis) -> Iterator[str]:
    table, weighing = analysis.table, analysis.features.recipe.weighing
    if weighing.copies:
        yield tr(
            "Variables that repeat another ({columns}) were left out.",
            columns=_named(table, weighing.copies),
        )
    if weighing.near:
        yield tr(
            "Nearly collinear variables ({columns}) were weighed down to count as one.",
            columns=_named(table, weighing.near),
        )
    if weighing.idle:
        yield tr(
            "Variables that show no clusters and follow no other ({columns}) were left out.",
            columns=_named(table, weighing.idle),
        )


def _method(analysis: Analysis) -> Iterator[str]:
    decision, method = analysis.decision, analysis.method
    if analysis.settings.fit.method not in METHODS:
        recommended = tr(METHODS[decision.method].title)
        yield tr("The method was set to Automatic, which chose {method}.", method=recommended)
        if decision.reason:
            yield str(decision.reason)
        elif analysis.goal is Goal.NATURAL:
            yield tr("It keeps k-means unless another method is clearly better.")
        if method.key != decision.method:
            yield tr("The analyst chose {method} instead.", method=tr(method.title))
    yield method.describe(analysis.unrevised().fitted)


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
    if analysis.pinned:
        off_the_hull = tr(
            "AutoK's automatic rule recommended k = {k}, which minimises L_total at no α.",
            k=analysis.k,
        )
        return [*parts, off_the_hull]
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


def _named(table: Table, names: Iterable[str]) -> str:
    """As the file calls them, so that the work can be repeated."""
    columns = [
        c.title if c.wording or c.label or c.question else c.name for c in map(table.column, names)
    ]
    first = columns[:MOST_COLUMNS_NAMED]
    while len(first) > 1 and len("".join(first)) > _MOST_LETTERS:
        first.pop()
    listed, more = ", ".join(first), len(columns) - len(first)
    return tr("{columns} and {more} more", columns=listed, more=more) if more else listed
