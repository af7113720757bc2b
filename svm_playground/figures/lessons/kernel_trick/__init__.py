"""The figures of the lesson on the kernel trick."""
