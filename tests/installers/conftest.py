import sys
from pathlib import Path

# The builder is a folder of scripts, not an installed package.
sys.path.append(str(Path(__file__).resolve().parents[2] / "packaging"))
