"""Is an SVM right here? Three of scikit-learn's models on the same folds."""
