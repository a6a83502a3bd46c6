"""Debian's and conda-forge's packages, unpacked for their licence texts."""

import json
from pathlib import Path

from builder.tools import run

# The first release with the Qt that is frozen.
DEBIAN_RELEASE = "forky"
_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"


def from_debian(names: list[str], folder: Path) -> Path:
    """Return their /usr/share. The system's own package lists are left alone."""
    mirrors = run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"])
    sources = folder / "sources.list"
    sources.write_text(f"deb [signed-by={_KEYS}] {mirrors.split()[0]} {DEBIAN_RELEASE} main\n")
    (folder / "lists" / "partial").mkdir(parents=True)
    apt = ["apt-get", f"-oDir::Etc::SourceList={sources}", "-oDir::Etc::SourceParts=-"]
    apt += [f"-oDir::State::Lists={folder / 'lists'}", f"-oDir::Cache={folder}"]
    run([*apt, "update"])
    run([*apt, "download", *names], cwd=folder)
    for package in folder.glob("*.deb"):
        run(["dpkg", "--extract", package, folder / "debian"])
    return folder / "debian" / "usr" / "share"


def from_conda(package: str, folder: Path) -> Path:
    """Return the folder of its licences."""
    prefix = folder / package.partition("=")[0]
    channel = ["--channel", "conda-forge", "--override-channels"]
    run(["micromamba", "create", "--yes", "--no-deps", "--prefix", prefix, *channel, package])
    [record] = (prefix / "conda-meta").glob("*.json")
    return Path(json.loads(record.read_bytes())["extracted_package_dir"]) / "info" / "licenses"
