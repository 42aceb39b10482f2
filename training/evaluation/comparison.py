"""Hold and report the result of comparing models on one room."""

from dataclasses import dataclass

import pandas as pd

from indoor_forecast_model.imported.model import ImportedModel

from .backtest import BUILT_IN
from .report import Report


@dataclass(frozen=True)
class ModelComparison:
    """The test errors of all models, and the best one that the integration can import."""

    scores: pd.DataFrame
    """One row per model, sorted by the first column, which is the error."""
    exported_model: ImportedModel

    @property
    def errors(self) -> pd.Series[float]:
        return self.scores.iloc[:, 0]

    def summarize(self) -> str:
        """Name the best and the exported model, and state whether to import the latter."""
        errors, name = self.errors, self.exported_model.name
        advice = (
            "Selection among many models biases this error low, so it is tested again after import."
            if errors[name] < errors[BUILT_IN]
            else "There is no need to import it."
        )
        return (
            f"{errors.index[0]} has the lowest error. Saved: {name}, the best alternative that Home"
            f" Assistant can load, with {errors[name]:.3f} against the built-in model's"
            f" {errors[BUILT_IN]:.3f}. {advice}"
        )

    def add_to_report(self, report: Report, method: str) -> None:
        """Add the summary, a bar chart of the errors, the text `method` and the scores."""
        report.add_section("Result", self.summarize())
        errors = self.errors.iloc[::-1]
        highlights = {BUILT_IN: "C0", self.exported_model.name: "C1"}
        colors = [highlights.get(name, "C2") for name in errors.index]
        title = f"{errors.name} (lower is better)"
        with report.add_plot(title, height_inches=1 + len(errors) / 5) as axes:
            axes.barh(errors.index, errors, color=colors)
            axes.margins(y=0.01)
        report.add_section("All models", method)
        report.add_table("race", self.scores)
        report.results["saved"] = self.exported_model.name
