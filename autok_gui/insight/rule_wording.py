"""A group's rule in words, in the table's own units."""

import math

from autok_gui.i18n import percent, tr
from autok_gui.insight.answer_wording import answers, option_title
from autok_gui.insight.flag_wording import flag_words
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.rules import Condition, GroupRule
from autok_gui.insight.wording import exact_amount, title_in_text, under_title
from autok_gui.plain_text import one_line

_DEPENDABLE = 0.85


def rule_text(rule: GroupRule) -> str:
    """Such as "orders over 6 and days since under 60"."""
    text, *others = map(_condition, rule.conditions)
    for other in others:
        text = tr("{first} and {second}", first=text, second=other)
    return text


def rule_sentence(rule: GroupRule) -> str:
    if min(rule.precision, rule.recall) >= _DEPENDABLE:
        return tr("To pick them out: {rule}.", rule=rule_text(rule))
    return tr("To pick them out, roughly: {rule}.", rule=rule_text(rule))


def rule_accuracy(rule: GroupRule) -> str:
    return tr(
        "In a test, {precision} of those that the rule picked were in the group, and it found "
        "{recall} of the group.",
        precision=percent(rule.precision),
        recall=percent(rule.recall),
    )


def _condition(condition: Condition) -> str:
    column, title = condition.column, condition.column.short_title
    if isinstance(column, Numbers):
        return _limits(column, title_in_text(column), condition.above, condition.below)
    if column.ordered:
        positions = range(len(column.levels))
        inside = [at for at in positions if condition.above < at + 1 < condition.below]
        return _answered(column, title, range(inside[0], inside[-1] + 1))
    wanted = math.isfinite(condition.above)
    if condition.level is None:
        if wanted:
            return tr("“{option}” ticked", option=option_title(column))
        return tr("“{option}” not ticked", option=option_title(column))
    if column.yes is not None and len(column.levels) == 2:
        words = flag_words(column)
        return words.yes if wanted == (condition.level == column.yes) else words.no
    if condition.level == column.yes:
        return flag_words(column).yes if wanted else flag_words(column).no
    level = tr("“{text}”", text=one_line(column.levels[condition.level]))
    if wanted:
        return tr("{column} is {answer}", column=title, answer=level)
    return tr("{column} is not {answer}", column=title, answer=level)


def _limits(column: Numbers, title: str, above: float, below: float) -> str:
    low, high = (exact_amount(column, x) if math.isfinite(x) else "" for x in (above, below))
    if column.date:
        if low and high:
            return tr("{column} after {low} and before {high}", column=title, low=low, high=high)
        if low:
            return tr("{column} after {low}", column=title, low=low)
        return tr("{column} before {high}", column=title, high=high)
    if low and high:
        return tr("{column} over {low} and under {high}", column=title, low=low, high=high)
    if low:
        return tr("{column} over {low}", column=title, low=low)
    return tr("{column} under {high}", column=title, high=high)


def _answered(column: Categories, title: str, levels: range) -> str:
    if column.scale == "rank":
        places = answers(column, levels, in_quotes=False)
        return tr("{column} ranked {places}", column=one_line(column.subject), places=places)
    chosen = answers(column, levels, in_quotes=True)
    if title.endswith(("?", ".")):
        return under_title(title, chosen)
    return tr("{column} is {answer}", column=title, answer=chosen)
