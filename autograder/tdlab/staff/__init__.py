"""All that only staff run. A handout is the package without this folder."""
