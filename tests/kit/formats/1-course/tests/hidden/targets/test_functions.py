"""The visible probes, on inputs drawn from the course's private seed."""

from assignments.targets.test_functions import *
