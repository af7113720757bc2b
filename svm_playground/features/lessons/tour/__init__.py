"""The tour: an SVM in six steps, with no formula."""
