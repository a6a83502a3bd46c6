"""Everything that the report says and shows, in the current language."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from autok_gui import __version__
from autok_gui.analysis import quality, summary
from autok_gui.analysis.cards import Card, Examples, cards, examples, row_title, telling_columns
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import language, tr
from autok_gui.insight.scores import Silhouette
from autok_gui.insight.stability import Stability
from autok_gui.methods.extras import NeighbourCurve
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import Message, message
from autok_gui.progress import Progress
from autok_gui.report import figures
from autok_gui.report.map import map_of
from autok_gui.report.methods import methods_paragraph
from autok_gui.report.redaction import Redactor
from autok_gui.report.svg import Figure, fitted

EXAMPLE_COLUMNS = 4
CENTRAL_ROWS, BORDERLINE_ROWS = 3, 2
MOST_EXTREMES = 30
_WIDEST_CELL, _WIDEST_HEAD = 160, 110


@dataclass(frozen=True)
class Captioned:
    figure: Figure
    caption: str


@dataclass(frozen=True)
class Grid:
    head: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Content:
    title: str
    byline: str
    headline: str
    verdict: str
    map: Captioned
    cards: list[Card]
    charts: list[Captioned]
    why: str
    firmness: Grid
    firmness_note: str
    heat_maps: list[Figure]
    heat_note: str
    examples: list[tuple[Card, Grid]]
    steps: list[str]
    extremes: Grid
    set_aside: Grid
    methods: str
    settings: list[tuple[str, str]]
    words: dict[str, str]


def content_of(analysis: Analysis, progress: Progress, name_rows: bool = False) -> Content:
    redacted = (lambda notice: notice) if name_rows else Redactor([analysis.source, analysis.table])
    activity = message("reporting", "Writing the report")
    progress.report(0, activity)
    analysis.clustering.describe(progress)
    silhouette = analysis.clustering.silhouette(progress)
    every_card = cards(analysis)
    groups = [card for card in every_card if card.label != OUTLIER]
    found = examples(analysis, progress)
    stability = quality.group_stability(analysis, progress)
    progress.report(0.5, activity)
    heat_maps, heat_note = _heat_maps(analysis, groups, progress)
    today = format_date(date.today(), "long", locale="en_GB" if language() == "en" else language())
    return Content(
        title=tr("Groups in {table}", table=analysis.table.name),
        byline=f"{analysis.table.name} · {today} · AutoK {__version__}",
        headline=summary.headline(analysis),
        verdict=summary.verdict_in_words(analysis),
        map=Captioned(*map_of(analysis, every_card, progress)),
        cards=every_card,
        charts=_charts(analysis, silhouette, groups),
        why=quality.why_this_k(analysis),
        firmness=_firmness(groups, silhouette, stability),
        firmness_note=f"{quality.about_stability(stability)} {tr(quality.STABILITY_MEANING)}",
        heat_maps=heat_maps,
        heat_note=heat_note,
        examples=[
            (card, _examples(analysis, card, found[card.label])) for card in groups if name_rows
        ],
        steps=[str(redacted(notice)) for notice in summary.all_notices(analysis)],
        extremes=_extremes(analysis) if name_rows else Grid([], []),
        set_aside=_set_aside(analysis, redacted),
        methods=methods_paragraph(analysis, silhouette),
        settings=summary.settings_in_words(analysis),
        words=_headings(),
    )


def _headings() -> dict[str, str]:
    return {
        "language": language(),
        "groups": tr("The groups"),
        "why": tr("Why this number of groups"),
        "profiles": tr("How the groups differ"),
        "examples": tr("Typical and borderline rows"),
        "steps": tr("What was done to the data"),
        "no_steps": tr("The values were used as they are."),
        "extremes": tr("Rows with extreme values"),
        "set_aside": tr("Columns that did not shape the groups"),
        "methods": tr("Methods"),
    }


def _charts(
    analysis: Analysis, silhouette: Silhouette | None, groups: list[Card]
) -> list[Captioned]:
    charts = []
    if analysis.alpha is not None and len(analysis.curve) > 1:
        caption = tr(
            "L_total at α = {alpha}. Lower is better, and the ring marks the result shown.",
            alpha=summary.alpha_in_digits(analysis.alpha),
        )
        charts.append(Captioned(figures.curve(analysis, analysis.alpha), caption))
    if curve := analysis.fitted.extra(NeighbourCurve):
        caption = tr("The dashed line is eps. Rows under it are crowded enough to found a group.")
        charts.append(Captioned(figures.neighbour_curve(curve), caption))
    if silhouette:
        meaning = tr("Rows near 1 sit well inside their group, and rows near 0 on a border.")
        if analysis.method.follows_shapes:
            meaning = tr("It favours round groups, so rings and crescents score badly.")
        caption = f"{quality.silhouette_in_words(silhouette)} {meaning}"
        charts.append(Captioned(figures.silhouette_plot(silhouette, groups), caption))
    return charts


def _firmness(groups: list[Card], silhouette: Silhouette | None, stability: Stability) -> Grid:
    rows = [
        [
            f"{card.badge}  {card.name}",
            quality.score_text(silhouette.group_means[card.label]) if silhouette else "–",
            quality.stability_in_words(stability, card.label),
        ]
        for card in groups
    ]
    return Grid([tr("Group"), tr("Silhouette"), tr("Stability")], rows)


def _heat_maps(
    analysis: Analysis, groups: list[Card], progress: Progress
) -> tuple[list[Figure], str]:
    columns = analysis.clustering.profile(progress).columns
    shown = columns[: figures.MOST_HEAT_ROWS]
    notes = [
        figures.heat_note(analysis),
        tr("Separation is the share of a column's variation that lies between the groups."),
    ]
    if not all(column.used for column in shown):
        notes.append(tr("Columns in italics were not used to find the groups."))
    if len(shown) < len(columns):
        text = tr(
            "These are the top {shown} of {count} columns.", shown=len(shown), count=len(columns)
        )
        notes.append(text)
    parts = -(-len(groups) // figures.GROUPS_ACROSS) if shown else 0
    maps = []
    for part in range(parts):
        progress.check()
        some = groups[len(groups) * part // parts : len(groups) * (part + 1) // parts]
        maps.append(figures.heat_map(shown, some))
    return maps, " ".join(notes)


def _examples(analysis: Analysis, card: Card, found: Examples) -> Grid:
    columns = telling_columns(analysis, card.label)[:EXAMPLE_COLUMNS]
    kinds = {
        tr("Typical"): found.central[:CENTRAL_ROWS],
        tr("Borderline"): found.borderline[:BORDERLINE_ROWS],
    }
    rows = [[kind, *_cells(analysis, row, columns)] for kind in kinds for row in kinds[kind]]
    return Grid([fitted(name, _WIDEST_HEAD) for name in columns], rows)


def _cells(analysis: Analysis, row: int, columns: list[str]) -> list[str]:
    texts = [row_title(analysis, row), *(analysis.table.text(row, name) for name in columns)]
    return [fitted(text, _WIDEST_CELL) for text in texts]


def _extremes(analysis: Analysis) -> Grid:
    features = analysis.features
    pairs = zip(features.aside_rows[:MOST_EXTREMES].tolist(), features.aside_columns, strict=False)
    rows = []
    for row, blamed in pairs:
        name = features.recipe.columns[blamed]
        title, value = _cells(analysis, row, [name])
        rows.append([title, name, value])
    if more := len(features.aside_rows) - len(rows):
        rows.append([tr("{more} more are marked in the exported table.", more=more), "", ""])
    return Grid([tr("Row"), tr("Column"), tr("Value")], rows)


def _set_aside(analysis: Analysis, redacted: Callable[[Message], Message]) -> Grid:
    by_reason = defaultdict(list)
    for column in analysis.table.columns:
        if column.name not in analysis.features.recipe.columns and not column.hidden:
            reason = redacted(column.set_aside) if column.set_aside else tr("It was not chosen.")
            by_reason[str(reason)].append(column.name)
    rows = [[", ".join(names), reason] for reason, names in by_reason.items()]
    return Grid([tr("Column"), tr("Reason")], rows)
