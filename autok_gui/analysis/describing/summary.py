"""An analysis in a few words, the same in the window, the report and the command line."""

from collections.abc import Iterator

from autok_gui import __version__
from autok_gui.analysis.describing.evenness import about_evenness
from autok_gui.analysis.describing.findings import outcome_column, outcome_title
from autok_gui.analysis.describing.terms import SCALE_NAMES
from autok_gui.analysis.describing.verdict import has_groups
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, tr
from autok_gui.meaning.readings.evidence.sizes import are_counts_of_one_size
from autok_gui.methods.options import MOST_GROUPS
from autok_gui.notices import Message, message
from autok_gui.reshape.options import RowsAs
from autok_gui.reshape.statements import only_size, sizes_vary
from autok_gui.reshape.units import Units
from autok_gui.selection.goal import GOAL_TITLES
from autok_gui.tables.kind import Kind

_NEARLY_ALL = 0.95  # with fewer placed, those left out are the first thing to say


def range_notice(analysis: Analysis) -> Message | None:
    """Set when the recommended k is the highest one tried, and more could be tried."""
    options, k = analysis.fitted.options, analysis.recommendation.k
    if len(analysis.curve) < 2 or not has_groups(analysis):
        return None
    if not k == analysis.bands[-1].k >= options.k_max - 1 or options.k_max == MOST_GROUPS:
        return None
    return message(
        "top_of_range",
        "{k} is at the top of the range that was tried, so there may be more groups. "
        "Widen the range to find out.",
        k=k,
    )


def hidden_name_notice(analysis: Analysis) -> Message | None:
    """Set while the name that the user gave last fits none of the groups."""
    latest = next((each for each in analysis.marks if each.name), None)
    if latest is None or analysis.provisional or latest in analysis.marked.values():
        return None
    return message(
        "name_hidden",
        "Your name “{name}” is hidden, because its rows no longer form one group. "
        "It returns when they do, as after Undo.",
        name=latest.name,
    )


def _recency_notice(analysis: Analysis) -> Message | None:
    used = analysis.features.recipe.columns
    for column in () if analysis.units.rolled_up else analysis.table.columns:
        is_unused_date = column.kind is Kind.DATE and column.describes and column.name not in used
        if is_unused_date and column.meaning.names("last_seen"):
            return message(
                "recency_offered",
                "“{column}” is not used, since it is a date. It could tell those who have lapsed "
                "from those who are still active.",
                column=column.title,
                name=column.name,
                used=used,
            )
    return None


def all_notices(analysis: Analysis) -> tuple[Message, ...]:
    """Those that most change the answer come first."""
    units, doubts = (
        analysis.units,
        (_recency_notice(analysis), _size_notice(analysis), range_notice(analysis)),
    )
    others = list(analysis.notices)
    if len(analysis.features.rows) < _NEARLY_ALL * analysis.table.row_count:
        others.sort(key=lambda notice: notice.code != "rows_left_out")
    return (*about_evenness(analysis), *filter(None, doubts), *units.statements, *others)


def _size_notice(analysis: Analysis) -> Message | None:
    if analysis.units.rows_as is not RowsAs.VALUES or analysis.provisional:
        return None
    if analysis.size_factors is not None:
        return only_size()
    table, columns = analysis.table, analysis.measured_columns
    varies = analysis.clustering.remember(
        "sizes_vary", lambda: are_counts_of_one_size(table, columns)
    )
    return sizes_vary() if varies else None


def settings_in_words(analysis: Analysis) -> list[tuple[str, str]]:
    """Names and values of everything needed to repeat the analysis."""
    settings, fitted = analysis.settings, analysis.fitted
    options = fitted.options
    lines = [
        (tr("Table"), analysis.table.name),
        *_reshaping_in_words(analysis.units),
        (tr("Columns"), ", ".join(map(analysis.table.title, analysis.features.recipe.columns))),
        (tr("Scaling"), tr(SCALE_NAMES[settings.scale])),
        (tr("Looked for"), tr(GOAL_TITLES[analysis.goal])),
        (tr("Method"), tr(analysis.method.title)),
    ]
    if outcome := outcome_column(analysis):
        lines.append((tr("Outcome"), outcome_title(analysis.units, outcome)))
    if analysis.alpha is not None:
        tried = tr("{low} to {high}", low=analysis.curve[0].k, high=analysis.curve[-1].k)
        lines += [
            (tr("Numbers of groups tried"), tried),
            (tr("Number of groups"), _how_chosen(analysis)),
            ("α", alpha_in_digits(analysis.alpha)),
        ]
    lines += analysis.method.settings_in_words(fitted)
    return [*lines, (tr("Seed"), str(options.seed)), (tr("Program"), f"AutoK {__version__}")]


def _reshaping_in_words(units: Units) -> Iterator[tuple[str, str]]:
    if units.per:
        yield tr("Each dot is"), f"{units.noun.one} ({units.records.title(units.per)})"
    if units.rows_as is not RowsAs.VALUES:
        yield tr("Compare rows by"), units.value_title


def alpha_in_digits(alpha: float) -> str:
    return number(alpha, alpha_digits(alpha))


def alpha_digits(alpha: float) -> int:
    """Enough for three figures of α, or of 1 − α when that is what tells bands apart."""
    digits = 3
    while digits < 15 and 0 < 1 - alpha < 10 ** (2 - digits):
        digits += 1
    return digits


def _how_chosen(analysis: Analysis) -> str:
    choice = analysis.settings.choice
    if choice.k == analysis.k:
        return tr("{k}, picked by hand", k=analysis.k)
    if choice.alpha is not None:
        return tr("{k}, the lowest L_total at the α given", k=analysis.k)
    return tr("{k}, recommended by AutoK", k=analysis.k)
