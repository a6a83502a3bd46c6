"""Let the readings compete. The winners make the plan, and the runners-up are offered."""

import pkgutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any

from autok_gui.meaning import readings
from autok_gui.meaning.readings import offers
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import AS_IT_IS, Comparison, Exclusion, Unit
from autok_gui.notices import Message, UserError, message
from autok_gui.reshape.build import kept_records, require_columns, split_rules
from autok_gui.reshape.options import EACH_ROW, Doubts, Keep, ReshapeOptions, RowsAs, UnitOptions
from autok_gui.reshape.plan import Plan
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class Chosen:
    plan: Plan
    reasons: dict[Keep, Message]  # for the plan's own rules
    warnings: tuple[Message, ...]
    doubts: Doubts


def choose_units(records: Table, asked: UnitOptions, standing: str | None = None) -> Chosen:
    """`standing` is the unit of the answer so far, which a change of details must not overturn."""
    wanted = (asked.per, asked.date, asked.amount, *(each.column for each in asked.extras))
    require_columns(records, wanted)
    glance = Glance(records)
    ranked: list[Unit] = _ranked("units", glance, asked)
    if asked.reading and all(each.name != asked.reading for each in ranked):
        raise UserError(
            message("no_reading", "This table has no reading called “{name}”.", name=asked.reading)
        )
    per = standing if asked.per is None else asked.per
    best = _best(ranked, per, asked) or _best(ranked, None, asked)
    assert best  # the rows are always a candidate
    step = best.plan()

    ruled = {rule.column for rule in asked.keep}
    doubtful: list[Exclusion] = [] if asked.swap else _ranked("exclusions", glance, step)
    doubtful = [each for each in doubtful if each.rule.column not in ruled]
    left_out = [each for each in doubtful if each.score > AS_IT_IS and not asked.all_rows]
    found = tuple(each.rule for each in left_out)
    rules, _ = split_rules(records, (*found, *asked.keep))
    if rules and step:
        # A filter may leave a series where there were indicators, or nothing more to add up.
        part = Glance(kept_records(records, rules))
        again = _ranked("units", part, replace(asked, per=step.per))
        is_wanted = asked.per or part.repeats(step.per, 1.01)
        best = _best(again, step.per if is_wanted else EACH_ROW, asked) or best
        step = best.plan()
    if asked.extras and not step:
        raise UserError(
            message("no_roll_up", "Measures are built only when several rows make one dot.")
        )
    warnings = tuple(each.if_kept for each in doubtful if each.if_kept and each not in left_out)
    doubts = offers.about_units(glance, asked, ranked, best)
    doubts += offers.about_exclusions(records, asked, doubtful)
    doubts += offers.about_discounts(glance, asked, step)
    reasons = {each.rule: each.reason for each in left_out}
    return Chosen(Plan(asked, step, found=found), reasons, warnings, doubts)


def rank_comparisons(
    table: Table, columns: Sequence[str], asked: ReshapeOptions
) -> list[Comparison]:
    """The one to use comes first. `columns` are those to find groups in."""
    require_columns(table, [asked.divisor])
    ranked: list[Comparison] = _ranked("comparisons", table, columns, asked)
    # With nothing ticked yet, the plain complaint about that is the helpful one.
    wanted = asked.rows_as if columns else RowsAs.AUTO
    return sorted(ranked, key=lambda each: each.how.rows_as is not wanted)


def _best(ranked: list[Unit], per: str | None, asked: UnitOptions) -> Unit | None:
    fitting = [each for each in ranked if per in (None, each.per) and not each.swap]
    if asked.reading != RowsAs.TOGETHER:  # it answers another question than the others do
        fitting = [e for e in fitting if e.name != RowsAs.TOGETHER or e.score > AS_IT_IS]
    return next(iter([each for each in fitting if each.name == asked.reading] or fitting), None)


def _ranked(kind: str, *given: object) -> list[Any]:
    proposals = (each for propose in _proposers(kind) for each in propose(*given))
    return sorted(proposals, key=lambda each: -each.score)


@cache
def _proposers(kind: str) -> list[Callable[..., Iterator[Any]]]:
    names = sorted(each.name for each in pkgutil.iter_modules(readings.__path__))
    modules = (import_module(f"{readings.__name__}.{name}") for name in names)
    return [getattr(module, kind) for module in modules if hasattr(module, kind)]
