"""A method's settings, declared once. Forms, command-line flags and validation follow from here."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from autok_gui.i18n import tr
from autok_gui.notices import Message, message

Value = int | float | str | None
T = TypeVar("T", bound=Value, covariant=True)


@dataclass(frozen=True)
class Whole:
    least: int
    most: int

    def read(self, value: Value) -> int:
        """Raises ValueError unless `value`, or the number that it spells, is allowed."""
        number = float(str(value))
        if not (number.is_integer() and self.least <= number <= self.most):
            raise ValueError(value)
        return int(number)

    @property
    def rule(self) -> Message:
        return message(
            "whole_between", "a whole number from {low} to {high}", low=self.least, high=self.most
        )


@dataclass(frozen=True)
class Real:
    rule: Message
    allows: Callable[[float], bool] = lambda _: True

    def read(self, value: Value) -> float:
        number = float(str(value))
        if not (math.isfinite(number) and self.allows(number)):
            raise ValueError(value)
        return number


@dataclass(frozen=True, eq=False)
class OneOf:
    titles: Mapping[StrEnum, str]  # marked for translation

    def read(self, value: Value) -> StrEnum:
        choices = list(self.titles)
        return choices[[choice.value for choice in choices].index(str(value))]

    def title(self, value: Value) -> str:
        return tr(self.titles[self.read(value)])

    @property
    def rule(self) -> Message:
        return message("one_of", "one of: {choices}", choices=", ".join(self.titles))


@dataclass(frozen=True, eq=False)
class Parameter(Generic[T]):
    """`name` is the key in projects and in the JSON, and with hyphens the flag."""

    name: str
    title: str  # this and `about` are marked for translation
    about: str
    domain: Whole | Real | OneOf
    default: T  # None leaves the value to the method, which reports the one that it chose
    advanced: bool = False
    is_distance: bool = False  # means something else on other columns or scales
    needs: "tuple[Parameter[Value], tuple[Value, ...]] | None" = None  # no effect without these
