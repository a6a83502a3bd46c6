"""Saved .autok projects."""
