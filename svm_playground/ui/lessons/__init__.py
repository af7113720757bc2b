"""The longer parts of the lessons' pages."""
