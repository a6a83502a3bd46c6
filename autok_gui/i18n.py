"""The current language: translated text, and numbers written its way."""

import gettext
import io
import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from numbers import Integral, Real

from autok_gui.assets import RESOURCES
from autok_gui.plain_text import embedded

TRANSLATIONS = RESOURCES / "translations"
_MOST_DIGITS = 16
_PLACEHOLDER = re.compile(r"\{(\w+)\}")

_language = "en"
_catalogue = gettext.NullTranslations()


class _Languages(Mapping[str, str]):
    """English, and each language that has a catalogue, with what it calls itself."""

    def __iter__(self) -> Iterator[str]:
        return iter(["en", *sorted(path.stem for path in TRANSLATIONS.glob("*.po"))])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __contains__(self, code: object) -> bool:
        return any(code == each for each in self)

    def __getitem__(self, code: str) -> str:
        from babel import Locale

        return (Locale.parse(code).display_name or code).title()


LANGUAGES = _Languages()


def language() -> str:
    return _language


def locale_tag() -> str:
    """The language with its usual country, such as ko-KR. AutoK's English is British."""
    from babel.core import get_global

    likely = (
        "en_GB" if _language == "en" else get_global("likely_subtags").get(_language, _language)
    )
    parts = likely.split("_")
    return "-".join(dict.fromkeys([parts[0], parts[-1]]))


def set_language(code: str) -> None:
    """Use the language of a locale name such as `ko_KR`, or English if AutoK lacks it."""
    global _language, _catalogue
    wanted = code.replace("-", "_").partition(".")[0]
    _language = next(
        (c for c in (wanted, wanted.partition("_")[0].lower()) if c in LANGUAGES), "en"
    )
    _catalogue = gettext.NullTranslations() if _language == "en" else _load(_language)


def _load(code: str) -> gettext.GNUTranslations:
    # Compiled here because git-ignored .mo files would be missing from a git install.
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (TRANSLATIONS / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def tr(text: str, /, **values: object) -> str:
    """Translate `text` and fill its {placeholders}. Numbers and lists are written out."""
    return _fill(_catalogue.gettext(text), values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits the count, which fills {n}."""
    return _fill(_catalogue.ngettext(one, many, n), {"n": n, **values})


def mark(text: str) -> str:
    """List a constant in the catalogue; pass it to `tr` where it is shown."""
    return text


def number(value: float, digits: int = 3) -> str:
    """Grouped digits, with as many decimals as `digits` significant figures need."""
    return _number(float(value) + 0.0, min(digits, _MOST_DIGITS), _language)


@lru_cache(maxsize=4096)  # every frame asks for much the same ticks and counts
def _number(value: float, digits: int, code: str) -> str:
    from babel.numbers import format_decimal, format_scientific

    if not math.isfinite(value):
        return "–"
    magnitude = math.floor(math.log10(abs(value))) if value else 0
    if not -7 < magnitude < 15:
        return format_scientific(value, "0." + "#" * (digits - 1) + "E0", locale=code)
    decimals = max(0, digits - 1 - magnitude)
    pattern = "#,##0." + "#" * decimals if decimals else "#,##0"
    return format_decimal(value, pattern, locale=code)


def percent(share: float) -> str:
    """A share from 0 to 1. A part is never rounded to nothing or to the whole."""
    from babel.numbers import format_percent

    if math.isnan(share):
        return number(share)
    if 0 < share < 0.001:
        return "<" + percent(0.001)
    if 0.999 < share < 1:
        return ">" + percent(0.999)
    pattern = "#,##0%" if 0.01 <= abs(share) <= 0.99 else "#,##0.#%"
    return format_percent(float(share), pattern, locale=_language)


def _fill(text: str, values: Mapping[str, object]) -> str:
    # Not str.format: templates also come from project files, and it follows attributes.
    return _PLACEHOLDER.sub(
        lambda found: _written(values[found[1]]) if found[1] in values else found[0], text
    )


def _written(value: object) -> str:
    if isinstance(value, Integral | Real):
        return number(float(value))
    if isinstance(value, tuple | list):
        from babel.lists import format_list

        return format_list([_written(item) for item in value], locale=_language)
    return embedded(str(value))
