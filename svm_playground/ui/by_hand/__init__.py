"""The parts of the page By hand."""
