from matplotlib.figure import Figure


def bills(bill):
    """The bill grows with the basket."""
    figure = Figure()
    figure.subplots().plot([bill(["tea"] * size, 1.0) for size in range(5)])
    return figure


PLOTS = [bills]
