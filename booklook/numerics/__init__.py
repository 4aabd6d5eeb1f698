"""Compiled linear algebra on sparse matrices. It knows nothing of books."""
