"""Choose the method to show, and the other answers to offer."""

from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Fitted
from autok_gui.progress import Progress
from autok_gui.selection.fitting import judge
from autok_gui.selection.results import Answer, Decision, Judged


def decide(
    dataset: Dataset, first: Fitted, asked: FitOptions, k: int | None, progress: Progress
) -> tuple[Decision, tuple[Judged, ...]]:
    """`first` is the fit of `offer.first_fit(asked)`, and `k` a number that the user insists on.

    Gives the fits of all the methods that the decision names, and always `first`.
    """
    judged = judge(dataset, first, progress)
    method, runner_up = first.options.method, judged.recommendation.runner_up
    alternatives = (Answer(method, runner_up),) if runner_up else ()
    return Decision(method, None, alternatives), (judged,)
