"""From a `Dataset` and settings to a `Result`, and what can be read from it."""
