"""The lesson Kernel trick."""
