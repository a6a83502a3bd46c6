"""A short name for each group, unlike the others' names, in the current language."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

from autok_gui.i18n import tr
from autok_gui.insight.answer_wording import answers, stance
from autok_gui.insight.facts import FEWEST_ROWS, MOST_FACTS, Fact, Trait, facts_about
from autok_gui.insight.profiles import Numbers, Profile
from autok_gui.insight.wording import cut_short, trait_phrase, under_title
from autok_gui.notices import Message

LONGEST_TITLE = 44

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
        _name(profile, label, found[: 2 if found and holders[_phrase(found[0], True)] > 1 else 1])
        for label, found in enumerate(reasons)
    ]
    for length in range(2, MOST_FACTS + 1):
        uses = Counter(name.casefold() for name in names)
        names = [
            _name(profile, label, reasons[label][:length]) if uses[name.casefold()] > 1 else name
            for label, name in enumerate(names)
        ]
    return _lettered(names)


def _name(profile: Profile, label: int, reasons: tuple[Reason, ...]) -> str:
    if reasons:
        return ", ".join(_phrase(each, first=not place) for place, each in enumerate(reasons))
    if profile.k == 1:
        return tr("Main group")
    return tr("Very small group") if profile.sizes[label] < FEWEST_ROWS else tr("Mixed")


def _phrase(fact: Reason, first: bool) -> str:
    if isinstance(fact, Message):
        return _capitalised(str(fact)) if first else str(fact)
    column, title = fact.column, cut_short(fact.column.title.replace("_", " "), LONGEST_TITLE)
    if isinstance(column, Numbers):
        return trait_phrase(column, fact.trait, title, first)
    few = fact.trait is Trait.FEW
    if doing := stance(column, fact, title):
        doing = tr("few {stance}", stance=doing) if few else doing
        return _capitalised(doing) if first else doing
    if column.is_option:
        return tr("Not {answer}", answer=title) if few else title
    chosen = cut_short(answers(column, fact.levels, quoted=False), LONGEST_TITLE)
    return under_title(title, tr("Not {answer}", answer=chosen) if few else chosen)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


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
