"""What a project file's index tells at once: whether it has changed, and what it is about."""

import zipfile
from pathlib import Path

Fingerprint = tuple[tuple[str, int], ...]


def fingerprint(path: Path) -> Fingerprint | None:
    """By the checksums in the zip's index, since syncing changes times. None for no file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return tuple((member.filename, member.CRC) for member in archive.infolist())
    except FileNotFoundError:
        return None
    except (OSError, zipfile.BadZipFile):
        return ()


def table_name(path: Path) -> str:
    """Empty if it is not known."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment.decode(errors="replace")
    except (OSError, zipfile.BadZipFile):
        return ""
