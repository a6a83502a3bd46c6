"""Until its last caller has moved."""

from autok_gui.meaning.kinds import IDENTIFIER

__all__ = ["IDENTIFIER"]
