"""The earlier name of `amounts`."""

from autok_gui.insight.amounts import amount_columns, check_amount

__all__ = ["amount_columns", "check_amount"]
