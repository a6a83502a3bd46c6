"""AutoK's text model beside sentence-transformers on PyTorch: speed, memory and agreement.

Usage: embedding.py FOLDER [--python PYTHON]

FOLDER holds CSV files with the columns `text` and `label`. PYTHON has sentence-transformers and
psutil. Each side runs in a process of its own, and their vectors are clustered in the same way.
"""

import argparse
import csv
import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

_SEEDS = 10


def read_sets(folder):
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        yield path.stem, [row["text"] for row in rows], [row["label"] for row in rows]


def load_autok(_name):
    from autok_gui.embedding.model import find_model
    from autok_gui.embedding.vectors import embed
    from autok_gui.progress import Progress

    model = find_model()
    return lambda texts: embed(model, texts, Progress())


def load_pytorch(name):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu")
    return lambda texts: model.encode(texts, normalize_embeddings=True)


def measure(side, name, folder, target):
    from common import peak_memory

    with peak_memory() as peak:
        start = time.perf_counter()
        encode = {"autok": load_autok, "pytorch": load_pytorch}[side](name)
        encode(["A first text, so that loading is over."])
        found = {"load": time.perf_counter() - start, "sets": []}
        for _, texts, _ in read_sets(folder):
            start, cpu_start = time.perf_counter(), time.process_time()
            vectors = encode(texts)
            seconds = (time.perf_counter() - start, time.process_time() - cpu_start)
            found["sets"].append((vectors, seconds))
        target.write_bytes(pickle.dumps({**found, "memory": peak()}))


def in_own_process(python, side, name, folder):
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch) / "found"
        # The other Python has no AutoK installed, and `common` imports from it.
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).absolute().parent.parent)}
        command = [python, __file__, folder, "--measure", side, name, target]
        subprocess.run(command, env=environment, check=True)
        return pickle.loads(target.read_bytes())


def agreement(vectors, labels):
    """Mean ARI over several seeds, since one run of k-means varies by more than the models do."""
    from sklearn.cluster import KMeans
    from sklearn.metrics import adjusted_rand_score

    fits = (KMeans(len(set(labels)), n_init=5, random_state=seed) for seed in range(_SEEDS))
    return np.mean([adjusted_rand_score(labels, fit.fit_predict(vectors)) for fit in fits])


def compare(folder, python):
    from common import print_table

    from autok_gui.embedding.model import find_model

    model = find_model() or sys.exit("There is no text model. Run ./run model first.")
    ours = in_own_process(sys.executable, "autok", model.name, folder)
    theirs = in_own_process(python, "pytorch", model.name, folder)
    names, rows = [], []
    for (name, texts, labels), (a, a_seconds), (b, b_seconds) in zip(
        read_sets(folder), ours["sets"], theirs["sets"], strict=True
    ):
        names.append(name)
        scores = (agreement(a, labels), agreement(b, labels), (a * b).sum(axis=1).mean())
        rows.append((len(texts), *a_seconds, *b_seconds, *scores))

    def cells(name, count, wall, cpu, their_wall, their_cpu, *scores):
        rates = (f"{count / wall:.0f}", f"{count / their_wall:.0f}")
        ratios = (f"{their_wall / wall:.2f}×", f"{their_cpu / cpu:.2f}×")
        return (name, *rates, *ratios, *(f"{score:.3f}" for score in scores))

    print_table(
        ["Set", "Texts/s", "PyTorch's", "Speed", "By CPU time", "ARI", "PyTorch's", "Cosine"],
        [cells(name, *row) for name, row in zip(names, rows, strict=True)]
        + [cells("All", *np.mean(rows, axis=0))],
    )
    for side, found in (("AutoK", ours), ("PyTorch", theirs)):
        print(f"\n{side} loads in {found['load']:.1f} s and peaks at {found['memory']:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--measure", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        side, name, target = arguments.measure
        measure(side, name, arguments.folder, Path(target))
    else:
        compare(arguments.folder, arguments.python)
