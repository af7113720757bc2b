"""Choosing C and the kernel's width by cross-validation."""
