"""From a `Dataset` and settings to a `Fit`, and what can be read from it."""
