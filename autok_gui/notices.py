"""Messages as data, worded in the current language only when they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from autok_gui.i18n import tr, trn


@dataclass(frozen=True)
class Message:
    """`values` holds text, numbers, other messages, or tuples of those.

    Projects store `key` and not the template, so a key has one wording. Another wording of the
    same notice takes the key `code.variant`.
    """

    key: str
    template: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural: str | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    def __str__(self) -> str:
        if self.plural is None:
            return tr(self.template, **self.values)
        return trn(self.template, self.plural, self.values["n"], **self.values)


def message(key: str, template: str, /, **values: object) -> Message:
    return Message(key, template, values)


def counted(key: str, one: str, many: str, n: int, /, **values: object) -> Message:
    return Message(key, one, {"n": int(n), **values}, many)


class UserError(Exception):
    """Something the user can put right. Its message gives the cause and the way out."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def out_of_memory() -> UserError:
    return UserError(
        message(
            "out_of_memory",
            "This computer ran out of memory. Close other programs, or use fewer rows or columns.",
        )
    )
