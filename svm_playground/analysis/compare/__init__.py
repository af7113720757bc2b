"""Several models of one split: other settings, and scikit-learn's solver."""
