from assignments.shop.test_shop import *
