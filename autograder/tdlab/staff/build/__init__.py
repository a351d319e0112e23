"""From a course's sources to stubs, keys, a handout and a question bank."""
