"""The lesson Margin."""
