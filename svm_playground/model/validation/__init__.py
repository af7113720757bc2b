"""Judging models by cross-validation, on the training rows alone."""
