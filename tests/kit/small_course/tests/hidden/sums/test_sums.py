from assignments.sums.test_sums import *
