"""Bring each catalogue in line with the source: add new texts untranslated, and drop old ones.
Also list the messages that projects store.

python -m scripts.update_translations
"""

from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

import autok_gui
from autok_gui.assets import RESOURCES
from scripts.stored_messages import listed_wordings, update_wordings

# Which arguments of each function hold text.
KEYWORDS = {"tr": (1,), "trn": (1, 2), "mark": (1,), "message": (2,), "counted": (2, 3)}


def texts_in_source() -> Catalog:
    found = Catalog()
    source = Path(autok_gui.__file__).parent
    for file, _, text, _, _ in extract_from_dir(source, keywords=KEYWORDS):
        found.add(text, locations=[(Path(file).as_posix(), None)])
    for wording in listed_wordings().values():
        text = tuple(wording) if wording[1:] else wording[0]
        if text not in found:
            found.add(text, locations=[("messages.json", None)])
    return found


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def main() -> None:
    update_wordings()
    for path in (RESOURCES / "translations").glob("*.po"):
        catalogue = read_catalogue(path)
        catalogue.update(texts_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_by_file=True)


if __name__ == "__main__":
    main()
