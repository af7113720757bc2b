"""Typed formulas: one parser, and the features and kernels that its trees stand for."""
