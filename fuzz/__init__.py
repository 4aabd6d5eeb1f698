"""Fuzzing for the parsers, outside CI."""
