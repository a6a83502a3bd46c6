import numpy as np
import polars as pl

from autok_gui.analysis.readings import questions
from autok_gui.analysis.settings import Settings


def places_by_sex(seed=0):
    """40 places, young or old, each with a row for everyone, for men and for women."""
    rng, rows = np.random.default_rng(seed), []
    for at in range(40):
        men, women = rng.poisson([9000, 3000] if at % 2 else [3000, 9000], (2, 2))
        for sex, counts in {"Persons": men + women, "Men": men, "Women": women}.items():
            rows.append((f"{'ABCDEFGH'[at % 8]}{'aeiou'[at // 8]}ton", sex, *counts.tolist()))
    return pl.DataFrame(rows, ["Place", "Sex", "Young", "Old"], orient="row")


def asked_about(units):
    return [str(each.text) for each in questions(units, Settings())]
