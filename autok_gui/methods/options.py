"""What is asked of a fit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from autok_gui.methods.parameters import Parameter, Value, Whole

AUTOMATIC = "auto"  # as a method: leaves the choice of one to AutoK
MOST_GROUPS = 200
GROUP_COUNTS = Whole(2, MOST_GROUPS)
SEEDS = Whole(0, 2**31 - 1)
T = TypeVar("T", bound=Value)


@dataclass(frozen=True)
class FitOptions:
    """`values` holds parameters by name. Those of other methods wait there until they are used."""

    method: str = AUTOMATIC
    seed: int = 0
    k_min: int = 2
    k_max: int = 20
    values: Mapping[str, Value] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, method: str, **settings: Any) -> FitOptions:
        return cls(method).changed(**settings)

    def __getitem__(self, parameter: Parameter[T]) -> T:
        return cast(T, self.values.get(parameter.name, parameter.default))

    def applies(self, parameter: Parameter[Value]) -> bool:
        return parameter.needs is None or self[parameter.needs[0]] in parameter.needs[1]

    def changed(self, **changes: Any) -> FitOptions:
        """By field or by parameter name. None takes a parameter back to its default."""
        fields = {name: changes.pop(name) for name in vars(self) if name in changes}
        values = {**self.values, **changes}
        return replace(self, **fields, values={n: v for n, v in values.items() if v is not None})
