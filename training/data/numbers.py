"""Parse the numeric columns of a CSV table."""

import pandas as pd

from .csv_table import CsvTable

MISSING_VALUES = {
    *("", "-", "--", "---", "nan", "na", "n/a", "#n/a"),
    *("null", "none", "unknown", "unavailable"),
}
BOOLEAN_VALUES = {"on": "1", "true": "1", "off": "0", "false": "0"}
MAX_MAGNITUDE = 1e9
SAMPLED_ROW_COUNT = 2000


def parse_numbers(table: CsvTable, column: str, unit_pattern: str = "") -> pd.Series[float]:
    """Parse a column, with NaN for missing cells. A cell may end in `unit_pattern`, a regex."""
    text = table.get_column(column).str.normalize("NFKC").str.lower()
    is_missing = text.isin(MISSING_VALUES)
    # Spaces and apostrophes group thousands.
    text = text.replace(BOOLEAN_VALUES).str.replace(rf"[\s']|(?:{unit_pattern})$", "", regex=True)
    text = text.str.replace("\N{MINUS SIGN}", "-")
    if text.str.contains(",", regex=False).any():
        text = _normalize_decimal_mark(table, column, text)
    numbers = pd.to_numeric(text.mask(is_missing), errors="coerce").astype(float)
    is_valid = is_missing | (numbers.abs() < MAX_MAGNITUDE)
    table.reject_cells(~is_valid, column, "is not a plain number")
    return numbers


def _normalize_decimal_mark(table: CsvTable, column: str, text: pd.Series[str]) -> pd.Series[str]:
    """Remove thousands separators and use a decimal point. All columns decide which is which."""
    other_cells = pd.Series(table.cells.head(SAMPLED_ROW_COUNT).to_numpy().ravel())
    sample = pd.concat([text, other_cells])
    unambiguous = sample[~sample.str.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}")]
    comma_count = unambiguous.str.fullmatch(r"-?[\d.,]*,\d+").sum()
    point_count = unambiguous.str.fullmatch(r"-?[\d.,]*\.\d+").sum()
    if comma_count == point_count:
        table.reject_cells(text.str.contains(","), column, "may hold decimals or thousands")
    decimal, thousands = (",", ".") if comma_count > point_count else (".", ",")
    is_grouped = text.str.fullmatch(rf"-?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d*)?")
    table.reject_cells(
        text.str.contains(thousands, regex=False) & ~is_grouped,
        column,
        f"does not have the decimal mark {decimal!r} of the other rows",
    )
    return text.str.replace(thousands, "").str.replace(decimal, ".")
