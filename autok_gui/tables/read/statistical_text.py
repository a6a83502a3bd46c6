"""The text of a statistics file that declares no encoding, or has bytes that break its own.

pyreadstat refuses the whole file for one bad byte. So it is asked for Latin-1, which takes any
byte, and the bytes are decoded here.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from autok_gui.notices import Message, counted
from autok_gui.tables.read.encoding import guess_encoding, guess_notices, system_code_page

AS_BYTES = "iso-8859-1"
_DAMAGED = "\ufffd"


def decoded(parsed: Any, encoding: str | None) -> tuple[Any, str, tuple[Message, ...]]:
    """`parsed` is text within lists and dictionaries. Returns it with its encoding and notices."""
    raw = {}
    for text in _texts(parsed):
        with suppress(UnicodeError):  # Stata's long strings arrive decoded
            raw[text] = text.encode(AS_BYTES)
    notices: tuple[Message, ...] = ()
    if encoding is None:
        encoding = _likeliest([*raw.values()])
        notices = guess_notices(encoding)
    read = {text: content.decode(encoding, "replace") for text, content in raw.items()}
    if damaged := sum(_DAMAGED in text for text in read.values()):
        if damaged > max(len(read) / 2, 1):
            raise UnicodeError(encoding)
        notices += (
            counted(
                "damaged_text",
                "One label or answer has a damaged letter, which is shown as “�”.",
                "{n} labels or answers have a damaged letter, which is shown as “�”.",
                damaged,
            ),
        )
    return _replaced(parsed, read) if read else parsed, encoding, notices


def _likeliest(texts: list[bytes]) -> str:
    """A few damaged texts must not rule out the encoding of the rest."""
    for encoding in ("utf-8", "cp949"):
        sound = [text for text in texts if _DAMAGED not in text.decode(encoding, "replace")]
        if 2 * len(sound) >= len(texts) and (
            not sound or guess_encoding(b"\n".join(sound)) == encoding
        ):
            return encoding
    return system_code_page()


def _texts(parsed: Any) -> Iterator[str]:
    """Those that are not plain ASCII."""
    for item in [*parsed, *parsed.values()] if isinstance(parsed, dict) else parsed:
        if isinstance(item, dict | list):
            yield from _texts(item)
        elif isinstance(item, str) and not item.isascii():
            yield item


def _replaced(parsed: Any, read: dict[str, str]) -> Any:
    if isinstance(parsed, dict):
        return {read.get(key, key): _replaced(value, read) for key, value in parsed.items()}
    if isinstance(parsed, list):
        return [_replaced(item, read) for item in parsed]
    return read.get(parsed, parsed) if isinstance(parsed, str) else parsed
