"""Why this k, in plain words."""

from autok_gui.methods.results import Verdict
from autok_gui.notices import Message, message
from autok_gui.selection.evidence.signals import Evidence, count_dips

CLOSE_CALL = 1.0  # in points of the score


def why_groups(evidence: Evidence, verdict: Verdict) -> Message:
    k, dips = evidence.k, count_dips(evidence)
    if verdict is Verdict.NONE:
        return message(
            "no_gaps",
            "No clear gaps lie between the parts, so {k} is only a handy split.",
            k=k,
        )
    if verdict is Verdict.CLEAR:
        return message("gaps", "With {k} groups, a gap lies between all neighbouring groups.", k=k)
    if dips == k - 1:
        return message(
            "dips", "With {k} groups, few lie between the groups, but some still touch.", k=k
        )
    if dips:
        return message(
            "some_dips",
            "With {k} groups, {dips} of the {borders} closest borders run through a gap.",
            k=k,
            dips=dips,
            borders=k - 1,
        )
    return message("no_dips", "{k} groups fit best, though no sure gap lies between them.", k=k)


def why_not(rival: int, k: int, leads: dict[str, float]) -> Message:
    """`leads` holds the points by which each signal favours `k` over `rival`."""
    if sum(leads.values()) < CLOSE_CALL:
        return message("close_call", "{k} groups would fit about as well.", k=rival)
    crowding, smallness = (
        leads["connectivity"] + leads["uncertainty"],
        leads["sliver"] + leads["few_rows"],
    )
    rest = sum(leads.values()) - crowding - smallness
    if crowding > max(smallness, rest):
        return message("more_overlap", "{k} groups would overlap more.", k=rival)
    if smallness > rest:
        return message("too_small", "With {k} groups, one would be very small.", k=rival)
    if rival < k:
        return message("too_coarse", "{k} groups would hide real differences.", k=rival)
    return message("too_fine", "{k} groups would add too little to be worth it.", k=rival)


def why_the_top() -> Message:
    return message("still_splitting", "More groups than were tried may fit better still.")


def why_these_segments(k: int) -> Message:
    return message(
        "steady_segments",
        "Of the numbers of groups that were tried, {k} does best at being steady, distinct and of "
        "usable size.",
        k=k,
    )


def why_by_bic(k: int, one_is_best: bool) -> Message:
    if one_is_best:
        return message(
            "bic_prefers_one",
            "BIC is lowest for a single group. Of the splits, it prefers {k} groups.",
            k=k,
        )
    return message(
        "lowest_bic",
        "Of the models that were fitted, the one with {k} groups has the lowest BIC.",
        k=k,
    )
