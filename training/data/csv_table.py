"""Read a CSV file into text cells, and report invalid cells with their line numbers."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

import pandas as pd

from ..errors import InputError
from .csv_header import DATE, Header, find_header

MAX_MEGABYTES = 100
MAX_COLUMNS = 100
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000
MAX_QUOTED_LENGTH = 40

_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class CsvTable:
    """The data rows of a CSV file."""

    path: Path
    cells: pd.DataFrame
    """Stripped text, indexed by line number, with normalized column names."""
    labels: dict[str, str]
    """The header's own spelling of each column name."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a UTF-8 file, which is gzipped if its name ends in `.gz`."""
        lines = io.TextIOWrapper(io.BytesIO(_read_bytes(path)), "utf-8-sig", "replace")
        try:
            if (header := find_header(lines)) is None:
                raise InputError(
                    f"{path} has no rows with a date and time under a header."
                    " It must be a CSV file in UTF-8, with times such as 2026-01-31 18:00"
                )
            if len(header.labels) > MAX_COLUMNS:
                raise InputError(f"{path} has more than {MAX_COLUMNS} columns")
            lines.seek(0)
            cells = _read_rows(path, lines, header)
        except csv.Error as error:
            raise InputError(f"{path} is not valid CSV: {error}") from error
        if cells.empty:
            raise InputError(f"{path} has no rows under its header")
        labels = dict(zip(header.names, header.labels, strict=True))
        return cls(path, _assign_column_names(cells, header.names), labels)

    def select_rows(self, mask: pd.Series[bool]) -> Self:
        """Return the table of the rows where `mask` is true."""
        return replace(self, cells=self.cells[mask])

    def get_column(self, name: str) -> pd.Series[str]:
        """Return a column, with empty cells if the file does not have it."""
        return self.cells[name] if name in self.cells else pd.Series("", self.cells.index)

    def require_columns(self, *names: str, advice: str = "") -> None:
        """Raise InputError, ending in `advice`, if one of `names` is not a column."""
        for name in names:
            if name not in self.cells:
                present = ", ".join(self.cells.columns)
                raise InputError(f"{self.path} has no column {name!r}, only {present}{advice}")

    def reject_cells(self, is_invalid: pd.Series[bool], column: str, reason: str) -> None:
        """Raise InputError for the first cell of `column` where `is_invalid` is true."""
        if is_invalid.any():
            line_number = is_invalid.index[is_invalid][0]
            value = self.cells[column][line_number][:MAX_QUOTED_LENGTH]
            raise InputError(f"{self.path}, line {line_number}: {column} {value!r} {reason}")


def _read_bytes(path: Path) -> bytes:
    max_bytes = MAX_MEGABYTES * 2**20
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is a truncated or damaged gzip file: {error}") from error
    if len(content) > max_bytes:
        raise InputError(f"{path} is larger than {MAX_MEGABYTES} MB")
    return content


def _read_rows(path: Path, lines: Iterable[str], header: Header) -> pd.DataFrame:
    """Read the rows below `header`, padded to its width.

    Repeated headers and rows without a digit, such as blank rows and units, are never stored.
    Summary rows at the end are dropped.
    """
    column_count = len(header.labels)
    max_rows = min(MAX_ROWS, MAX_CELLS // column_count)
    body = islice(lines, header.line_index + 1, None)
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True)
    rows: dict[int, tuple[str, ...]] = {}
    for row in filter(any, reader):
        if not any(map(_DIGIT.search, row)) or row == header.labels:
            continue
        line_number = header.line_index + 1 + reader.line_num
        if any(row[column_count:]):
            raise InputError(
                f"{path}, line {line_number}: more values than the header has columns."
                " With decimal commas, separate the columns by semicolons"
            )
        if len(rows) == max_rows:
            raise InputError(f"{path} has more than {max_rows:,} rows of {column_count} columns")
        padding = ("",) * (column_count - len(row))
        rows[line_number] = (*map(str.strip, row[:column_count]), *padding)
    while rows and _is_summary_row(next(reversed(rows.values()))):
        rows.popitem()
    return pd.DataFrame(list(rows.values()), list(rows))


def _is_summary_row(row: tuple[str, ...]) -> bool:
    """Return whether `row` starts with a word, such as "Average", and holds no date."""
    return row[0][:1].isalpha() and not any(map(DATE.match, row))


def _assign_column_names(cells: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Name the columns. Columns with the same name are merged; the first non-empty cell counts."""
    columns: dict[str, pd.Series[str]] = {}
    for name, (_, column) in zip(names, cells.items(), strict=True):
        earlier = columns.get(name)
        columns[name] = column if earlier is None else earlier.mask(earlier == "", column)
    return pd.DataFrame(columns)
