"""Counts in, named columns out."""
