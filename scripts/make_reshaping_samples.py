"""Writes the invented order-lines and monthly samples to resources/samples."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from autok_gui.assets import RESOURCES

LAST_DAY = date(2025, 12, 20)
CATEGORIES = ("Coffee", "Tea", "Equipment")
# Regulars, offices and the lapsed: orders, price, days since the newest order, and their taste.
KINDS = ((16, 9, 0, (0.6, 0.35, 0.05)), (6, 120, 0, (0.4, 0.1, 0.5)), (2, 25, 380, (0.3, 0.5, 0.2)))


def order_lines(rng: np.random.Generator) -> pl.DataFrame:
    orders = []
    for customer in range(1001, 1301):
        count, price, newest, taste = KINDS[rng.choice(3, p=[0.35, 0.25, 0.4])]
        region = rng.choice(["North", "South", "East", "West"])
        for age in rng.integers(newest, newest + 220, 1 + rng.poisson(count)).tolist():
            orders.append((LAST_DAY - timedelta(age), customer, region, price, taste))
    lines = []
    for number, (day, customer, region, price, taste) in enumerate(sorted(orders), 50001):
        who = (f"C{customer}", f"customer{customer}@example.com", region)
        if rng.random() < 0.01:
            who = ("Guest", "", "")
        for _ in range(rng.integers(1, 4)):
            quantity = int(rng.integers(1, 5)) if rng.random() > 0.01 else -1
            what = (
                rng.choice(CATEGORIES, p=taste),
                quantity,
                round(price * rng.lognormal(0, 0.3), 2),
            )
            lines.append((f"A{number}", day, *who, *what))
    names = ["Order", "Date", "Customer", "Email", "Region", "Category", "Quantity", "Unit price"]
    return pl.DataFrame(lines, names, orient="row")


def monthly_sales(rng: np.random.Generator) -> pl.DataFrame:
    """Shops of every size: by the sea, in the mountains, and newly opened."""
    month, count = np.arange(24), 90
    summer = 0.55 * np.cos((month - 6) * np.pi / 6)
    shapes = np.array([1 + summer, 1 - summer, 0.45 + month / 21])[rng.integers(3, size=count)]
    sales = rng.lognormal(9, 0.9, (count, 1)) * shapes * rng.normal(1, 0.08, shapes.shape)
    names = [f"{2024 + each // 12}-{each % 12 + 1:02}" for each in month]
    shops = pl.Series("Shop", [f"Shop {number}" for number in range(1, count + 1)])
    return pl.DataFrame(sales.round().astype(int), names, orient="row").insert_column(0, shops)


if __name__ == "__main__":
    for make in (order_lines, monthly_sales):
        make(np.random.default_rng(0)).write_csv(RESOURCES / "samples" / f"{make.__name__}.csv")
