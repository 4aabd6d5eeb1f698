"""Candidates from simpler models, judged by boosted trees."""
