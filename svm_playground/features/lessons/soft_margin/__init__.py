"""The lesson Soft margin."""
