"""The page By hand: an exact solver and a checker for homework."""
