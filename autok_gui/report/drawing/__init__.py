"""Charts drawn for paper by matplotlib, with no Qt. Import `output`, which loads it late."""
