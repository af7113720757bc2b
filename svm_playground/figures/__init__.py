"""From results to plotly figures, as plain dictionaries."""
