"""The lesson Dual."""
