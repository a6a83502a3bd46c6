"""The other ways to read the table, and the open questions, with the options that give each."""

import shlex
from typing import Any

from autok_gui.analysis.readings import Offer, questions, readings
from autok_gui.analysis.result import Analysis
from autok_gui.cli.options import reading, reshaping
from autok_gui.i18n import tr

_MOST_LISTED = 3


def facts(analysis: Analysis) -> dict[str, Any]:
    def listed(offer: Offer) -> dict[str, Any]:
        return {"title": str(offer.title), "options": _arguments(offer, analysis)}

    units, settings = analysis.units, analysis.settings
    return {
        "readings": [listed(each) for each in readings(units, settings)],
        "questions": [
            {
                "text": str(each.text),
                "answers": [listed(one) | {"current": one.is_current} for one in each.answers],
            }
            for each in questions(units, settings)
        ],
    }


def in_words(analysis: Analysis) -> str:
    units, settings, lines, given = analysis.units, analysis.settings, [], []
    asked = [(each.text, each.answers) for each in questions(units, settings)]
    for heading, offers in (
        *asked,
        (tr("Other ways to read this table:"), readings(units, settings)),
    ):
        found = [(each.title, _arguments(each, analysis)) for each in offers if not each.is_current]
        found = [each for each in found if each[1] not in given][:_MOST_LISTED]
        given += [arguments for _, arguments in found]
        if found:
            lines += [
                "",
                str(heading),
                *(f"- {title}: {shlex.join(each)}" for title, each in found),
            ]
    return "".join(f"\n{line}" for line in lines)


def _arguments(offer: Offer, analysis: Analysis) -> list[str]:
    arguments = reshaping.arguments_for(offer.settings.reshape, analysis.units.records)
    if (outcome := offer.settings.outcome) and outcome != analysis.settings.outcome:
        arguments += ["--outcome", outcome]
    if (columns := offer.settings.prepare.columns) and columns != analysis.settings.prepare.columns:
        quoted = ('"' + name.replace('"', '""') + '"' if "," in name else name for name in columns)
        arguments += ["--columns", ",".join(quoted)]
    if offer.day_first is not None:
        arguments += ["--day-first", "yes" if offer.day_first else "no"]
    return [*(reading.arguments_for(offer.read) if offer.read else ()), *arguments]
