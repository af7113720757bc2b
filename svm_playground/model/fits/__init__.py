"""Trained models with their data. There is one subclass of `Fit` for each task."""
