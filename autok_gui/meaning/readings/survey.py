"""A survey platform's export lists previews, tests and spam among the responses."""

from collections.abc import Iterator

from autok_gui import lexicon
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.proposal import Exclusion
from autok_gui.notices import message
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import Step
from autok_gui.tables.meaning import Role

_MOST_KINDS = 12  # of response
_QUALTRICS_TESTS = ("1", "2", "8", "9", "12", "17")  # its Status, where it exports numbers


def exclusions(glance: Glance, _: Step | None) -> Iterator[Exclusion]:
    for column in glance.columns:
        if column.meaning.role is not Role.PLATFORM or glance.distinct(column.name) > _MOST_KINDS:
            continue
        labels = glance.table.categories(column.name)[1]
        codes = _QUALTRICS_TESTS if column.meaning.names("status") and "0" in labels else ()
        tests = tuple(e for e in labels if e in codes or lexicon.means(e, "test_response"))
        if 0 < len(tests) < len(labels):
            reason = message(
                "rows_kept.responses",
                "Responses that “{column}” marks as {values} are in no group.",
                column=column.title,
                values=tuple(f"“{value}”" for value in tests),
            )
            yield Exclusion(0.95, Keep(column.name, tests, without=True), reason)
            return
