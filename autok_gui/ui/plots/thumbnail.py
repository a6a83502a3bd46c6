"""A row of pixels as a small image."""

import numpy as np
from PySide6.QtGui import QImage

from autok_gui.arrays import Floats


def thumbnail(ink: Floats) -> QImage:
    """Dark on white in either theme, since a photograph must not turn into its negative."""
    grey = np.ascontiguousarray(255 - 255 * ink, np.uint8)
    return QImage(
        grey.data, len(grey), len(grey), len(grey), QImage.Format.Format_Grayscale8
    ).copy()
