"""Define the regressors and classifiers that are compared with the built-in model."""
