"""Signs of rows for regions and the world, in a list of countries."""

from functools import cache

import numpy as np
import polars as pl

from autok_gui.i18n import LANGUAGES
from autok_gui.tables.read.layout.evidence import Evidence, Sign
from autok_gui.tables.read.layout.labels import say

_SEVERAL = 5


def weigh_regions(evidence: Evidence, labels: list[pl.Series]) -> None:
    for column in labels:
        distinct = column.unique().drop_nulls()
        world = say([distinct], "world", whole=True)
        grouping = world | say([distinct], "country_group")
        if not grouping.any():
            continue
        countries, regions = _territories()
        names = distinct.str.strip_chars().str.to_lowercase()
        is_country = names.is_in(countries).to_numpy()
        if is_country.sum() >= max(len(names) / 3, 5):
            found = distinct.filter((grouping | names.is_in(regions).to_numpy()) & ~is_country)
            marks = column.is_in(found.implode()).fill_null(False).to_numpy()
            rows = np.flatnonzero(marks)
            evidence.add(Sign.REGION_NAME, rows)
            evidence.add(Sign.AMONG_REGIONS, rows if world.any() or len(found) >= _SEVERAL else [])
            evidence.add(Sign.SUMMARY_WORD, rows[say([column.gather(rows)], "total", "average")])
            evidence.add(
                Sign.AT_EDGE, np.arange(marks.argmin()) if len(names) == len(marks) else []
            )


@cache
def _territories() -> tuple[list[str], list[str]]:
    """Countries and regions from the Unicode CLDR, in which a region has a numeric code."""
    from babel import Locale

    countries: list[str] = []
    regions: list[str] = []
    for language in LANGUAGES:
        for code, name in Locale(language).territories.items():
            # 057 is the Micronesian region, and EU, EZ and UN are unions.
            is_region = (code.isdigit() and code != "057") or code in ("EU", "EZ", "UN")
            (regions if is_region else countries).append(name.lower())
    return countries, regions
