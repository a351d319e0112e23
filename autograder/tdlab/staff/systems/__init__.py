"""The outside systems, each with its reading and its writing."""
