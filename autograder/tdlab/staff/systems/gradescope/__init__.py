"""An autograder for Gradescope: `archive` writes the zip, and `run` is what runs there."""
