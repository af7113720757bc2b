"""The application around `svm_core`."""
