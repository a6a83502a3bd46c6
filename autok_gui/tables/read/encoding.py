"""The encoding of text that does not declare one."""

import codecs
import locale

import chardet

from autok_gui.notices import Message, message

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def guess_encoding(content: bytes) -> str | None:
    """Each further candidate costs right answers, so other locales' code pages are not tried."""
    code_page = system_code_page()
    return chardet.detect(
        content,
        max_bytes=max(len(content), 1),
        compat_names=False,
        include_encodings=(*_UNICODE, code_page, "cp949"),
        no_match_encoding=code_page,
    )["encoding"]


def system_code_page() -> str:
    """What spreadsheets on this computer save plain CSV in."""
    name = codecs.lookup(locale.getencoding()).name
    return "cp1252" if name in ("utf-8", "ascii") else name


def guess_notices(encoding: str) -> tuple[Message, ...]:
    doubt = message(
        "encoding_guessed",
        "The file does not say how its letters are encoded, and {encoding} is a guess. If names "
        "or signs look wrong, choose another encoding.",
        encoding=encoding,
    )
    return () if encoding in _UNICODE else (doubt,)
