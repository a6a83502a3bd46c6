import re

import pytest

from autok_gui import i18n
from autok_gui.assets import RESOURCES
from autok_gui.notices import counted, message
from scripts.update_translations import read_catalogue, texts_in_source

TRANSLATED = [code for code in i18n.LANGUAGES if code != "en"]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return set(re.findall(r"\{\w+\}", text))


@pytest.fixture(params=TRANSLATED)
def catalogue(request):
    return read_catalogue(RESOURCES / "translations" / f"{request.param}.po")


def test_every_text_is_translated_and_no_other(catalogue):
    done = {each.id for each in catalogue if each.id and all(forms(each.string)) and not each.fuzzy}
    assert done == {each.id for each in texts_in_source() if each.id}


def test_translations_keep_their_placeholders_and_menu_keys(catalogue):
    for entry in catalogue:
        english = forms(entry.id)[-1]
        for translation in forms(entry.string) if entry.id else ():
            assert placeholders(translation) == placeholders(english), english
            assert ("&" in translation) == ("&" in english), english


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_the_guide_has_all_its_pictures(code):
    folder = RESOURCES / "help" / code
    wanted = re.findall(r"!\[.*?\]\((.*?)\)", (folder / "guide.md").read_text("utf-8"))
    assert wanted
    assert set(wanted) == {path.name for path in folder.glob("*.png")}


def test_a_message_is_worded_when_it_is_shown():
    rows = counted("rows", "{n} row", "{n} rows", 12_000)
    assert str(rows) == "12,000 rows"
    i18n.set_language("ko_KR")
    assert str(rows) == "12,000행"
    i18n.set_language("fr_FR")
    assert str(rows) == "12,000 rows"


def test_braces_in_users_text_stay_as_they_are():
    assert str(message("code", "{a} and {b}", a="{b}", b="{a.real}")) == "{b} and {a.real}"


@pytest.mark.parametrize(
    ("value", "written"),
    [(0, "0"), (-0.0, "0"), (1234567.8, "1,234,568"), (0.012345, "0.0123"), (2e-9, "2E-9")],
)
def test_numbers(value, written):
    assert i18n.number(value) == written


def test_a_share_is_never_rounded_to_nothing_or_everything():
    shares = [0, 0.0004, 0.004, 0.5, 0.996, 0.9996, 1]
    assert list(map(i18n.percent, shares)) == [
        "0%",
        "<0.1%",
        "0.4%",
        "50%",
        "99.6%",
        ">99.9%",
        "100%",
    ]
