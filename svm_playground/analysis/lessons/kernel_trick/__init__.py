"""The mathematics of the lesson on the kernel trick."""
