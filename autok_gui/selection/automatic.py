"""Choose the method to show, and the other answers to offer. See docs/choosing-k.md."""

from dataclasses import dataclass, replace

from threadpoolctl import threadpool_limits

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.partition import partition_from
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted, Verdict
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.progress import Progress
from autok_gui.selection.goal import Goal
from autok_gui.selection.judging import judged_at, judged_by_ranking
from autok_gui.selection.model_search import ModelSearch
from autok_gui.selection.natural import NaturalGroups
from autok_gui.selection.pool import Candidate
from autok_gui.selection.reasons import why_by_bic
from autok_gui.selection.recommend import rank_ks
from autok_gui.selection.replicates import find_replicates, why_replicates
from autok_gui.selection.results import Answer, Decision, Judged, Recommendation, fit_keys
from autok_gui.selection.sampled_sweep import (
    SampledSweep,
    as_measured,
    on_same_sample,
    sample_sweep,
)
from autok_gui.selection.triviality import Columns
from autok_gui.selection.verdict import FEWEST_ROWS, beats_chance, grade, support_over_chance

MOST_ALTERNATIVES = 3
# In a longer table, placing every row by one more method would cost more than an offer is worth.
MOST_CELLS_FOR_OFFERS = 500_000
NEARLY_AS_GOOD = 6.0  # in points of the score for k


@dataclass(frozen=True, eq=False)
class Outcome:
    """The fits of all the methods that the decision names, and always the first sweep.

    A decision for segments leaves them still to be found.
    """

    decision: Decision
    fits: tuple[Judged, ...]
    natural: NaturalGroups | None = None


def decide(
    dataset: Dataset,
    first: Fitted,
    asked: FitOptions,
    k: int | None,
    progress: Progress,
    goal: Goal = Goal.NATURAL,
) -> Outcome:
    """`first` is the fit of `offer.first_fit(asked)`, and `k` a number that the user insists on."""
    finest = first.partitions[-1].k
    if finest < 2:
        return _alone(Judged(first, Recommendation(finest, None, {finest: Verdict.NONE}, ())), [])
    # The matrices are small, and one thread gives the same sums on any number of cores.
    with threadpool_limits(1, "blas"):
        found = sample_sweep(*as_measured(dataset, first), asked.seed, progress)
        if likelihoods := first.extra(Likelihoods):
            return _by_bic(first, found, likelihoods)
        wants_segments = asked.method == AUTOMATIC and goal is Goal.SEGMENTS
        replicates = find_replicates(found.sample.dataset.points, found.labels)
        if replicates and not wants_segments:
            return _as_replicates(first, replicates)
        if len(found.sample) < FEWEST_ROWS:
            if wants_segments:
                return _for_segments(first, found, None)
            return _by_ranking(first, found)
        if asked.method == AUTOMATIC:
            return _among_methods(dataset, first, found, k if k in found.labels else None, goal)
        if isinstance(METHODS[first.options.method], SampledMethod) and len(found.labels) > 1:
            return _by_the_pool(first, found)
        return _by_ranking(first, found)


def _by_ranking(fitted: Fitted, found: SampledSweep) -> Outcome:
    judged, scores = judged_by_ranking(fitted, found), found.ranking.scores
    best = judged.recommendation.k
    _, *others = found.ranking.in_order(judged.recommendation.verdicts[best] is not Verdict.NONE)
    close = [k for k in others[1:] if scores[k] > scores[best] - NEARLY_AS_GOOD]
    return _alone(judged, others[:1] + close)


def _as_replicates(fitted: Fitted, replicates: dict[int, Verdict]) -> Outcome:
    best, *others = replicates
    verdicts = dict.fromkeys((each.k for each in fitted.partitions), Verdict.NONE) | replicates
    advice = Recommendation(best, next(iter(others), None), verdicts, (why_replicates(best),))
    return _alone(Judged(fitted, advice), others)


def _by_bic(fitted: Fitted, found: SampledSweep, likelihoods: Likelihoods) -> Outcome:
    """For a mixture model that was chosen by hand."""
    ks = likelihoods.ks_by_bic(found.labels)
    judged = judged_at(fitted, found, ks, beats_chance(found.sample, found.labels[ks[0]], ks[0]))
    recommendation = judged.recommendation
    if len(ks) > 1:
        one_is_best = likelihoods.ks_by_bic([1, ks[0]])[0] == 1
        reasons = (why_by_bic(ks[0], one_is_best), recommendation.reasons[0])
        recommendation = replace(recommendation, reasons=reasons)
    return _alone(Judged(fitted, recommendation), ks[1:3])


def _by_the_pool(fitted: Fitted, found: SampledSweep) -> Outcome:
    """The score for k favours compact groups, so this method's fits are held against the pool."""
    sample, progress = found.sample, found.sample.progress
    options = replace(fitted.options, method=KMeans.key, values={})
    sweep = fit_kmeans(sample.dataset.points, options, progress).partitions
    ranking = rank_ks(sample.dataset.points, sweep, options.seed, progress)
    search = ModelSearch(sample, {each.k: each.labels for each in sweep}, ranking, options, None)
    ks = search.ks_by_expected_ari(found.labels)
    judged = judged_at(fitted, found, ks, beats_chance(sample, found.labels[ks[0]], ks[0]))
    return _alone(judged, ks[1:3])


def _among_methods(
    dataset: Dataset, first: Fitted, found: SampledSweep, wanted: int | None, goal: Goal
) -> Outcome:
    search = ModelSearch(found.sample, found.labels, found.ranking, first.options, wanted)
    winner = search.winner()
    natural = natural_groups(found, search, winner)
    grouped = natural.verdict is not Verdict.NONE
    # Chance explains the gap beside a zero or a flag, but the user may still want that split.
    exists = grouped or (natural.is_one_value and natural.k == 2)
    if goal is Goal.SEGMENTS or (goal is Goal.AUTO and not natural.say_something_new()):
        return _for_segments(first, found, natural if exists else None)
    if not exists:
        winner = search.plain_split()
    shown = winner
    if wanted:
        shown = search.winner(wanted) if exists else search.plain_split(wanted)
    any_method = dataset.points.size <= MOST_CELLS_FOR_OFFERS
    offers = search.alternatives(shown, MOST_ALTERNATIVES, any_method)
    fits = {}
    for configuration in dict.fromkeys([None, *(each.configuration for each in (shown, *offers))]):
        if configuration is None and shown.configuration:
            judged = judged_by_ranking(first, found)
        else:
            fitted, own = first, found
            if configuration:
                fitted = replace(search.fit_all_rows(configuration, dataset), notices=first.notices)
                own = on_same_sample(found, fitted.partitions)
            if configuration is winner.configuration:
                ks = [k for k in dict.fromkeys(c.k for c in (winner, *offers)) if k in own.labels]
            else:
                ks = search.ks_by_expected_ari(own.labels)
            judged = judged_at(fitted, own, ks, grouped)
        fits[configuration] = judged
    keys = dict(zip(fits, fit_keys(each.fitted for each in fits.values()), strict=True))
    options = fits[shown.configuration].fitted.options
    reason = shown.configuration.method.advantage(options) if shown.configuration else None
    answers = tuple(Answer(keys[each.configuration], each.k) for each in offers)
    return Outcome(Decision(shown.method, reason, answers), tuple(fits.values()))


def natural_groups(found: SampledSweep, search: ModelSearch, winner: Candidate) -> NaturalGroups:
    sample, labels, k = found.sample, winner.validity.labels, winner.k
    support, verdict = support_over_chance(sample, labels, k), Verdict.NONE
    if support > 0:
        evidence = found.ranking.evidence
        if winner.model:
            points = sample.dataset.points
            partition = partition_from(points, labels, winner.model)
            evidence = rank_ks(points, [partition], sample.seed, sample.progress).evidence
        verdict = grade({k: evidence[k]}, sample, {k: labels}, k)[k]
    confidence, columns = search.confidence(winner), Columns(sample.dataset)
    return NaturalGroups(winner.method, found.rows, labels, verdict, support, confidence, columns)


def _for_segments(first: Fitted, found: SampledSweep, natural: NaturalGroups | None) -> Outcome:
    grouped = natural is not None and natural.verdict is not Verdict.NONE
    judged = judged_at(first, found, found.ranking.in_order(grouped), grouped)
    return Outcome(Decision(first.options.method, goal=Goal.SEGMENTS), (judged,), natural)


def _alone(judged: Judged, other_ks: list[int]) -> Outcome:
    method = judged.fitted.options.method
    answers = tuple(Answer(method, k) for k in other_ks[:MOST_ALTERNATIVES])
    return Outcome(Decision(method, None, answers), (judged,))
