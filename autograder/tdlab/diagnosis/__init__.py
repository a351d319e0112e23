"""Saying which mistake a wrong answer shows."""
