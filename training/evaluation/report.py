"""Write a report: one HTML page with embedded plots, and its tables as JSON."""

import base64
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import style
from matplotlib.figure import Figure

PAGE_TEMPLATE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1c2530; background: #fff;
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem }}
h2 {{ margin-top: 2.5rem }}
div {{ overflow-x: auto; margin: 1rem 0 }}
table {{ border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }}
th, td {{ padding: .2rem .6rem; border-bottom: 1px solid #dde2e8; text-align: right }}
tbody th {{ text-align: left; font-weight: 500; vertical-align: top }}
thead th[colspan] {{ text-align: center }}
img {{ max-width: 100% }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
PLOT_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "date.converter": "concise",
    "legend.frameon": False,
    "font.size": 9,
}


class Report:
    """A report under construction. All text is escaped."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.results: dict[str, Any] = {}
        self._fragments: list[str] = []

    def add_section(self, heading: str, text: str) -> None:
        self._fragments.append(f"<h2>{escape(heading)}</h2>")
        self.add_paragraph(text)

    def add_paragraph(self, text: str) -> None:
        self._fragments.append(f"<p>{escape(text)}</p>")

    def add_table(self, key: str, table: pd.DataFrame, decimals: int = 3) -> None:
        """Add `table` to the page, and to the JSON file under `key`."""
        html = table.rename_axis(columns=[""] * table.columns.nlevels).to_html(
            float_format=f"{{:.{decimals}f}}".format, na_rep="", border=0, index_names=False
        )
        self._fragments.append(f"<div>{html}</div>")
        flat_table = table.set_axis(_flatten_labels(table.index))
        flat_table = flat_table.set_axis(_flatten_labels(table.columns), axis=1)
        self.results[key] = json.loads(flat_table.to_json(orient="index", double_precision=6))

    @contextmanager
    def add_plot(
        self, title: str, rows: int = 1, columns: int = 1, height_inches: float = 3.4
    ) -> Iterator[Any]:
        """Yield a grid of axes, and embed the figure when the context exits."""
        image = io.BytesIO()
        with style.context(["tableau-colorblind10", PLOT_STYLE]):
            figure = Figure((9.6, height_inches), layout="constrained")
            figure.suptitle(title, parse_math=False)
            yield figure.subplots(rows, columns)
            figure.savefig(image, format="png", dpi=120)
        encoded = base64.b64encode(image.getvalue()).decode()
        self._fragments.append(f'<img alt="{escape(title)}" src="data:image/png;base64,{encoded}">')

    def save(self, output_directory: Path, name: str) -> Path:
        """Write `name`.html and `name`.json, and return the path of the HTML file."""
        output_directory.mkdir(parents=True, exist_ok=True)
        results = json.dumps(self.results, indent=1, ensure_ascii=False)
        (output_directory / f"{name}.json").write_text(results, "utf-8")
        page = PAGE_TEMPLATE.format(title=escape(self.title), body="\n".join(self._fragments))
        page_path = output_directory / f"{name}.html"
        # Under an ASCII locale, the non-ASCII bytes of a file name are surrogates.
        page_path.write_text(page, "utf-8", "surrogateescape")
        return page_path


def _flatten_labels(labels: pd.Index) -> list[str]:
    """Join the levels of each label with slashes."""
    return [
        " / ".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in labels
    ]
