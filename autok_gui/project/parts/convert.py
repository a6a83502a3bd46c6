"""Between a class in memory and its stored form, with no field lost unnoticed."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def convert(source: Any, target: type[T], *, dropped: Collection[str] = (), **given: Any) -> T:
    """Fields go across by name, unless they are `given`.

    A field that only one side has is a fault, unless it is `given` or `dropped`.
    """
    offered = {field.name for field in fields(source)} - {*dropped}
    wanted = {field.name for field in fields(target)}  # type: ignore[arg-type]
    if unmatched := (offered | given.keys()) ^ wanted:
        raise AssertionError(f"{type(source).__name__} and {target.__name__} differ in {unmatched}")
    return target(**{name: getattr(source, name) for name in offered} | given)


def require(holds: object) -> None:
    if not holds:
        raise ValueError("the parts of the project do not agree")
