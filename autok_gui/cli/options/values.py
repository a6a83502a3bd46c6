"""Turning an option's text into a number or a column."""

from __future__ import annotations

import argparse
import csv
from collections.abc import Callable
from typing import TYPE_CHECKING

from autok_gui.methods.parameters import OneOf, Real, Value, Whole
from autok_gui.notices import UserError, message

if TYPE_CHECKING:
    from autok_gui.tables.table import Table


def within(domain: Whole | Real | OneOf) -> Callable[[str], Value]:
    """For argparse's `type`."""

    def convert(text: str) -> Value:
        try:
            return domain.read(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"“{text}” is not {domain.rule}") from None

    return convert


def with_hint(error: UserError, option: str) -> UserError:
    """The same refusal, naming the option that answers it."""
    return UserError(
        message(error.message.code, "{problem} ({option})", problem=error.message, option=option)
    )


def columns_named(table: Table, listed: str | None) -> tuple[str, ...] | None:
    if listed is None:
        return None
    is_one_name = any(column.name == listed for column in table.columns)
    names = [listed] if is_one_name else next(csv.reader([listed], skipinitialspace=True))
    return tuple(dict.fromkeys(column_named(table, name) for name in names))


def column_named(table: Table, name: str) -> str:
    names = tuple(column.name for column in table.columns)
    if found := next((each for each in (name, name.strip()) if each in names), None):
        return found
    raise UserError(
        message(
            "unknown_column",
            "“{table}” has no column “{name}”. Choose from: {names}.",
            table=table.name,
            name=name,
            names=", ".join(names[:30]) + (", …" if len(names) > 30 else ""),
        )
    )
