"""Draw the exploratory plots of the design-load study."""

from itertools import product

import numpy as np
import pandas as pd

from ...evaluation.report import Report


def add_exploratory_plots(report: Report, designs: pd.DataFrame) -> None:
    """Add distributions, correlations and a scatter matrix of all columns of `designs`."""
    names = list(designs.columns)
    column_count = (len(names) + 1) // 2
    with report.add_plot("Histograms and densities", 2, column_count, height_inches=4) as grid:
        for name, axes in zip(names, grid.flat, strict=False):
            axes.hist(designs[name], bins=15, density=True, alpha=0.5)
            designs[name].plot.density(ax=axes, title=name, ylabel="", yticks=[])
    with report.add_plot("Box plots of z-scores") as axes:
        z_scores = (designs - designs.mean()) / designs.std()
        z_scores.plot.box(ax=axes, rot=25)
    with report.add_plot("Correlations", height_inches=5.5) as axes:
        correlations = designs.corr().to_numpy()
        axes.imshow(correlations, cmap="coolwarm", vmin=-1, vmax=1, aspect="auto")
        axes.set_xticks(range(len(names)), names, rotation=25, ha="right")
        axes.set_yticks(range(len(names)), names)
        for (row, column), value in np.ndenumerate(correlations):
            axes.text(column, row, f"{value:z.2f}", ha="center", va="center")
    with report.add_plot("Scatter matrix", len(names), len(names), height_inches=9) as grid:
        for (y_name, x_name), axes in zip(product(names, names), grid.flat, strict=True):
            axes.plot(designs[x_name], designs[y_name], ".", markersize=1.5)
            axes.set(xticks=[], xlabel=x_name.replace("_", "\n"))
            axes.set(yticks=[], ylabel=y_name.replace("_", "\n"))
            axes.label_outer()
