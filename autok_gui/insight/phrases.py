"""Users' words, fitted into AutoK's phrases."""

from autok_gui.i18n import language


def capitalised(text: str) -> str:
    """But for a word such as "iPhone"."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first[1:] == first[1:].lower() else text


def uncapitalised(text: str) -> str:
    """But for a word such as "TV" or "YouTube", and for a name such as "Han Solo"."""
    first, *others = text.split() or [""]
    is_plain = first[1:].islower() and not (others and others[0].istitle())
    return text[0].lower() + text[1:] if is_plain and language() == "en" else text
