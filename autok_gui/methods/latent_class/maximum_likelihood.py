"""Latent classes by maximum likelihood, from many starts.

Short runs of EM pick the starts that are run to the end (Biernacki, Celeux and Govaert, 2003).
Equal rows are counted once with a weight, and all the starts of one k take each step together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.methods.latent_class.fit import ClassProfiles, ClassTerms
from autok_gui.methods.sampled.models import SweepModel, row_posteriors
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.notices import message
from autok_gui.progress import Progress

SHORT_RUN_PATTERNS = 2000
SHORT_STEPS = 25
TOLERANCE = 1e-4  # in log-likelihood for each step
TIE = 0.01  # in log-likelihood
PATIENCE = 2  # so many k past the lowest BIC still get the full search
STEP_TERMS = 60  # the rest of a step costs about as much as this many more terms
BATCH_CELLS = 2_000_000


@dataclass(frozen=True)
class Effort:
    starts: int
    finalists: int
    steps: int
    work: float  # multiplications in each stage, which cut the others down in a large table


FULL = Effort(starts=60, finalists=6, steps=3000, work=1.5e9)
LIGHT = Effort(starts=4, finalists=1, steps=300, work=2e8)


@dataclass(frozen=True, eq=False)
class Patterns:
    terms: Floats  # terms × different rows
    counts: Floats
    rows: Ints  # one of the sample's rows for each

    def take(self, chosen: Ints) -> "Patterns":
        return Patterns(self.terms[:, chosen], self.counts[chosen], self.rows[chosen])

    def step_work(self, k: int) -> int:
        return k * len(self.counts) * (len(self.terms) + STEP_TERMS)


@dataclass(frozen=True, eq=False)
class Runs:
    coefficients: Floats  # runs × classes × terms
    log_likelihoods: Floats
    converged: Bools


def fit_by_likelihood(
    sample: FitSample, ks: Sequence[int], starts: int | None
) -> dict[int, SweepModel]:
    """A given number of random `starts` holds for every k."""
    classes = ClassTerms(sample.dataset, sample.progress)
    patterns = _patterns(classes.terms)
    models: dict[int, ClassProfiles] = {}
    bics: dict[int, float] = {}
    for done, k in enumerate(ks):
        sample.progress.report(done / len(ks), message("fitting_sample", "Looking for groups"))
        hopeful = k <= min(bics, key=bics.__getitem__, default=k) + PATIENCE
        effort = FULL if starts or hopeful else LIGHT
        runs = _search(classes, patterns, sample, k, effort, starts, models.get(k - 1))
        best = _best(runs, patterns)
        models[k] = replace(
            classes.layout,
            coefficients=runs.coefficients[best].T.copy(),
            converged=bool(runs.converged[best]),
        )
        bics[k] = k * classes.parameters * np.log(len(sample)) - 2 * runs.log_likelihoods[best]
    return {**models}


def _patterns(terms: Floats) -> Patterns:
    rows = np.ascontiguousarray(terms.T)
    keys = rows.view(f"V{rows.strides[0]}").ravel()  # each row as bytes, which sort quickly
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    return Patterns(terms[:, firsts], counts.astype(float), firsts)


def _search(
    classes: ClassTerms,
    patterns: Patterns,
    sample: FitSample,
    k: int,
    effort: Effort,
    starts: int | None,
    smaller: ClassProfiles | None,
) -> Runs:
    rng, progress = np.random.default_rng([sample.seed, k]), sample.progress
    few = patterns.take(sample_rows(len(patterns.counts), SHORT_RUN_PATTERNS, sample.seed))
    affordable = int(effort.work / (SHORT_STEPS * few.step_work(k)))
    starts = 1 if k == 1 else starts or min(effort.starts, max(2, affordable))

    def start(belonging: Floats) -> Floats:
        # Blurred, since EM never leaves a probability of exactly 0.
        return classes.maximise_likelihood((belonging + 0.01) * few.counts @ few.terms.T)

    drawn = (rng.dirichlet(np.full(k, 0.3), len(few.counts)).T for _ in range(starts))
    begun = [start(sample.kmeans_labels(k)[few.rows] == np.arange(k)[:, None]), *map(start, drawn)]
    if smaller is not None:  # with each of its largest classes split at random
        belonging = _expect(smaller.coefficients.T[None], few)[0][0]
        for label in np.argsort(-smaller.class_shares)[: max(1, starts // 4)]:
            leaving = belonging[label] * (rng.random(len(few.counts)) < 0.5)
            staying = belonging - leaving * (np.arange(k - 1) == label)[:, None]
            begun.append(start(np.vstack([staying, leaving])))
    batches = min(len(begun), 1 + len(begun) * k * len(few.counts) // BATCH_CELLS)
    short = [
        _run(classes, few, batch, SHORT_STEPS, progress)
        for batch in np.array_split(np.array(begun), batches)
    ]
    reached = np.concatenate([each.log_likelihoods for each in short])
    order = np.argsort(np.floor((reached.max() - reached) / TIE), kind="stable")

    steps = int(effort.work / patterns.step_work(k))
    finalists = order[: int(np.clip(steps // LIGHT.steps, 1, effort.finalists))]
    chosen = np.concatenate([each.coefficients for each in short])[finalists]
    return _run(classes, patterns, chosen, min(effort.steps, 2 + steps // len(chosen)), progress)


def _run(
    classes: ClassTerms, patterns: Patterns, coefficients: Floats, steps: int, progress: Progress
) -> Runs:
    belonging, fits = _expect(coefficients, patterns)
    converged = np.zeros(len(fits), bool)
    for _ in range(steps):
        progress.check()
        belonging *= patterns.counts
        sums = belonging.reshape(-1, len(patterns.counts)) @ patterns.terms.T
        coefficients, before = classes.maximise_likelihood(sums.reshape(coefficients.shape)), fits
        belonging, fits = _expect(coefficients, patterns)
        if (converged := np.abs(fits - before) < TOLERANCE).all():
            break
    return Runs(coefficients, fits, converged)


def _expect(coefficients: Floats, patterns: Patterns) -> tuple[Floats, Floats]:
    """The posteriors, as runs × classes × patterns, and each run's log-likelihood."""
    densities = coefficients.reshape(-1, len(patterns.terms)) @ patterns.terms
    belonging, rows = row_posteriors(densities.reshape(*coefficients.shape[:2], -1))
    return belonging, rows @ patterns.counts


def _best(runs: Runs, patterns: Patterns) -> int:
    """Of the runs that tie for the lead, the first in which every class is some row's likeliest."""
    labels = (runs.coefficients @ patterns.terms).argmax(axis=1)
    filled = np.array([len(np.unique(each)) == runs.coefficients.shape[1] for each in labels])
    leading = runs.log_likelihoods > runs.log_likelihoods.max() - TIE
    return int(np.argmax(leading * (1 + filled)))
