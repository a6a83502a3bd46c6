"""The example tables that come with AutoK, each with the settings that show it off."""

from dataclasses import dataclass, field
from pathlib import Path

from autok_gui.analysis.settings import Choice, Settings
from autok_gui.assets import RESOURCES
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.i18n import mark
from autok_gui.methods.options import FitOptions


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    about: str
    settings: Settings = field(default_factory=Settings)

    @property
    def path(self) -> Path:
        return RESOURCES / "samples" / f"{self.key}.csv"


_UNSCALED = PrepareOptions(scale=Scale.NONE)
_DBSCAN = Settings(fit=FitOptions("dbscan"))

SAMPLES = (
    Sample("customers", mark("Customers"), mark("2,000 invented shoppers in a messy table")),
    Sample(
        "order_lines", mark("Order lines"), mark("An invented shop’s orders, grouped by customer")
    ),
    Sample("monthly_sales", mark("Monthly sales"), mark("90 invented shops, compared by shape")),
    Sample("survey", mark("Grocery survey"), mark("600 invented answers to a questionnaire")),
    Sample("penguins", mark("Penguins"), mark("Body measurements of 344 Antarctic penguins")),
    Sample("iris", mark("Iris flowers"), mark("Petal and sepal sizes of 150 flowers")),
    Sample("four_blobs", mark("Four blobs"), mark("The experiment that introduced L_total")),
    Sample("moons", mark("Two moons"), mark("Two crescents, for DBSCAN"), _DBSCAN),
    Sample("circles", mark("Two circles"), mark("One ring inside another, for DBSCAN"), _DBSCAN),
    Sample(
        "three_blobs",
        mark("Three blobs"),
        mark("Affinity propagation picks one row to stand for each"),
        Settings(_UNSCALED, FitOptions.of("affinity", preference=-50)),
    ),
    Sample(
        "digits",
        mark("Handwritten digits"),
        mark("1,797 rows that are small pictures"),
        Settings(_UNSCALED, FitOptions("kmeans"), Choice(k=10), compare_with="digit"),
    ),
    Sample(
        "twenty_digits",
        mark("Twenty digits"),
        mark("A tree with a picture at each leaf"),
        Settings(_UNSCALED, FitOptions("hierarchical", k_max=10), compare_with="digit"),
    ),
    Sample(
        "twenty_points",
        mark("Twenty points"),
        mark("Few enough to watch k-means step by step"),
        # This seed starts both centres in one group, so there is something to watch.
        Settings(_UNSCALED, FitOptions("kmeans", seed=6, k_max=6), Choice(k=2)),
    ),
)
