"""The figures of the lesson Kernel trick."""
