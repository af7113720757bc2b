"""Solvers for `svm_core.problems.Problem`. Start reading at `smo.py`, then `driver.py`."""
