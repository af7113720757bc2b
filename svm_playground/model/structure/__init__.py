"""Finding the rows of a table that belong together. Each module knows one way in which they can."""
