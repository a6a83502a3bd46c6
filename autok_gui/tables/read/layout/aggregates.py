"""Rows for regions and the world among the countries, and blocks that sum up a table."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats
from autok_gui.i18n import LANGUAGES

_WORLD = r"(?i)^\W*(?:world(?:wide| total| average)?|global(?: total| average)?|(?:전 ?)?세계)\W*$"
_OVERALL = (
    r"(?i)^\W*(?:all\b.*|overall|(?:grand )?total|average|national"
    r"|전 *[국체]|[합총] *계|평 *균)\W*$"
)
_HEADING = (
    r"(?i)^\W*(?:(?:summary|memo(?:randum)?)\b.*|.*\b(?:summary|aggregates|averages|totals)"
    r"|(?:world |major )?regions|by region|country groups|.*요약|(?:권역|대륙)별.*)\W*$"
)
# The groupings of the World Bank, the UN and Eurostat that are not plain continents.
_GROUPING = (
    r"(?i)\bincome\b|\bcountries\b|\beconomies\b|small (?:island|states)|\bmembers\b|\bregions?\b"
    r"|\b(?:euro area|european union|eu ?-?2[78]|oecd|g7|g20|ida|ibrd|arab world|sub-saharan"
    r"|middle east|latin america|asia|europe|fragile|demographic dividend)\b"
    r"|^africa\b|^(?:east|west|north)(?:ern)? .*africa|\bpacific\b"
)
_MOST_BLOCK_ROWS = 80


def among_countries(labels: list[pl.Series]) -> Bools:
    """Where a list of countries holds World, it holds regions too, and none is a country."""
    for column in labels:
        if not column.str.contains(_WORLD).any():
            continue
        countries, regions = _territories()
        names = column.str.strip_chars().str.to_lowercase().fill_null("")
        distinct = names.unique()
        if distinct.is_in(countries).sum() >= max(len(distinct) / 3, 5):
            grouping = names.is_in(regions) | names.str.contains(f"{_WORLD}|{_GROUPING}")
            return (grouping & ~names.is_in(countries)).to_numpy()
    return np.zeros(len(labels[0]), bool)


def summary_block(labels: list[pl.Series], numbers: list[Floats], gaps: Mapping[int, str]) -> range:
    """Rows set apart at the bottom or top. `gaps` has the heading, if any, above a row."""
    count = len(labels[0])
    tail = range(max(count // 2, count - _MOST_BLOCK_ROWS), count)
    headings = {row: text for row, text in gaps.items() if row in tail}
    for row in tail:
        if all(np.isnan(values[row]) for values in numbers):
            headings[row] = labels[0][row] or ""
    for row in sorted(headings):
        if pl.Series([headings[row]]).str.contains(_HEADING)[0]:
            return range(row, count)
    breaks = sorted(row for row in gaps if row)
    if breaks and breaks[0] in tail and _sums_up(range(breaks[0], count), labels, numbers):
        return range(breaks[0], count)
    head = range(min(count // 2, _MOST_BLOCK_ROWS))
    if breaks and breaks[-1] in head and _sums_up(range(breaks[-1]), labels, numbers):
        return range(breaks[-1])
    return range(0)


def _sums_up(block: range, labels: list[pl.Series], numbers: list[Floats]) -> bool:
    """It names the world, or adds up to what the other rows do, or huddles around their mean."""
    names = [column[block.start : block.stop].fill_null("") for column in labels]
    if any(column.str.contains(_WORLD).any() for column in names):
        return True
    overall = np.any([column.str.contains(_OVERALL).to_numpy() for column in names], axis=0)
    agree = 0
    for values in numbers:
        parts, body = values[block.start : block.stop][~overall], np.delete(values, block)
        parts, body = parts[~np.isnan(parts)], body[~np.isnan(body)]
        if len(parts) > 1 and len(body) > 2 * len(parts):
            huddled = np.abs(parts - body.mean()).max() < body.std() / 2
            agree += bool(np.isclose(parts.sum(), body.sum(), rtol=0.002)) or bool(
                huddled and overall.any() and len(parts) > 2
            )
    return agree > len(numbers) / 2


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
