"""Sums. This file is indented with tabs."""


def scaled(values, factor):
	"""Return a list of each value times the factor."""
	# YOUR CODE HERE
	raise NotImplementedError


def spread(values):
	"""Return how far the highest value is above the lowest. An empty list has a spread of 0."""
	if not values:
		return 0
	# YOUR CODE HERE
	raise NotImplementedError
	lowest = min(values)
	# YOUR CODE HERE
	raise NotImplementedError
	return distance


def halvings(size):
	"""Return how often a whole number must be halved, rounding down, to come to 1."""
	count = 0
	# YOUR CODE HERE
	raise NotImplementedError
	return count


def backup(name, number=1):
	"""Return the name of a numbered copy of a file: copy 2 of `a.txt` is `a.2.txt`."""
	# YOUR CODE HERE
	raise NotImplementedError
