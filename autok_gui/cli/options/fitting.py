"""The method and the number of groups. A method's own flags come from its parameters."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from autok_gui.analysis.settings import Choice, Settings
from autok_gui.cli.options.values import column_named, within
from autok_gui.i18n import tr
from autok_gui.methods.even.method import EvenSizes
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.options import AUTOMATIC, GROUP_COUNTS, SEEDS, FitOptions
from autok_gui.methods.parameters import OneOf, Real, Value, Whole
from autok_gui.methods.registry import all_parameters
from autok_gui.notices import UserError, message
from autok_gui.selection.goal import Goal
from autok_gui.selection.offer import on_offer

if TYPE_CHECKING:
    from autok_gui.analysis.result import Analysis
    from autok_gui.tables.table import Table


_ALPHAS = Real(message("alphas", "“auto” or from 0 to 1"), lambda alpha: 0 <= alpha <= 1)
_OFFERS = Whole(1, 3)
_OF_SWEEPS = ("k", "k_min", "k_max", "alpha")


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("fitting").add_argument
    add("--goal", type=Goal, choices=list(Goal), default=Goal.AUTO, help="what to look for")
    add("--method", choices=list(on_offer()), help=f"default {AUTOMATIC}")
    add("--seed", type=within(SEEDS), help="default 0")
    add("--k-min", type=within(GROUP_COUNTS), help="fewest groups to try; default 2")
    add("--k-max", type=within(GROUP_COUNTS), help="most groups to try; default 20")
    add("--alpha", type=_alpha, metavar="auto|NUMBER", help="0 to 1; higher gives more groups")
    add("--k", type=within(GROUP_COUNTS), help="exactly this many groups")
    add("--alternative", type=within(_OFFERS), metavar="N", help="the Nth other answer on offer")
    add = parser.add_argument_group("for one method").add_argument
    add("--even-total", metavar="COLUMN", help="even: equal totals of it, not equal numbers")
    for name, each in all_parameters().items():
        default = "found out" if each.default is None else each.default
        about = f"{', '.join(_methods_with(name))}: {each.about} Default: {default}."
        choices = "|".join(each.domain.titles) if isinstance(each.domain, OneOf) else None
        add(_flag(name), type=within(each.domain), metavar=choices, help=about.replace("%", "%%"))


def refuse_clashes(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    asked, parameters = _asked(options), all_parameters()
    for name in _given(options, *_OF_SWEEPS, *parameters):
        if asked.method not in _methods_with(name):
            parser.error(f"{_flag(name)} needs --method {' or '.join(_methods_with(name))}")
        if (each := parameters.get(name)) and each.needs and not asked.applies(each):
            other, values = each.needs
            parser.error(f"{_flag(name)} needs {_flag(other.name)} {' or '.join(map(str, values))}")
    if options.even_total and asked.method != EvenSizes.key:
        parser.error(f"--even-total needs --method {EvenSizes.key}")
    if options.k and not asked.k_min <= options.k <= asked.k_max:
        parser.error(f"--k {options.k} lies outside --k-min to --k-max")


def apply(options: argparse.Namespace, table: Table, settings: Settings) -> Settings:
    choice = Choice(options.alpha, options.k)
    if options.even_total:
        settings = settings.with_even_total(column_named(table, options.even_total))
    return replace(settings, fit=_asked(options), goal=options.goal, choice=choice)


def chosen(options: argparse.Namespace, analysis: Analysis) -> Analysis:
    """The answer that was asked for, among those that were found."""
    from autok_gui.analysis.describing.offers import choice_of

    if options.k and analysis.k != options.k:
        raise UserError(
            message(
                "k_out_of_reach",
                "{method} cannot make {k} groups of these rows, which may be too few or too alike. "
                "The nearest number is {nearest}.",
                k=options.k,
                method=tr(analysis.method.title),
                nearest=min(analysis.clusterings, key=lambda k: abs(k - options.k)),
            )
        )
    if options.alternative is None:
        return analysis
    offers = analysis.decision.alternatives
    if options.alternative > len(offers):
        raise UserError(
            message("no_alternative", "The number of other answers on offer is {n}.", n=len(offers))
        )
    return analysis.choosing(choice_of(offers[options.alternative - 1]))


def _asked(options: argparse.Namespace) -> FitOptions:
    given = _given(options, "seed", "k_min", "k_max", *all_parameters())
    # An end of the range that was not given makes way for the values that were.
    wanted = [k for k in (options.k, options.k_min) if k is not None]
    given.setdefault("k_max", max([FitOptions.k_max, *wanted]))
    method = options.method or (EvenSizes.key if options.even_total else AUTOMATIC)
    # A value of α is only the same question as in the published method if k-means answers it.
    if method == AUTOMATIC and _given(options, "alpha", *(each.name for each in KMeans.parameters)):
        method = KMeans.key
    return FitOptions.of(method, **given)


def _given(options: argparse.Namespace, *names: str) -> dict[str, Value]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _methods_with(name: str) -> list[str]:
    return [
        key
        for key, method in on_offer().items()
        if name in (*(_OF_SWEEPS if method.sweeps else ()), *(p.name for p in method.parameters))
    ]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _alpha(text: str) -> Value:
    return None if text == "auto" else within(_ALPHAS)(text)
