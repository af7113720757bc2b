"""Exercises: steps that are checked, new problems, and sheets to print."""
