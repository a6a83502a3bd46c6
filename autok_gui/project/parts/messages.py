"""Messages are stored by key. Their wording is that of the release that opens the project."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from autok_gui.assets import RESOURCES
from autok_gui.notices import Message

WORDINGS = RESOURCES / "messages.json"


@dataclass(frozen=True)
class StoredMessage:
    key: str
    values: dict[str, Any]  # text, numbers, lists, and other messages as objects


def store_message(message: Message) -> StoredMessage:
    return StoredMessage(message.key, {name: _plain(each) for name, each in message.values.items()})


def load_message(stored: StoredMessage) -> Message:
    template, *plural = _wordings()[stored.key]
    values = {name: _revived(each) for name, each in stored.values.items()}
    return Message(stored.key, template, values, *plural)


def store_messages(messages: Iterable[Message]) -> tuple[StoredMessage, ...]:
    return tuple(map(store_message, messages))


def load_messages(stored: Iterable[StoredMessage]) -> tuple[Message, ...]:
    return tuple(map(load_message, stored))


@cache
def _wordings() -> dict[str, list[str]]:
    wordings: dict[str, list[str]] = json.loads(WORDINGS.read_text("utf-8"))
    return wordings


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return vars(store_message(value))
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value


def _revived(value: Any) -> Any:
    if isinstance(value, dict):
        return load_message(StoredMessage(**value))
    return tuple(map(_revived, value)) if isinstance(value, list) else value
