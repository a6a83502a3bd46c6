"""Saved .autok projects."""

SUFFIX = ".autok"
