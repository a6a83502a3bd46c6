"""Models, extras and encoders, each under the names that its class declares."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_type_hints

import numpy as np
from cattrs import Converter

from autok_gui.arrays import ARRAY_KINDS
from autok_gui.methods.results import Storable
from autok_gui.project.parts.convert import require

_converter = Converter(detailed_validation=False)


@dataclass(frozen=True, eq=False)
class StoredObject:
    kind: str
    arrays: dict[str, np.ndarray]
    values: dict[str, Any]


def store_object(thing: Storable) -> StoredObject:
    fields = {name: getattr(thing, name) for name in thing.stored_fields}
    arrays = {name: each for name, each in fields.items() if isinstance(each, np.ndarray)}
    values = {name: each for name, each in fields.items() if name not in arrays}
    return StoredObject(thing.stored_as, arrays, values)


def load_object(stored: StoredObject, kinds: Iterable[type[Storable]]) -> Storable:
    kind = {each.stored_as: each for each in kinds}[stored.kind]
    require(sorted([*stored.arrays, *stored.values]) == sorted(kind.stored_fields))
    types = get_type_hints(kind)
    for name in kind.stored_fields:
        if types[name] in ARRAY_KINDS:
            require(stored.arrays[name].dtype.kind in ARRAY_KINDS[types[name]])
    values = {name: _converter.structure(each, types[name]) for name, each in stored.values.items()}
    return kind(**stored.arrays, **values)
