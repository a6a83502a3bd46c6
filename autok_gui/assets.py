"""Where the icons, samples, translations and help are."""

from pathlib import Path

_PACKAGE = Path(__file__).absolute().parent
_INSTALLED = _PACKAGE / "_resources"
RESOURCES = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "resources"
LICENCES = _PACKAGE.parent / "LICENCES.txt"  # of the bundled libraries; only installers have it
CARRIED_MODEL = _PACKAGE.parent / "text-model"  # likewise
