"""The task of predicting a class."""
