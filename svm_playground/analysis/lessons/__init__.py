"""The mathematics behind each lesson."""
