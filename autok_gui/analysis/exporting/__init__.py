"""The labelled table, and the sheets that go with it."""
