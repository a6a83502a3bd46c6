"""Write the project format down in tests/project/schema, where a test compares it with the code.

python -m scripts.snapshot_schema

A change there needs a new format version and a migration, unless the format is still unreleased.
"""

import dataclasses
import pkgutil
import re
from importlib import import_module
from pathlib import Path

from autok_gui.arrays import ARRAY_KINDS
from autok_gui.features.encoders.registry import ENCODERS
from autok_gui.methods.parameters import OneOf
from autok_gui.methods.registry import METHODS
from autok_gui.project import parts
from autok_gui.project.parts.fit import SHARED_TYPES

FOLDER = Path(__file__).parents[1] / "tests" / "project" / "schema"


def schema() -> dict[str, str]:
    """The text of each snapshot, by its file's name."""
    texts = {"methods.txt": _methods()}
    for found in pkgutil.iter_modules(parts.__path__):
        module = import_module(f"{parts.__name__}.{found.name}")
        classes = [
            each
            for each in vars(module).values()
            if dataclasses.is_dataclass(each) and each.__module__ == module.__name__
        ]
        if classes:
            texts[f"{found.name}.txt"] = "".join(map(_class, classes))
    return texts


def _class(stored: type) -> str:
    lines = [stored.__name__]
    for field in dataclasses.fields(stored):
        default = "" if field.default is dataclasses.MISSING else f" = {field.default!r}"
        lines.append(f"    {field.name}: {_type(field.type)}{default}")
    return "\n".join(lines) + "\n"


def _type(kind: object) -> str:
    text = kind.__name__ if isinstance(kind, type) else str(kind)
    for array, kinds in ARRAY_KINDS.items():
        text = text.replace(str(array), f"array of {kinds}")
    # Python versions spell an optional type in different ways.
    text = re.sub(r"typing\.Optional\[(.*)\]", r"\1 | None", text)
    return re.sub(r"\b(\w+\.)+(?=[A-Za-z])", "", text)


def _methods() -> str:
    lines = []
    for method in METHODS.values():
        lines.append(method.key)
        for each in method.parameters:
            domain = each.domain
            allowed = " ".join(domain.titles) if isinstance(domain, OneOf) else "number"
            lines.append(f"    {each.name}: {allowed} = {each.default}")
    own = (kind for method in METHODS.values() for kind in method.stored_types())
    for kind in dict.fromkeys([*SHARED_TYPES, *own, *ENCODERS]):
        lines.append(f"{kind.stored_as}({', '.join(kind.stored_fields)})")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for name, text in schema().items():
        (FOLDER / name).write_text(text, "utf-8")
