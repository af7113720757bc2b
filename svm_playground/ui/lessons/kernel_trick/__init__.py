"""The sections of the lesson on the kernel trick."""
