"""Find the header of a CSV file below any title or metadata lines."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from .read_options import normalize_name

DELIMITERS = ";\t|,"
"""In order of preference: a comma is the likeliest to be part of a name."""
MAX_SEARCHED_LINES = 200
MAX_SEARCHED_LINE_LENGTH = 10_000

UNIX_TIME = r"1\d{9}(?:\d{3})*(?:\.\d+)?"
DATE = re.compile(
    rf"""(?:[^\W\d]+\.?,?\s)?                     # weekday
    (?: \d{{1,4}}[-/.]\s?\d\d?[-/.]\s?\d+         # 2026-01-31, 31.01.26
      | \d\d?\.?[\s-][^\W\d]+\.?,?[\s-]\d+        # 31 Jan 2026
      | [^\W\d]+\.?\s+\d\d?,?\s\d\d[\d:]\d        # Jan 31, 2026 and Jan 31 18:00 2026
      | 20\d{{6}}[T\s]?\d\d:?\d\d                 # 20260131T1800
      | {UNIX_TIME}\b
    )""",
    re.VERBOSE,
)
TIME_COLUMN_NAME = re.compile(r"time|(?<!up)date|last_changed")
_DATE_CELL = re.compile(rf"""(?:^|[{DELIMITERS}])[ "']*{DATE.pattern}""", re.VERBOSE)
_ALPHANUMERIC = re.compile(r"\w")


@dataclass(frozen=True)
class Header:
    """A line of column labels."""

    line_index: int
    delimiter: str
    labels: list[str]

    @property
    def names(self) -> list[str]:
        return [normalize_name(label) for label in self.labels]


def find_header(lines: Iterable[str]) -> Header | None:
    """Return the header: a line without a date that is followed by a line with one.

    One other line, such as units, may lie between them. Metadata can match too, so a line that
    names a time column is preferred, and then the one with the most columns.
    """
    non_blank = (
        (index, line[:MAX_SEARCHED_LINE_LENGTH])
        for index, line in enumerate(lines)
        if _ALPHANUMERIC.search(line)
    )
    head = list(islice(non_blank, MAX_SEARCHED_LINES))
    has_date = [bool(_DATE_CELL.search(line)) for _, line in head]
    candidates = [
        _parse_header(line_index, line)
        for position, (line_index, line) in enumerate(head)
        if not has_date[position]
        and any(has_date[position + 1 : position + 3])
        and any(delimiter in line for delimiter in DELIMITERS)
    ]
    return max(candidates, key=_rank_header, default=None)


def _parse_header(line_index: int, line: str) -> Header:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    delimiter = sniffer.sniff(line, DELIMITERS).delimiter
    labels = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return Header(line_index, delimiter, labels)


def _rank_header(header: Header) -> tuple[bool, int]:
    names = list(filter(None, header.names))
    return any(map(TIME_COLUMN_NAME.search, names)), len(names)
