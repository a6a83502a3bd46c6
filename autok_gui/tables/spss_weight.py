"""The weight that an SPSS file declares in its header, which pyreadstat neither reads nor writes.

The header points at one of the variable records that follow it. Text takes several records, so
a weight is known here by its position among the numeric variables.
"""

import struct
from itertools import count
from typing import BinaryIO

_LAYOUT_CODE_AT, _WEIGHT_AT, _HEADER_BYTES = 64, 76, 176
_VARIABLE_RECORD, _NUMERIC = 2, 0


def declared_weight(file: BinaryIO) -> int | None:
    order, records = _numeric_records(file)
    file.seek(_WEIGHT_AT)
    (record,) = struct.unpack(f"{order}i", file.read(4))
    return records.index(record) if record in records else None


def declare_weight(file: BinaryIO, position: int) -> None:
    order, records = _numeric_records(file)
    file.seek(_WEIGHT_AT)
    file.write(struct.pack(f"{order}i", records[position]))


def _numeric_records(file: BinaryIO) -> tuple[str, list[int]]:
    """The file's byte order, and the number of each numeric variable's record."""
    file.seek(_LAYOUT_CODE_AT)
    order = "<" if any(file.read(1)) else ">"
    file.seek(_HEADER_BYTES)
    records = []
    for number in count(1):
        fields = file.read(32).ljust(32, b"\0")
        record_type, width, has_label, missing_values = struct.unpack_from(f"{order}4i", fields)
        if record_type != _VARIABLE_RECORD:
            break
        if width == _NUMERIC:
            records.append(number)
        label_bytes = struct.unpack(f"{order}I", file.read(4))[0] if has_label else 0
        file.seek(label_bytes + -label_bytes % 4 + 8 * abs(missing_values), 1)
    return order, records
