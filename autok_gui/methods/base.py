"""What a clustering method is. Light to import: the arithmetic loads when a method first fits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from autok_gui.i18n import number, tr
from autok_gui.methods.distances.parameters import DISTANCE, Distance
from autok_gui.methods.options import GROUP_COUNTS, FitOptions
from autok_gui.methods.parameters import OneOf, Parameter, Value
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

if TYPE_CHECKING:
    from autok_gui.arrays import Floats
    from autok_gui.methods.criterion import CurvePoint
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted, Partition, Storable


@dataclass(frozen=True)
class FitContext:
    """What the layers above lend to a fit."""

    progress: Progress
    on_point: Callable[[CurvePoint], None]  # draws the live curve
    # For a default that depends on it: the likely k of a sweep, and whether its groups are clear.
    count_groups: Callable[[Floats, Sequence[Partition]], tuple[int, bool]]


class Method(ABC):
    key: ClassVar[str]  # in commands, the JSON and projects
    title: ClassVar[str]  # this and `use` are marked for translation
    use: ClassVar[str]  # what it is good for, in a line
    parameters: ClassVar[tuple[Parameter[Value], ...]] = ()
    sweeps: ClassVar[bool] = True  # has a fit at each k, so that α has something to choose from
    follows_shapes: ClassVar[bool] = False  # finds rings, which scores of roundness wrong
    is_constrained: ClassVar[bool] = False  # makes groups even, whatever the rows' own are
    libraries: ClassVar[tuple[tuple[str, str], ...]] = ()  # names and modules, for the report
    # Few enough that the twenty refits of the stability test take seconds, with no child process.
    stability_rows: ClassVar[int] = 2000

    @abstractmethod
    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        """`options` come from `own_options`."""

    @abstractmethod
    def describe(self, fitted: Fitted) -> str:
        """A sentence for the report's methods paragraph."""

    def explain_count(self) -> str:
        """Where the number of groups comes from, if the method does not sweep."""
        return tr("This method finds the number of groups by itself.")

    def stored_types(self) -> tuple[type[Storable], ...]:
        """Its own kinds of model and extra, beyond those in `anchors` and `extras`."""
        return ()

    def distance(self, asked: FitOptions) -> Distance:
        """The one that it would use."""
        return Distance(asked[DISTANCE]) if DISTANCE in self.parameters else Distance.EUCLIDEAN

    def for_a_share(self, fitted: Fitted, asked: FitOptions, share: float) -> FitOptions:
        """The options that mean on a share of the rows what the fitted ones mean on all."""
        return asked

    def own_options(self, asked: FitOptions) -> FitOptions:
        """The part of a request that bears on this method, checked and with defaults filled in."""
        values = {
            each.name: _checked(each, asked[each])
            for each in self.parameters
            if asked.applies(each) and asked[each] is not None
        }
        if not self.sweeps:
            return FitOptions(self.key, asked.seed, values=values)
        if not GROUP_COUNTS.least <= asked.k_min <= asked.k_max <= GROUP_COUNTS.most:
            raise UserError(
                message(
                    "bad_range",
                    "Cannot look for {low} to {high} groups. Choose a rising range between 2 and "
                    "{most}.",
                    low=asked.k_min,
                    high=asked.k_max,
                    most=GROUP_COUNTS.most,
                )
            )
        return FitOptions(self.key, asked.seed, asked.k_min, asked.k_max, values)

    def settings_in_words(self, fitted: Fitted) -> list[tuple[str, str]]:
        values = fitted.options.values
        used = (each for each in self.parameters if each.name in values)
        return [(tr(each.title), _written(each, values[each.name])) for each in used]


def _checked(parameter: Parameter[Value], value: Value) -> Value:
    try:
        return parameter.domain.read(value)
    except ValueError:
        raise UserError(
            message(
                "bad_parameter",
                "{name} must be {rule}.",
                name=tr(parameter.title),
                rule=parameter.domain.rule,
            )
        ) from None


def _written(parameter: Parameter[Value], value: Value) -> str:
    domain = parameter.domain
    return domain.title(value) if isinstance(domain, OneOf) else number(domain.read(value), 4)
