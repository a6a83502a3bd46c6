"""What the other columns show about a column: more facts for roles.py to weigh."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.meaning.profile import Profile
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.kind import ANSWERS, Kind
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Table, as_text

Profiles = Mapping[str, Profile]
Named = Mapping[str, frozenset[str]]  # the concepts of each header
Found = Iterator[tuple[str, str]]  # a column, and a fact about it
_FEWEST_RATINGS = 5  # bare numbers from 1 to 5 might be counts, so it takes more than of answers
_MOST_COMPARED, _SAMPLE = 30, 2_000
_QUALTRICS_ID, _QUALTRICS_COLUMNS = 8, 17


def context_facts(table: Table, profiles: Profiles, named: Named) -> dict[str, set[str]]:
    facts = defaultdict[str, set[str]](set)
    if any(column.date_format for column in table.columns):
        facts.update({name: {"beside_date"} for name in profiles})
    for finder in (_ratings, _codes, _coordinates, _counts, _local_money, _platform, _results):
        for name, fact in finder(table, profiles, named):
            facts[name].add(fact)
    return facts


def _ratings(table: Table, profiles: Profiles, named: Named) -> Found:
    """Many columns on one short scale."""
    tops = {
        n: p.high for n, p in profiles.items() if p.distinct and p.low >= 0 and 3 <= p.high <= 10
    }
    top, alike = next(iter(Counter(tops.values()).most_common(1)), (0, 0))
    are_rated = alike >= _FEWEST_RATINGS - 1 and len(tops) >= _FEWEST_RATINGS
    if are_rated:
        yield from ((name, "rating" if tops[name] == top else "short_scale") for name in tops)
        rated = [tops.get(name) == top for name in profiles]
        inner = (
            name for at, name in enumerate(profiles) if at and sum(rated[at - 1 : at + 3]) == 4
        )
        yield from ((name, "among_ratings") for name in inner)
    if are_rated or sum(column.kind in ANSWERS for column in table.columns) >= 3:
        yield from ((name, "in_survey") for name in profiles)


def _codes(table: Table, profiles: Profiles, named: Named) -> Found:
    numbers = {name: profile for name, profile in profiles.items() if len(profile.sample)}
    # Whole rows that repeat would make any column look like a few codes, far apart.
    suspects = [name for name, profile in numbers.items() if "far_apart" in profile.facts]
    if 0 < len(suspects) <= len(numbers) / 2:
        rows = pl.DataFrame([each.sample for each in numbers.values()][:50]).n_unique()
        yield from ((name, "recurring") for name in suspects if rows >= 4 * numbers[name].distinct)
    # A number for each label of another column only repeats that label.
    small = [n for n, p in numbers.items() if {"tally", "dense"} <= p.facts and p.distinct > 2]
    labels = [c.name for c in table.columns if c.kind is Kind.CATEGORY]
    labels += [name for name in numbers if named[name] & {"identifier", "code"}]
    if small and labels and table.row_count >= 50:
        names = dict.fromkeys(small[:_MOST_COMPARED] + labels[:_MOST_COMPARED])
        cells = table.cells[list(names)][spread(table.row_count, _SAMPLE)]
        counts = {each.name: each.n_unique() for each in cells}
        for name in small[:_MOST_COMPARED]:
            twins = (n for n in labels if n != name and counts.get(n) == counts[name])
            if any(cells[[name, twin]].n_unique() == counts[name] for twin in twins):
                yield name, "relabels"


def _coordinates(table: Table, profiles: Profiles, named: Named) -> Found:
    """Only in pairs: “long” alone may be a length, and latitude alone a measure of climate."""
    axes = [
        [name for name, profile in profiles.items() if axis in named[name] and len(profile.sample)]
        for axis in ("latitude", "longitude")
    ]
    for names, most in zip(axes, (90, 180), strict=True) if all(axes) else ():
        for name in names:
            yield name, "degrees" if np.nanmedian(np.abs(profiles[name].sample)) <= most else "grid"


def _counts(table: Table, profiles: Profiles, named: Named) -> Found:
    """Statistics offices head a count “no.”, beside its “%” or “rate”."""
    shares = {lexicon.words_of(n).rpartition(" ")[0] for n in named if "rate" in named[n]} - {""}
    for name in (name for name in named if "number" in named[name]):
        if lexicon.words_of(name).rstrip(" 0123456789").rpartition(" ")[0] in shares:
            yield name, "beside_share"


def _local_money(table: Table, profiles: Profiles, named: Named) -> Found:
    """Amounts that differ from a converted column by a rate that goes with the row's currency."""
    currencies = [n for n in named if "currency" in named[n] and "words" in profiles[n].facts]
    if not currencies:
        return
    currency = table.cells[currencies[0]][spread(table.row_count, _SAMPLE)]
    amounts = [name for name, each in profiles.items() if "positive" in each.facts]
    converted = [name for name in amounts if "converted" in named[name]]
    own, rate = pl.col("own").log(), (pl.col("own") / pl.col("other")).log()
    follows = (rate - rate.mean().over("currency")).var() < 0.15 * rate.var() - 1e-4
    for name, other in product(amounts[:_MOST_COMPARED], converted[:3]):
        pair = {"own": profiles[name].sample, "other": profiles[other].sample}
        rows = pl.DataFrame(pair | {"currency": currency}).filter(rate.is_finite())
        if name not in converted and rows.select(follows & (own.var() > (own - rate).var())).item():
            yield name, "local_money"


def _platform(table: Table, profiles: Profiles, named: Named) -> Found:
    names, first = list(named), table.columns[0]
    telling = {name for name in names if "platform" in named[name]}
    added = telling | {
        n for n in names if "platform_usual" in named[n] or re.search(r"_DO(_|$)", n)
    }
    added = added if telling and len(added) >= 3 else set()
    # In any language, Qualtrics opens with the same columns, and a form with the time.
    if len(names) > _QUALTRICS_COLUMNS and "response_ids" in profiles[names[_QUALTRICS_ID]].facts:
        added |= {*names[:_QUALTRICS_COLUMNS]}
    if any(column.kind in (Kind.ORDERED, Kind.CHOICES) for column in table.columns):
        times = {c.name for c in table.columns[:3] if c.kind is Kind.DATE}
        is_timed = first.name in times and ":" in table.text(0, first.name)
        asks = sum("?" in column.full_title for column in table.columns) >= 2
        added |= {n for n in times if named[n] & {"platform", "timestamp"}}
        added |= {first.name} if is_timed and asks else set()
    return ((name, "platform") for name in added)


def _results(table: Table, profiles: Profiles, named: Named) -> Found:
    """The columns that AutoK's own export adds."""
    seen = False
    for column in table.columns:
        title = re.sub(r" \(\d+\)$", "", column.full_title)
        if title == RESULT_COLUMNS[0]:
            cells = as_text(table.cells[column.name].head(_SAMPLE))
            if cells.str.contains(r"^(?:[0-9]+|Outlier|)$").all():
                seen = True
                yield column.name, "groups"
        if (seen and title in RESULT_COLUMNS) or title == "Typicality":
            yield column.name, "result"
