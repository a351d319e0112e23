"""Sums. This file is indented with tabs."""


def scaled(values, factor):
	"""Return a list of each value times the factor."""
	### BEGIN SOLUTION
	return [value * factor for value in values]
	### END SOLUTION


def spread(values):
	"""Return how far the highest value is above the lowest. An empty list has a spread of 0."""
	if not values:
		return 0
	### BEGIN SOLUTION
	highest = max(values)
	### END SOLUTION
	lowest = min(values)
	### BEGIN SOLUTION
	distance = highest - lowest
	### END SOLUTION
	return distance


def halvings(size):
	"""Return how often a whole number must be halved, rounding down, to come to 1."""
	count = 0
	### BEGIN SOLUTION
	while size > 1:
		size = size // 2
		count += 1
	### END SOLUTION
	return count


def backup(name, number=1):
	"""Return the name of a numbered copy of a file: copy 2 of `a.txt` is `a.2.txt`."""
	### BEGIN SOLUTION
	stem, dot, ending = name.rpartition(".")
	return f"{stem}.{number}.{ending}" if dot else f"{name}.{number}"
	### END SOLUTION
