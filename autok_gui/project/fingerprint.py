"""Tell whether a project file is still the one that was opened or saved."""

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
