"""Pictures of the result, and the rows most like one row."""

from __future__ import annotations

import argparse
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.cli.options.outputs import check_target
from autok_gui.cli.options.reading import sources
from autok_gui.cli.options.values import column_named, columns_named
from autok_gui.i18n import tr
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.report.drawing.formats import PICTURE_KINDS

if TYPE_CHECKING:
    from autok_gui.analysis.describing.one_row import RowStory
    from autok_gui.analysis.result import Analysis
    from autok_gui.analysis.settings import Settings
    from autok_gui.tables.table import Table

_MOST_SUGGESTED = 10


@dataclass(frozen=True)
class Explored:
    """What to add to the answer."""

    facts: dict[str, Any]
    words: str


def add_options(parser: argparse.ArgumentParser) -> None:
    group, kinds = parser.add_argument_group("exploring"), ", ".join(PICTURE_KINDS)
    add, plane = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("--map", type=Path, help=f"draw the map: {kinds}; --name-rows writes names on it")
    views = [view.value for view in MapView if view is not MapView.COLUMNS]
    plane("--view", choices=views, help="principal components, linear discriminants or t-SNE")
    plane("--axes", metavar="A,B", help="put these columns along the map's axes")
    add("--colour-by", metavar="COLUMN", help="colour the map by a column, and outline the groups")
    add("--heat-map", type=Path, help=f"draw the rows by the columns: {kinds}")
    add("--strip", metavar="COLUMN", help="the known label to show beside the heat map")
    add("--like", metavar="ROW", help="say why this row is in its group, and list the most like it")


def check_targets(options: argparse.Namespace) -> None:
    for target in (options.map, options.heat_map):
        check_target(target, tuple(PICTURE_KINDS), sources(options))


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    colour_by, strip = (
        name and column_named(table, name) for name in (options.colour_by, options.strip)
    )
    charts = ChartOptions(options.view and MapView(options.view), colour_by=colour_by, strip=strip)
    if axes := columns_named(table, options.axes):
        if len(axes) > 2:
            raise UserError(
                message("too_many_axes", "The map has two axes. Name one or two columns.")
            )
        charts = replace(charts, view=MapView.COLUMNS, across=axes[0], up="".join(axes[1:]))
    if options.like is not None:
        _row_called(table, options.like)  # before the work, so that a mistyped name costs no time
    return replace(settings, charts=charts)


def explore(options: argparse.Namespace, analysis: Analysis, progress: Progress) -> Explored:
    """Draws the pictures that were asked for."""
    # Each import waits for its branch, since the charts are slow to load.
    if analysis.settings.charts != ChartOptions():
        _refuse_what_cannot_be_drawn(analysis)
    story = None
    if options.like is not None:
        from autok_gui.analysis.describing.one_row import story_of

        story = story_of(analysis, _row_called(analysis.table, options.like), progress)
    if options.map:
        _draw_map(options, analysis, story, progress)
    if options.heat_map:
        _draw_heat_map(options, analysis, progress)
    return _told(analysis, story) if story else Explored({}, "")


def _draw_map(
    options: argparse.Namespace, analysis: Analysis, story: RowStory | None, progress: Progress
) -> None:
    import numpy as np

    from autok_gui.charts.map import Focus, map_chart
    from autok_gui.report.drawing.output import save_picture

    focus = Focus(np.array([story.row]), story.alike) if story else None
    chart = map_chart(analysis, progress, names=options.name_rows or bool(story), focus=focus)
    save_picture(chart, options.map)


def _draw_heat_map(options: argparse.Namespace, analysis: Analysis, progress: Progress) -> None:
    from autok_gui.charts.heat_map import heat_chart
    from autok_gui.report.drawing.output import save_picture

    save_picture(heat_chart(analysis, progress, names=options.name_rows), options.heat_map)


def _refuse_what_cannot_be_drawn(analysis: Analysis) -> None:
    """The window does not offer these, and a picture of something else would mislead."""
    from autok_gui.charts.colouring import colour_columns
    from autok_gui.charts.map_axes import axis_columns, possible_views

    asked = analysis.settings.charts
    wanted = [(name, axis_columns(analysis)) for name in (asked.across, asked.up) if name]
    wanted += [(n, colour_columns(analysis.table)) for n in (asked.colour_by, asked.strip) if n]
    for name, possible in wanted:
        if name not in possible:
            raise UserError(
                message(
                    "cannot_draw_column",
                    "“{column}” cannot be drawn. Choose a column of numbers, dates or categories.",
                    column=name,
                )
            )
    if asked.view and asked.view not in possible_views(analysis):
        raise UserError(
            message(
                "cannot_draw_view",
                "There are too few columns, rows or groups for the view “{view}”.",
                view=asked.view.value,
            )
        )


def _row_called(table: Table, text: str) -> int:
    from autok_gui.analysis.finding_rows import rows_called

    rows = rows_called(table, text.strip(), Progress()).tolist()
    if not rows:
        raise UserError(message("no_such_row", "No row holds “{text}”.", text=text))
    if len(rows) > 1:
        names = [table.row_name(row) for row in rows[:_MOST_SUGGESTED]]
        raise UserError(
            message(
                "which_row",
                "“{text}” fits {count} rows. Name one of them: {names}.",
                text=text,
                count=len(rows),
                names=", ".join(names + ["…"] * (len(rows) > len(names))),
            )
        )
    return int(rows[0])


def _told(analysis: Analysis, story: RowStory) -> Explored:
    from autok_gui.analysis.describing.cards import row_title
    from autok_gui.analysis.describing.one_row import group_title

    def facts(row: int) -> dict[str, Any]:
        label = int(analysis.clustering.labels[row])
        number = analysis.groups[label].number if label >= 0 else None
        return {"row": row + 1, "name": analysis.table.row_name(row), "cluster": number}

    def line(row: int) -> str:
        return f"{row_title(analysis, row)} → {group_title(analysis, row)}"

    like = {**facts(story.row), "why": story.why, "most_alike": list(map(facts, story.alike))}
    lines = [line(story.row), *(f"  {reason}" for reason in story.why)]
    if story.alike:
        lines += [tr("Most like it"), *(f"  {line(row)}" for row in story.alike)]
    return Explored({"like": like}, "\n\n" + "\n".join(lines))
