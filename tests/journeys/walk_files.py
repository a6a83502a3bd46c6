"""The small files that the random walk opens, good and bad."""

import polars as pl
import pptx

from autok_gui.assets import RESOURCES
from tests.themes.comments import comments

TABLES = ("penguins", "order_lines", "monthly_sales", "survey", "shops", "comments")
_ROWS = 120


def write_files(folder):
    def sample(name):
        return pl.read_csv(RESOURCES / "samples" / f"{name}.csv", infer_schema=False)

    for name in ("monthly_sales", "survey"):
        sample(name).head(_ROWS).write_csv(folder / f"{name}.csv")
    sample("penguins").gather_every(3).write_csv(folder / "penguins.csv")
    orders = sample("order_lines").filter(pl.col("Customer").str.ends_with("7"))
    orders.write_csv(folder / "order_lines.csv")
    buyers = orders.select("Customer").unique().sort("Customer").with_row_index("Visits")
    buyers.write_csv(folder / "buyers.csv")
    shops = (
        f"{n % 7}.5,{n % 11}.5,{n % 9 + 1}/{n % 5 + 1}/2024,{n * n % 97},{n % 3 // 2}"
        for n in range(60)
    )
    (folder / "shops.csv").write_text("\n".join(["latitude,longitude,date,sales,churn", *shops]))
    stars = [n % 5 + 1 for n in range(_ROWS)]
    pl.DataFrame({"Stars": stars, "Review": comments(_ROWS)[0]}).write_csv(folder / "comments.csv")
    (folder / "empty.csv").touch()
    (folder / "broken.autok").write_text("PK")
    (folder / "tiny.csv").write_text("a,b\n1.5,2\n1.5,2\n3.5,1\n")
    (folder / "words.csv").write_text("a,b\n" + "x,p\ny,q\nx,q\n" * 9)
    pptx.Presentation().save(folder / "template.pptx")
