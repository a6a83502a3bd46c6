"""A short name for each group, unlike the others' names, in the current language."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import language, mark, tr
from autok_gui.insight.answer_wording import answers, epithet, option_title, stance
from autok_gui.insight.facts import FEWEST_ROWS, MOST_FACTS, Fact, Trait, facts_about
from autok_gui.insight.profiles import Numbers, Profile
from autok_gui.insight.wording import cut_short, title_in_text, trait_phrase, under_title
from autok_gui.notices import Message, message

LONGEST_TITLE = 44
ROOMY = 30  # letters
DECISIVE = 1.0  # the strength of an answer that 65 more in 100 give than in the other rows

# What an analyst calls those who are low, and high, in each measure of a roll-up.
_CUSTOMERS = {
    "measure.recency": (mark("recent buyers"), mark("lapsed")),
    "measure.last_seen": (mark("recently active"), mark("lapsed")),
    "measure.orders": (mark("occasional buyers"), mark("frequent buyers")),
    "measure.total": (mark("small spenders"), mark("big spenders")),
    "measure.typical": (mark("small orders"), mark("large orders")),
    "measure.tenure": (mark("newcomers"), mark("long-standing")),
}
_LOWEST, _LOW, _MIDDLE, _HIGH, _HIGHEST = (
    message("overall.lowest", "lowest overall"),
    message("overall.low", "low overall"),
    message("overall.middle", "mid-range overall"),
    message("overall.high", "high overall"),
    message("overall.highest", "highest overall"),
)
_LADDERS = {
    2: (_LOW, _HIGH),
    3: (_LOW, _MIDDLE, _HIGH),
    4: (_LOWEST, _LOW, _HIGH, _HIGHEST),
    5: (_LOWEST, _LOW, _MIDDLE, _HIGH, _HIGHEST),
}
_STEP_IN_SIZE = 1.25

Reason = Fact | Message  # a message holds words for a shape, such as "peaks in July"


def suggested_names(profile: Profile, shapes: Sequence[Sequence[Message]] = ()) -> tuple[str, ...]:
    """By label: its shape or its strongest fact, with more where another group shares it."""
    reasons: list[tuple[Reason, ...]] = [
        (*(shapes[label] if shapes else ()), *facts_about(profile, label))
        for label in range(profile.k)
    ]
    # "High score" alone would not tell a group from another whose score is high too.
    holders = Counter(_phrase(each, first=True) for found in reasons for each in found)
    names = [
        _name(profile, label, found[: 1 if found and _is_enough(found[0], holders) else 2])
        for label, found in enumerate(reasons)
    ]
    for length in range(2, MOST_FACTS + 1):
        uses = Counter(name.casefold() for name in names)
        names = [
            _name(profile, label, reasons[label][:length]) if uses[name.casefold()] > 1 else name
            for label, name in enumerate(names)
        ]
    return _lettered(names)


def size_words(profile: Profile, factors: Floats | None) -> list[tuple[Message, ...]]:
    """By label, for groups of one mix: "low 65 to 69" would say that small towns are young."""
    ladder = _LADDERS.get(profile.k)
    if factors is None or ladder is None or len(factors) != profile.k:
        return []
    if np.diff(np.sort(factors)).min() < np.log(_STEP_IN_SIZE):
        return []
    leading = [
        fact.column for label in range(profile.k) for fact in facts_about(profile, label)[:1]
    ]
    # A category, or a roll-up's "big spenders", says more.
    if not all(isinstance(each, Numbers) and not each.origin.wording for each in leading):
        return []
    return [(ladder[rank],) for rank in factors.argsort().argsort()]


def _is_enough(reason: Reason, holders: Counter[str]) -> bool:
    phrase = _phrase(reason, first=True)
    # One answer among many seldom makes a persona, so a second joins it where there is room.
    is_slight = isinstance(reason, Fact) and reason.is_answer and reason.strength < DECISIVE
    return holders[phrase] == 1 and not (is_slight and len(phrase) < ROOMY)


def _name(profile: Profile, label: int, reasons: tuple[Reason, ...]) -> str:
    if len(reasons) == 2 and (joint := _joint_epithet(*reasons)):
        return _capitalised(joint)
    if reasons:
        return ", ".join(_phrase(each, first=not place) for place, each in enumerate(reasons))
    if profile.k == 1:
        return tr("Main group")
    return tr("Very small group") if profile.sizes[label] < FEWEST_ROWS else tr("Mixed")


def _phrase(fact: Reason, first: bool) -> str:
    if isinstance(fact, Message):
        return _capitalised(str(fact)) if first else str(fact)
    column = fact.column
    if isinstance(column, Numbers):
        return _number_phrase(column, fact.trait, first)
    title = _in_name(column.title)
    few = fact.trait is Trait.FEW
    if few and (doing := stance(column, fact.levels)):
        doing = tr("few {stance}", stance=cut_short(doing, 2 * LONGEST_TITLE))
    else:
        doing = epithet(column, fact.levels, cut_short(column.subject, LONGEST_TITLE))
    if doing:
        return _capitalised(doing) if first else doing
    if column.is_option:
        option = cut_short(option_title(column), LONGEST_TITLE)
        return tr("Not {option}", option=option) if few else option
    chosen = cut_short(answers(column, fact.levels, quoted=False), LONGEST_TITLE)
    return under_title(title, tr("Not {answer}", answer=chosen) if few else chosen)


def _number_phrase(column: Numbers, trait: Trait, first: bool) -> str:
    wording = column.origin.wording
    if wording and wording.key in _CUSTOMERS and trait in (Trait.LOW, Trait.HIGH):
        kind = tr(_CUSTOMERS[wording.key][trait is Trait.HIGH])
        return _capitalised(kind) if first else kind
    return trait_phrase(column, trait, _in_name(title_in_text(column)), first)


def _in_name(title: str) -> str:
    return cut_short(title.replace("_", " "), LONGEST_TITLE)


def _joint_epithet(*reasons: Reason) -> str | None:
    """Such as "prefer tea and cake", where two answers would each begin with the same words."""
    patterns, items = set(), []
    for fact in reasons:
        if isinstance(fact, Message) or isinstance(fact.column, Numbers):
            return None
        item = cut_short(fact.column.subject, LONGEST_TITLE)
        phrase = _phrase(fact, first=False)
        if phrase != epithet(fact.column, fact.levels, item) or item not in phrase:
            return None
        before, _, after = phrase.rpartition(item)
        patterns.add((before, after))
        items.append(item)
    if len(patterns) > 1 or before.endswith("“"):
        return None
    return before + tr("{one} and {other}", one=items[0], other=items[1]) + after


def _capitalised(text: str) -> str:
    """In other languages a name may begin with the user's own word, such as "iPhone"."""
    return text[0].upper() + text[1:] if language() == "en" else text


def _lettered(names: list[str]) -> tuple[str, ...]:
    """Tell equal names apart with letters; digits would be taken for group numbers."""
    uses = Counter(name.casefold() for name in names)
    letters = {
        name: ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
        for name, times in uses.items()
        if times > 1
    }
    return tuple(
        f"{name} ({next(letters[name.casefold()])})" if name.casefold() in letters else name
        for name in names
    )
