"""The page Compare: other settings, and scikit-learn's solver."""
