"""From a model to a plotly figure, as a plain dictionary."""
