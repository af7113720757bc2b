"""Tests of svm_core."""
