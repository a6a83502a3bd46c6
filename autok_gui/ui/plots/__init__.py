"""Everything drawn with pyqtgraph."""
