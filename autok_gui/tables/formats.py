"""The file formats that AutoK reads and writes. Light enough to import at start-up."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from autok_gui.i18n import mark


@dataclass(frozen=True)
class FileFormat:
    description: str
    suffixes: tuple[str, ...]
    function: str  # "module:name" under this package, imported when it is first needed
    signature: bytes = b""  # a regular expression for the start of such a file

    can_hide: bool = False  # rows and columns
    can_label: bool = False  # it holds codes together with their labels

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.function}")


# The first whose signature matches reads the file, so text, which has none, comes last.
# A reader takes (path, options, progress), and returns a CellGrid or NamedColumns.
# A workbook's yields a CellGrid for each sheet.
READABLE = (
    FileFormat(
        mark("Workbook"),
        (".xlsx", ".xlsm", ".xls", ".ods"),
        "read.workbook.sheets:read_workbook",
        rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    ),
    FileFormat(mark("Parquet"), (".parquet",), "read.parquet:read_parquet", rb"PAR1"),
    FileFormat(
        mark("SPSS data"),
        (".sav", ".zsav"),
        "read.statistical:read_spss",
        rb"\$FL[23]|.{8}ENCRYPTED",
    ),
    FileFormat(
        mark("SPSS portable"),
        (".por",),
        "read.statistical:read_spss_portable",
        rb".{200,}SPSSPORTA",
    ),
    FileFormat(
        mark("Stata data"),
        (".dta",),
        "read.statistical:read_stata",
        rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    ),
    FileFormat(
        mark("SAS data"), (".sas7bdat",), "read.statistical:read_sas", rb"\0{12}\xc2\xea\x81\x60"
    ),
    FileFormat(
        mark("SAS transport"),
        (".xpt",),
        "read.statistical:read_sas_transport",
        rb"HEADER RECORD\*{7}LIB",
    ),
    FileFormat(mark("CSV text"), (".csv", ".tsv", ".txt"), "read.text.delimited:read_text_file"),
)
# A writer takes (the table's sheet, further sheets, path, progress), and returns notices.
WRITABLE = (
    FileFormat(mark("Excel workbook"), (".xlsx",), "write.xlsx:write_xlsx", can_hide=True),
    FileFormat(mark("CSV text"), (".csv", ".txt"), "write.delimited:write_csv"),
    FileFormat(mark("Tab-separated text"), (".tsv",), "write.delimited:write_tsv"),
    FileFormat(mark("Parquet"), (".parquet",), "write.parquet:write_parquet"),
    FileFormat(mark("SPSS data"), (".sav",), "write.spss:write_spss", can_label=True),
)
READ_SUFFIXES = tuple(suffix for kind in READABLE for suffix in kind.suffixes)
WRITE_SUFFIXES = tuple(suffix for kind in WRITABLE for suffix in kind.suffixes)
