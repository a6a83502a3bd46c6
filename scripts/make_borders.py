"""Make the map's coasts and frontiers from Natural Earth's countries at 1:50 million.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
python -m scripts.make_borders package/countries-50m.json
"""

import json
import sys
from pathlib import Path

import numpy as np

from autok_gui.charts.map_geography import BORDERS_FILE, STEPS_A_DEGREE


def main(source: Path) -> None:
    """TopoJSON holds each border once, as an arc of steps from point to point."""
    topology = json.loads(source.read_text("utf-8"))
    scale, shift = (np.array(topology["transform"][key]) for key in ("scale", "translate"))
    lines = []
    for arc in topology["arcs"]:
        points = np.cumsum(arc, axis=0) * scale + shift
        crossings = np.flatnonzero(np.abs(np.diff(points[:, 0])) > 180) + 1  # of the date line
        lines += np.split(points, crossings)
    rounded = np.round(np.concatenate(lines).T * STEPS_A_DEGREE).astype(np.int32)
    ends = np.cumsum([len(line) for line in lines], dtype=np.int32)
    np.savez_compressed(BORDERS_FILE, steps=np.diff(rounded, prepend=np.int32(0)), ends=ends)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
