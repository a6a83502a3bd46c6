"""Give one method's fit its recommended k, its verdicts and the reasons for them."""

from collections.abc import Sequence

from autok_gui.methods.results import Fitted, Verdict
from autok_gui.selection.reasons import why_groups, why_not, why_the_top
from autok_gui.selection.results import Judged, Recommendation
from autok_gui.selection.sampled_sweep import SampledSweep
from autok_gui.selection.verdict import beats_chance, grade


def judged_by_ranking(fitted: Fitted, found: SampledSweep) -> Judged:
    """For methods that find compact groups, and for those that give only one partition."""
    best = found.ranking.best
    grouped = beats_chance(found.sample, found.labels[best], best)
    return judged_at(fitted, found, found.ranking.in_order(grouped), grouped)


def judged_at(fitted: Fitted, found: SampledSweep, ks: Sequence[int], grouped: bool) -> Judged:
    """`ks` are in order of merit."""
    ranking, best, runner_up = found.ranking, ks[0], next(iter(ks[1:]), None)
    if grouped:
        verdicts = grade(ranking.evidence, found.sample, found.labels, best)
    else:
        verdicts = dict.fromkeys(ranking.evidence, Verdict.NONE)
    reasons = [why_groups(ranking.evidence[best], verdicts[best])]
    if grouped and ranking.outgrown and best == ranking.best:
        reasons.append(why_the_top())
    elif grouped and runner_up:
        ours, theirs = ranking.merits[best], ranking.merits[runner_up]
        reasons.append(why_not(runner_up, best, {name: ours[name] - theirs[name] for name in ours}))
    return Judged(fitted, Recommendation(best, runner_up, verdicts, tuple(reasons)))
