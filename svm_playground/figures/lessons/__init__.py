"""The figures of each lesson."""
