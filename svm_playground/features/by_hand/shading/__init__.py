"""A typed line or curve, shaded by its sign, with no problem to solve."""
