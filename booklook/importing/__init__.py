"""Bring readers' own exports into a library: find their books, then update their shelves."""
