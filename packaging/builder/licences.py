"""Gather the licences of all that was frozen. Runs inside the Python being frozen."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from builder.contents import CARRIED_PACKAGES
from builder.tools import PACKAGING, ROOT, BuildError

FILE_NAME = "LICENCES.txt"
_KEPT = PACKAGING / "licences"
_LICENCE_NAME = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(?!.*\.(DOCX|RTF)$)", re.IGNORECASE)
_TEXT_SUFFIXES = ("", ".md", ".rst", ".txt")
# Their wheels carry no licence text, so it is kept here.
_WITHOUT_TEXT = {"pyside6_essentials", "sentencepiece", "shiboken6"}

Section = tuple[str, str]


class Crate(NamedTuple):
    name: str
    terms: str
    authors: str


def write_notices(sources: Iterable[str], target: Path) -> None:
    """`sources` are the paths of the frozen files, from which their libraries are told."""
    frozen = {Path(source) for source in sources}
    qt_notice = _read(_KEPT / "Qt.txt").format(version=metadata.version("PySide6_Essentials"))
    sections = [
        ("AutoK", _read(ROOT / "LICENSE")),
        ("Qt and Qt for Python", qt_notice),
        *(
            (f"AutoK's data: {path.parent.name}", _read(path))
            for credit in ("*/LICEN[CS]E*", "*/README.md")
            for path in sorted((ROOT / "resources").glob(credit))
        ),
        *_python(frozen),
        *_wheels(frozen),
        *_debian_packages(frozen),
        *((path.stem, _read(path)) for path in sorted(_KEPT.iterdir()) if path.stem != "Qt"),
    ]
    rule = "=" * 79
    text = "\n".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n" for title, body in sections)
    target.write_text(text, encoding="utf-8")


def _wheels(frozen: set[Path]) -> Iterator[Section]:
    folders = {path.parent for path in frozen}
    for wheel in sorted(metadata.distributions(), key=lambda wheel: wheel.name.lower()):
        files = [Path(str(file.locate())) for file in wheel.files or ()]
        if frozen.isdisjoint(files) or wheel.name.lower() in _WITHOUT_TEXT:
            continue
        described = [path for path in files if ".dist-info" in str(path)]
        title = f"{wheel.name} {wheel.version}"
        for path in described:
            if path.parent.name == "sboms":
                _require_crate_notices(title, path)
        # Fonts and vendored code keep their licences beside them.
        beside = [
            path for path in files if path.parent in folders and path.suffix in _TEXT_SUFFIXES
        ]
        yield title, _licence_texts(title, [*described, *beside])


def _debian_packages(frozen: set[Path]) -> Iterator[Section]:
    names = {path.name for path in frozen}
    for package, library in CARRIED_PACKAGES.items():
        if library in names:
            yield package, _read(Path("/usr/share/doc") / package / "copyright")


def crates_in(bill: Any) -> Iterator[Crate]:
    """From a CycloneDX bill of materials, without build tools and the wheel's own crates."""
    for part in bill.get("components", []):
        address = part.get("purl", "")
        if (
            address.startswith("pkg:cargo")
            and "file:" not in address
            and part["scope"] == "required"
        ):
            terms = " AND ".join(entry["expression"] for entry in part["licenses"])
            yield Crate(part["name"], terms, part.get("author", ""))


def _require_crate_notices(title: str, bill: Path) -> None:
    kept = _read(_KEPT / "Rust-crates.txt")
    crates = crates_in(json.loads(_read(bill)))
    if new := [crate.name for crate in crates if f"* {crate.name} (" not in kept]:
        raise BuildError(
            f"{title} would be shipped without the notices of {', '.join(new)}. "
            "Run packaging/gather-notices."
        )


def _python(frozen: set[Path]) -> Iterator[Section]:
    home = Path(sys.base_prefix)
    records = sorted((home / "conda-meta").glob("*.json"))
    if not records:
        title = f"Python {platform.python_version()}"
        places = [*home.glob("LICENSE*.txt"), *Path(sysconfig.get_path("stdlib")).glob("LICENSE*")]
        yield title, _licence_texts(title, places)
    # conda's Python has its libraries in separate packages, each with its own licence.
    for record in records:
        package = json.loads(_read(record))
        if not frozen.isdisjoint(home / file for file in package["files"]):
            title = f"{package['name']} {package['version']}"
            folder = Path(package["extracted_package_dir"]) / "info" / "licenses"
            yield title, _licence_texts(title, sorted(folder.rglob("*")))


def _licence_texts(title: str, paths: Iterable[Path]) -> str:
    texts = [_read(path) for path in paths if _LICENCE_NAME.search(path.name) and path.is_file()]
    if not texts:
        raise BuildError(f"{title} would be shipped without its licence, as none was found.")
    return "\n\n".join(dict.fromkeys(texts))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
