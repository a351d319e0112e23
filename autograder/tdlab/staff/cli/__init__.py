"""The commands that only staff run."""
