"""Fit and measure the weights with which Automatic chooses an answer and judges it."""
