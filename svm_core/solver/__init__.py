"""Solvers for `svm_core.problems.Problem`. Start reading at `textbook.py`."""
