"""Grading a class, and keeping its results through a term."""
