"""The notices of the Rust crates that are compiled into wheels, which only name them."""

import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import yaml
from builder.licences import Crate, crates_in
from builder.tools import REQUIREMENTS, run

from notices.layout import lay_out
from notices.packages import from_conda, from_debian

_WHEELS = ("polars-runtime-compat", "python-calamine")
_PLATFORMS = ("manylinux2014_x86_64", "win_amd64", "macosx_11_0_arm64")
# conda-forge ships the notices of each Rust program's crates. uv shares the rest with polars.
_CONDA_PACKAGES = ("polars-runtime-compat=1.44.1", "python-calamine=0.6.1", "uv=0.12.21")
_DEBIAN_CRATES = ("alloc-stdlib", "brotli", "cfb")
_NOT_FOUND = (
    "No notice was found for these. Their authors are as their wheel names them. Where the\n"
    "licence offers Apache-2.0, that is the one used. The text of each licence is in this file."
)


def gather(folder: Path) -> str:
    known = _known_texts(folder)
    notices, missing = {}, []
    for crate in sorted(set(_crates(folder))):
        if texts := _needed(crate.terms, known.get(crate.name, {})):
            notices[f"{crate.name} ({crate.terms})"] = "\n\n".join(texts)
        else:
            missing.append(f"* {crate.name} ({crate.terms}) {crate.authors}")
    heading = "The Rust crates in polars and python-calamine, on all three systems."
    heading += "\nRust's own standard library is used under Apache-2.0."
    return "\n\n".join([heading, lay_out(notices) + "-" * 79, _NOT_FOUND, "\n".join(missing)])


def _crates(folder: Path) -> Iterator[Crate]:
    pins = re.findall(rf"^(?:{'|'.join(_WHEELS)})==\S+", REQUIREMENTS.read_text(), re.MULTILINE)
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--python-version", "3.11"]
    for platform in _PLATFORMS:
        run([*download, "--platform", platform, "--dest", folder, *pins])
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if "/sboms/" in name and name.endswith(".json"):
                    yield from crates_in(json.loads(archive.read(name)))


def _known_texts(folder: Path) -> dict[str, dict[str, str]]:
    """Each crate's texts, by licence."""
    known: dict[str, dict[str, str]] = {}
    for package in _CONDA_PACKAGES:
        for bundle in from_conda(package, folder).rglob("THIRDPARTY.yml"):
            for crate in yaml.load(bundle.read_bytes(), yaml.CSafeLoader)["third_party_libraries"]:
                for entry in crate["licenses"]:
                    if entry["text"].strip() != "NOT FOUND":
                        texts = known.setdefault(crate["package_name"], {})
                        texts.setdefault(entry["license"], entry["text"])
    share = from_debian([f"librust-{name}-dev" for name in _DEBIAN_CRATES], folder)
    for name in _DEBIAN_CRATES:
        whole = (share / "doc" / f"librust-{name}-dev" / "copyright").read_text(encoding="utf-8")
        known[name] = {"": whole}
    return known


def _needed(terms: str, texts: dict[str, str]) -> list[str]:
    """Where there is a choice of licences, the shortest will do."""
    if texts and " AND " not in terms:
        return [texts.get("MIT") or min(texts.values(), key=len)]
    return list(dict.fromkeys(texts.values()))
