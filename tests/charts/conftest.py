import numpy as np
import polars as pl
import pytest

from autok_gui.analysis.settings import Choice, Settings

SCALE = ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree")


@pytest.fixture(scope="session")
def grouped(analysed, tmp_path_factory):
    def make(columns, k=2):
        path = tmp_path_factory.mktemp("charts") / "table.csv"
        pl.DataFrame(columns).write_csv(path)
        return analysed(path, Settings(choice=Choice(k=k)).with_fit(method="kmeans", k_max=4))

    return make


@pytest.fixture(scope="session")
def survey(grouped):
    rng, side = np.random.default_rng(0), np.repeat([0, 1], 100)
    columns = {
        f"The {topic} is too high": np.take(SCALE, 2 * (side ^ at % 2) + rng.integers(3, size=200))
        for at, topic in enumerate(("price", "noise", "rent", "fare", "tax", "step"))
    }
    options = np.array(["Market", "Online", "Mall", "Outlet"])
    ticks = rng.random((200, 4)) < np.where(side[:, None], [0.8, 0.3, 0.5, 0.3], 0.5)
    shops = [", ".join(options[ticked]) or "Mall" for ticked in ticks]
    return grouped({**columns, "Where do you shop?": shops})


@pytest.fixture(scope="session")
def people(grouped):
    a, b, c = np.random.default_rng(0).normal(size=(3, 60)) + np.repeat([0, 7], 30)
    names = [f"Ann {chr(65 + at % 26)}{chr(97 + at // 26)}son" for at in range(60)]
    doctors = ["Dr Kim Lee", "Dr Sam Park", "Dr Jo Wu"] * 20
    ward = ["$5 <b> & $9"] * 30 + ["병동"] * 30
    return grouped({"name": names, "a": a, "b": b, "c": c, "doctor": doctors, "ward": ward})
