"""Judging models on ratings that they did not learn from."""
