"""Choose the method to show, and the other answers to offer. See docs/choosing-k.md."""

from dataclasses import replace

from threadpoolctl import threadpool_limits

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.method import KMeans
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted, Verdict
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.progress import Progress
from autok_gui.selection.model_search import ModelSearch
from autok_gui.selection.judging import judged_at, judged_by_ranking
from autok_gui.selection.reasons import why_this_split
from autok_gui.selection.recommend import rank_ks
from autok_gui.selection.results import Answer, Decision, Judged, Recommendation
from autok_gui.selection.stable_split import splits_by_stability
from autok_gui.selection.sampled_sweep import SampledSweep, on_same_sample, sample_sweep
from autok_gui.selection.verdict import FEWEST_ROWS, beats_chance

MOST_ALTERNATIVES = 3
# In a longer table, placing every row by one more method would cost more than an offer is worth.
MOST_CELLS_FOR_OFFERS = 500_000
NEARLY_AS_GOOD = 6.0  # in points of the score for k

Outcome = tuple[Decision, tuple[Judged, ...]]


def decide(
    dataset: Dataset, first: Fitted, asked: FitOptions, k: int | None, progress: Progress
) -> Outcome:
    """`first` is the fit of `offer.first_fit(asked)`, and `k` a number that the user insists on.

    Gives the fits of all the methods that the decision names, and always `first`.
    """
    finest = first.partitions[-1].k
    if finest < 2:
        return _alone(Judged(first, Recommendation(finest, None, {finest: Verdict.NONE}, ())), [])
    # The matrices are small, and one thread gives the same sums on any number of cores.
    with threadpool_limits(1, "blas"):
        found = sample_sweep(dataset, first.partitions, asked.seed, progress)
        if len(found.sample) < FEWEST_ROWS:
            return _by_ranking(first, found)
        if asked.method == AUTOMATIC:
            return _among_methods(dataset, first, found, k if k in found.labels else None)
        if isinstance(METHODS[first.options.method], SampledMethod) and len(found.labels) > 1:
            return _by_the_pool(first, found)
        return _by_ranking(first, found)


def _by_ranking(fitted: Fitted, found: SampledSweep) -> Outcome:
    judged, scores = judged_by_ranking(fitted, found), found.ranking.scores
    best = judged.recommendation.k
    _, *others = found.ranking.in_order(judged.recommendation.verdicts[best] is not Verdict.NONE)
    close = [k for k in others[1:] if scores[k] > scores[best] - NEARLY_AS_GOOD]
    return _alone(judged, others[:1] + close)


def _by_the_pool(fitted: Fitted, found: SampledSweep) -> Outcome:
    """The score for k favours compact groups, so this method's fits are held against the pool."""
    sample, progress = found.sample, found.sample.progress
    options = replace(fitted.options, method=KMeans.key, values={})
    sweep = fit_kmeans(sample.dataset.points, options, progress).partitions
    ranking = rank_ks(sample.dataset.points, sweep, options.seed, progress)
    search = ModelSearch(sample, {each.k: each.labels for each in sweep}, ranking, options, None)
    ks = search.ks_by_expected_ari(found.labels)
    judged = judged_at(fitted, found, ks, beats_chance(sample, found.labels[ks[0]], ks[0]))
    likely = search.posterior.other_ks(ks[0])
    return _alone(judged, ks[1:2] + [k for k in ks[2:] if k in likely])


def _among_methods(
    dataset: Dataset, first: Fitted, found: SampledSweep, wanted: int | None
) -> Outcome:
    search = ModelSearch(found.sample, found.labels, found.ranking, first.options, wanted)
    winner = search.winner()
    if not beats_chance(found.sample, winner.validity.labels, winner.k):
        return _one_crowd(first, found)
    shown = search.winner(wanted) if wanted else winner
    offers = search.alternatives(shown, dataset.points.size <= MOST_CELLS_FOR_OFFERS)
    offers = offers[:MOST_ALTERNATIVES]
    fits = {}
    for configuration in dict.fromkeys([None, *(each.configuration for each in (shown, *offers))]):
        if configuration is None and shown.configuration:
            judged = judged_by_ranking(first, found)
        else:
            fitted, own = first, found
            if configuration:
                fitted = replace(search.fit_all_rows(configuration, dataset), notices=first.notices)
                own = on_same_sample(found, fitted.partitions)
            ks = [each.k for each in (winner, *offers) if each.k in own.labels]
            ks = (
                ks
                if configuration is winner.configuration
                else search.ks_by_expected_ari(own.labels)
            )
            judged = judged_at(fitted, own, ks, grouped=True)
        fits[judged.fitted.options.method] = judged
    options = fits[shown.method].fitted.options
    reason = shown.configuration.method.advantage(options) if shown.configuration else None
    answers = tuple(Answer(each.method, each.k) for each in offers)
    return Decision(shown.method, reason, answers), tuple(fits.values())


def _one_crowd(first: Fitted, found: SampledSweep) -> Outcome:
    ks = splits_by_stability(found.sample, found.labels, found.ranking.scores)
    recommendation = judged_at(first, found, ks, grouped=False).recommendation
    if len(ks) > 1:
        reasons = (*recommendation.reasons, why_this_split(ks[0]))
        recommendation = replace(recommendation, reasons=reasons)
    return _alone(Judged(first, recommendation), ks[1:])


def _alone(judged: Judged, other_ks: list[int]) -> Outcome:
    method = judged.fitted.options.method
    answers = tuple(Answer(method, k) for k in other_ks[:MOST_ALTERNATIVES])
    return Decision(method, None, answers), (judged,)
