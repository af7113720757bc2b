"""The lesson Solver."""
