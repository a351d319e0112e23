"""Moodle: its downloads, its worksheet and its quizzes."""
