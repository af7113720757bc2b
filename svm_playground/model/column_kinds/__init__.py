"""The kinds of column. Each is one object, which turns all such columns into features."""
