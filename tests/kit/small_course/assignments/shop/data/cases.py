BASKETS = [["tea"], ["jam", "bread"], ["tea", "jam", "tea"]]
