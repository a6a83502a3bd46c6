"""A name for each group: a short phrase that is true of most of it, and of no other group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, count, islice

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.i18n import language, mark, tr
from autok_gui.insight.band_claims import band_claims
from autok_gui.insight.battery_claims import battery_claims
from autok_gui.insight.claims import LONGEST, MUCH, SLIGHT, SOME, Claim, claims_about
from autok_gui.insight.customer_claims import customer_claims
from autok_gui.insight.facts import errors_needed, facts_about
from autok_gui.insight.measure_wording import AGE
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.privacy import FEWEST_PEOPLE
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.notices import Message, message
from autok_gui.reshape.nouns import ROWS, Noun

_COLUMNS = 24  # of each group, those in which it stands out most
_COLUMNS_IN_FIGURES = 5
_CLAIMS = 18  # of each group, those that are combined
_WORDED = 8  # of each group and number of claims, the best names that are put into words
_RIVALS = 4
_MOST = 0.55  # of a group, with room for the error of a sample
_LEAST_GAP = 0.12  # between a group's share and the other rows'
_SAME = 0.9  # the correlation from which a second claim adds nothing
_DECISIVE = 0.85  # the lead over every rival with which a kind, such as a species, needs no more
_NEWS = 0.4
_PRICE_OF_LETTER = 0.002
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
_NEED_NOUN = (AGE.low, AGE.high, AGE.lowest, AGE.highest)  # in English


@dataclass(frozen=True)
class Name:
    text: str
    columns: tuple[str, ...] = ()  # those of the profile that it speaks of
    true_of: float = 0  # the share of the group
    true_of_rival: float = 0  # the highest share of any other group
    merit: float = -np.inf


def suggested_names(
    profile: Profile, shapes: Sequence[Sequence[Message]] = (), noun: Noun = ROWS
) -> tuple[Name, ...]:
    """By label. `shapes` holds what is known of each group as a whole, such as "peaks in July"."""
    if profile.k < 2:
        return (Name(tr("Main group")),) * profile.k
    claims = [*_claims(profile, shapes), *battery_claims(profile)]
    claims += () if any(shapes) else band_claims(profile)
    claims += customer_claims(profile) if noun.buys else ()
    shares = profile.examined.shares(np.array([claim.holds for claim in claims], bool))
    options = [_options(profile, claims, shares, label) for label in range(profile.k)]
    names: dict[int, Name] = {}
    taken: set[str] = set()
    # Where two groups would share a name, it goes to the one that it fits better.
    merits = [found[0].merit if found else -np.inf for found in options]
    for label in sorted(range(profile.k), key=lambda at: -merits[at]):
        offered = chain(options[label], _last_resorts(profile, label, noun))
        name = next(name for name in offered if name.text.casefold() not in taken)
        taken.add(name.text.casefold())
        if name.text.lower() in _NEED_NOUN and noun is not ROWS and str(noun.plural).isalpha():
            name = replace(name, text=f"{name.text} {noun.plural}")
        names[label] = name
    return tuple(names[label] for label in range(profile.k))


def size_words(profile: Profile, factors: Floats | None) -> list[tuple[Message, ...]]:
    """By label, for groups of one mix: "low 65 to 69" would say that small towns are young."""
    ladder = _LADDERS.get(profile.k)
    if factors is None or ladder is None or len(factors) != profile.k:
        return []
    if np.diff(np.sort(factors)).min() < np.log(_STEP_IN_SIZE):
        return []
    leading = [column for label in range(profile.k) for column in profile.by_distance(label)[:1]]
    # A category, or a roll-up's "big spenders", says more.
    if not all(isinstance(each, Numbers) and not each.origin.wording for each in leading):
        return []
    return [(ladder[rank],) for rank in factors.argsort().argsort()]


def _claims(profile: Profile, shapes: Sequence[Sequence[Message]]) -> Iterator[Claim]:
    words = [[str(each) for each in own] for own in shapes]
    for phrase in dict.fromkeys(each for own in words for each in own):
        holds = np.array([phrase in own for own in words])[profile.examined.labels]
        leads = any(own[:1] == [phrase] for own in words)
        yield Claim(phrase, holds, 2 * MUCH if leads else MUCH, about=(phrase,), opens=True)
    telling = defaultdict[Numbers | Categories, list[int]](list)
    for label in range(profile.k):
        for place, column in enumerate(profile.by_distance(label)[:_COLUMNS]):
            telling[column] += [label] * (place < _COLUMNS_IN_FIGURES)
    for column, labels in telling.items():
        yield from claims_about(profile, column, labels)


def _options(profile: Profile, claims: list[Claim], shares: Floats, label: int) -> list[Name]:
    """The best first. Three claims are tried only where fewer leave the group in doubt."""
    chosen = _telling(profile, claims, shares, label)
    found: list[Name] = []
    for size in (1, 2, 3):
        if size < 3 or not any(_is_true(name.true_of, name.true_of_rival) for name in found):
            found += islice(_combined(profile, chosen, size, label), _WORDED)
    return sorted(found, key=lambda name: -name.merit)


def _telling(profile: Profile, claims: list[Claim], shares: Floats, label: int) -> list[Claim]:
    """Those that are true of most of the group, and of clearly fewer of the others."""
    examined, size = profile.examined, int(profile.sizes[label])
    own, rest = shares[:, label], examined.rest(shares, label)
    overall = shares @ examined.group_shares
    variances = overall * (1 - overall).clip(0) * (1 / size + 1 / max(1, profile.total - size))
    unused = {column.name for column in profile.columns if not column.used}
    beyond_chance = own - rest >= errors_needed(profile, used=False) * np.sqrt(variances)
    found = [
        at
        for at in np.flatnonzero((own >= _MOST) & (own - rest >= _LEAST_GAP))
        if claims[at].only in (None, label)
        and label not in claims[at].belied_by
        and len(claims[at].phrase) <= LONGEST
        and (size >= FEWEST_PEOPLE or not claims[at].quotes_figure)
        and (unused.isdisjoint(claims[at].about) or beyond_chance[at])
    ]
    if not found:
        return []
    found.sort(key=lambda at: -(own[at] - rest[at] + claims[at].appeal))
    # The best against each near rival too, however little it says against the others.
    against = np.array([own[at] + claims[at].appeal - shares[at] for at in found])
    nearest = np.argsort(-shares[found[:_CLAIMS]].sum(axis=0))[:_RIVALS]
    sharpest = [found[at] for at in against[:, nearest].argmax(axis=0)]
    return [claims[at] for at in dict.fromkeys([*found[:_CLAIMS], *sharpest])]


def _combined(profile: Profile, claims: list[Claim], size: int, label: int) -> Iterator[Name]:
    """The best first, by all but their wording."""
    topics = [set(claim.about) for claim in claims]
    clash = np.array([[not one.isdisjoint(other) for other in topics] for one in topics])
    sets = np.array(list(combinations(range(len(claims)), size)))
    if not len(sets):
        return
    holds = np.array([claim.holds for claim in claims])
    alike, likeness = np.atleast_2d(np.corrcoef(holds)), np.zeros(len(sets))
    for a, b in combinations(sets.T, 2):
        likeness = np.maximum(likeness, np.where(clash[a, b], 1, alike[a, b]))
    sets, likeness = sets[likeness <= _SAME], likeness[likeness <= _SAME]
    singly = profile.examined.shares(holds)
    gaps = singly[:, label] - profile.examined.rest(singly, label)
    shares = profile.examined.shares(np.logical_and.reduce(holds[sets], axis=1))
    own, rest = shares[:, label], profile.examined.rest(shares, label)
    rival = np.delete(shares, label, axis=1).max(axis=1)
    merits = _is_true(own, rival) + 0.6 * own - 0.4 * rival - 0.4 * rest
    merits += _style(claims, sets, news=gaps[sets].min(axis=1) * (1 - likeness))
    if size == 1:
        opens = np.array([claim.opens for claim in claims])
        merits += (SOME + SLIGHT) * (opens & (own - rival >= _DECISIVE))
    letters = np.array([len(claim.phrase) for claim in claims])[sets].sum(axis=1)
    for at in np.argsort(_PRICE_OF_LETTER * letters - merits, kind="stable"):
        parts = [claims[place] for place in sets[at]]
        if own[at] > 0.5 and len(text := _worded(parts)) <= LONGEST:
            is_one_phrase = size > 1 and "," not in text
            merit = merits[at] + SLIGHT * is_one_phrase - _PRICE_OF_LETTER * len(text)
            columns = tuple(name for part in parts for name in part.about)
            yield Name(text, columns, own[at], rival[at], merit)


def _style(claims: list[Claim], sets: Ints, news: Floats) -> Floats:
    """`news` is how much each claim of a set tells of the group that the others do not."""
    appeals, size = np.array([claim.appeal for claim in claims])[sets], sets.shape[1]
    merits: Floats = appeals.mean(axis=1) - SLIGHT * (size > 2)
    if size == 2:  # for two plain claims; a name such as "regulars" needs no second
        merits += _NEWS * news * ((appeals >= -SOME) & (appeals < MUCH)).all(axis=1)
    if size > 1:  # some say only what the rows are not
        merits -= SOME * np.array([claim.negative for claim in claims])[sets].all(axis=1)
    return merits


def _is_true(own: Floats | float, rival: Floats | float) -> Bools:
    return np.logical_and(own >= _MOST, rival <= 1 - _MOST)


def _worded(parts: list[Claim]) -> str:
    """Such as "With tea and cake", where two claims would each begin with the same words."""
    phrases: list[str] = []
    unjoined: dict[tuple[str, str], tuple[int, str]] = {}
    for part in sorted(parts, key=lambda part: (not part.opens, part.negative, -part.appeal)):
        before, subject, after = part.phrase.rpartition(part.subject or "\n")
        if not subject or "“" in before:
            phrases.append(part.phrase)
            continue
        if part.negative and part.contrast and any(p.contrast and not p.negative for p in parts):
            phrases.append(part.contrast)
            continue
        if (before, after) in unjoined:
            at, first = unjoined.pop((before, after))
            joined = mark("{one} or {other}") if part.negative else mark("{one} and {other}")
            # The longer goes last, or “and” would seem to be part of it.
            one, other = sorted((first, part.subject), key=lambda words: words.count(" "))
            phrases[at] = before + tr(joined, one=one, other=other) + after
        else:
            unjoined[before, after] = len(phrases), part.subject
            phrases.append(part.phrase)
    text = ", ".join(phrases)
    return capitalised(text) if language() == "en" else text


def _last_resorts(profile: Profile, label: int, noun: Noun) -> Iterator[Name]:
    """For a group that no column sets apart."""
    size = noun.count(int(profile.sizes[label]))
    if profile.by_distance(label) and not facts_about(profile, label):
        yield Name(tr("Close to the average"))
    yield Name(tr("Another {count}", count=size))
    yield from (Name(tr("Another {count}, set {number}", count=size, number=n)) for n in count(2))
