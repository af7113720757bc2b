"""The figures of the page Compare."""
