"""The map: a dot for each row, with the groups' numbers and the rows' names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.redaction import fewest_averaged, has_public_names, shareable, too_few
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints
from autok_gui.charts.cloud import Bounds
from autok_gui.charts.colouring import (
    Colouring,
    by_column,
    by_group,
    chosen_colour_column,
    group_keys,
    group_legend,
)
from autok_gui.charts.colours import ACCENT, INK, MUTED
from autok_gui.charts.description import Legend, Names, ScatterChart, Symbol, Tag
from autok_gui.charts.map_axes import Plane, caveat, chosen_plane
from autok_gui.charts.map_geography import borders, framed
from autok_gui.charts.map_layout import MapLayout, lay_out
from autok_gui.charts.outlines import group_outlines
from autok_gui.charts.ticks import padded
from autok_gui.charts.wrapping import abridged
from autok_gui.i18n import tr
from autok_gui.insight.privacy import is_private, printable_table
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

_MOST_NAMED = 300  # with more dots in view only strays would find room, which tells nothing
MOST_INSISTED = 50  # a selection up to this size is ringed, and named even where there is no room
_MOST_DOTS = 20_000  # more only make the ink solid
_LEAST_OF_GROUP = 10
_NAME_LETTERS, _GROUP_NAME_LETTERS = 28, 170
_ROWS_TO_JUDGE_NAMES = 20
_NO_ROWS: Ints = np.arange(0)


@dataclass(frozen=True, eq=False)
class Focus:
    """What the user is looking at."""

    selected: Ints | None = None
    alike: Sequence[int] = ()  # the rows most like the one selected
    box: Bounds | None = None  # the part of the map in view


def map_chart(
    analysis: Analysis, progress: Progress, *, names: bool = False, focus: Focus | None = None
) -> ScatterChart:
    """Without `names`, it holds nothing that could point to a person."""
    # A picture of the window keeps the names of places and things, as they are on screen.
    names_rows = names or (focus is not None and has_public_names(analysis.units))
    analysis, focus = analysis if names else shareable(analysis), focus or Focus()
    table = analysis.table
    analysis.clustering.describe(progress)
    plane, column = chosen_plane(analysis), chosen_colour_column(analysis)
    if plane.view is MapView.PLACES:
        plane = replace(plane, blurred=not names and fewest_averaged(analysis.units) > 0)
    elif not names and any(name and is_private(table, name) for name in (plane.across, plane.up)):
        plane, focus = Plane(MapView.OVERVIEW), replace(focus, box=None)
    if column and not names and is_private(table, column):
        column = None
    for name in () if names else filter(None, (column, plane.across, plane.up)):
        table = printable_table(table, name)
    layout = lay_out(analysis, plane, progress, table)
    colouring = by_column(table, column) if column else by_group(analysis)
    home = layout.home
    box = focus.box or Bounds(*padded(home.left, home.right), *padded(home.bottom, home.top))
    if layout.aspect and not focus.box:
        box = framed(box)
    in_view = layout.cloud.within(box)
    # Along the user's own columns, a dot or a centre gives its figures away.
    hidden = list(too_few(analysis)) if plane.across and not names else []
    in_view = in_view[~np.isin(analysis.clustering.labels[in_view], hidden)]
    centres = layout.badge_places(analysis, layout.centres(analysis))
    centres[hidden] = np.nan
    drawn = _rows_to_draw(in_view, analysis.clustering.labels, focus.selected)
    tags = row_names(analysis, layout, in_view, focus) if names_rows else Names()
    one = analysis.units.noun.one
    caption = [
        tr("Each dot is {one}, at its place. Borders: Natural Earth.", one=one)
        if layout.aspect
        else tr("Each dot is {one}, and similar ones lie close together.", one=one),
        caveat(plane.view),
        tr("Places are blurred, so that no home can be found.") if plane.blurred else "",
        tr("Heights are random, so that the dots do not overlap.")
        if plane.view is MapView.COLUMNS and not plane.up
        else "",
        tr("Each outline surrounds most of a group.") if column else "",
        tr("Names in blue are those most like the ringed one.")
        if tags.insisted > tags.selected
        else "",
        tr("{dots} of all {rows} are drawn.", dots=len(drawn), rows=table.row_count)
        if len(drawn) < table.row_count
        else "",
    ]
    return ScatterChart(
        title=tr("Groups in {table}", table=table.name),
        caption=" ".join(filter(None, caption)),
        x=replace(layout.across.axis, span=(box.left, box.right)),
        y=replace(layout.up.axis, span=(box.bottom, box.top)),
        places=layout.places(drawn),
        codes=colouring.codes[drawn].astype(np.intp) % len(colouring.looks),
        looks=colouring.looks,
        legends=map_legends(analysis, colouring if column else None),
        badges=badges(analysis, centres),
        outlines=group_outlines(analysis, layout, hidden) if column else (),
        names=tags,
        borders=[borders(box)] if layout.aspect else (),
        aspect=layout.aspect,
    )


def map_legends(analysis: Analysis, of_column: Colouring | None) -> list[Legend]:
    if of_column:
        return [of_column.legend, Legend(tr("Groups"), group_keys(analysis, Symbol.RING))]
    return [group_legend(analysis)]


def badges(analysis: Analysis, places: Floats) -> list[Tag]:
    return [
        Tag(x, y, str(group.number), group.colour)
        for group, (x, y) in zip(analysis.groups, places.tolist(), strict=True)
    ]


def group_names(analysis: Analysis, badges: Sequence[Tag]) -> Names:
    """Beside the groups' numbers, while they are few and short enough not to hide the dots."""
    names = analysis.names_so_far()
    room = _GROUP_NAME_LETTERS * (1 + analysis.features.recipe.is_text)  # themes never overlap
    if not analysis.clustering.described or sum(map(len, names)) > room:
        return Names()
    tags = [Tag(at.x, at.y, name, INK) for at, name in zip(badges, names, strict=False)]
    return Names(tags, len(tags), len(tags))


def has_names(table: Table) -> bool:
    """Whether rows are called by something that says more than a serial number."""
    rows = range(min(table.row_count, _ROWS_TO_JUDGE_NAMES))
    return not all(table.row_name(row).isdigit() for row in rows)


def row_names(analysis: Analysis, layout: MapLayout, in_view: Ints | None, focus: Focus) -> Names:
    """`in_view` may be None if there are too many to name."""
    selected = _NO_ROWS if focus.selected is None else focus.selected
    if in_view is not None and len(selected) > MOST_INSISTED:
        selected = np.intersect1d(selected, in_view)
    inks = dict.fromkeys(selected.tolist() if len(selected) <= _MOST_NAMED else (), INK)
    ringed = len(inks) if len(inks) <= MOST_INSISTED else 0
    is_named = has_names(analysis.table)
    inks |= {row: ACCENT for row in focus.alike if is_named and row not in inks}
    insisted = len(inks) if ringed else 0
    is_wanted = analysis.settings.charts.names and is_named
    if is_wanted and in_view is not None and len(in_view) <= _MOST_NAMED:
        inks |= {row: MUTED for row in in_view.tolist() if row not in inks}
    places = layout.places(np.array(list(inks), int)).tolist()
    tags = [
        Tag(x, y, abridged(row_title(analysis, row), _NAME_LETTERS), ink)
        for (row, ink), (x, y) in zip(inks.items(), places, strict=True)
    ]
    return Names(tags, ringed, insisted)


def _rows_to_draw(rows: Ints, labels: Ints, selected: Ints | None) -> Ints:
    """A sample that shows every group, shuffled so that no group paints over another."""
    shuffled = np.random.default_rng(0).permutation(rows)
    drawn, rest = shuffled[:_MOST_DOTS], shuffled[_MOST_DOTS:]
    if not len(rest):
        return drawn
    rest_labels, extras = labels[rest], []
    for label in np.unique(rest_labels):
        wanted = _LEAST_OF_GROUP - np.count_nonzero(labels[drawn] == label)
        if wanted > 0:
            extras.append(rest[rest_labels == label][:wanted])
    if selected is not None and len(selected) <= _MOST_NAMED:
        extras.append(np.intersect1d(selected, rest))
    return np.concatenate([drawn, *extras])
