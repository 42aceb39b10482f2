"""Find and parse the timestamps of a CSV table."""

import re
import warnings
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pandas as pd
from pandas.tseries import api as tseries

from indoor_forecast_model.core.constants import STEP_SECONDS

from ..errors import InputError
from .csv_header import DATE, TIME_COLUMN_NAME, UNIX_TIME
from .csv_table import CsvTable
from .read_options import ReadOptions

type Timestamps = pd.Series[pd.Timestamp]

STEP = pd.Timedelta(seconds=STEP_SECONDS)
MAX_YEARS = 10

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")
_UTC_OFFSET_SUFFIX = r"(?:\d:\d\d|\dT\d{4}).*(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$"
_LABEL_UTC_OFFSET = re.compile(r"(?:UTC|GMT) ?(?:([+-])(\d\d?)(?::?(\d\d))?)?", re.IGNORECASE)


def find_time_columns(table: CsvTable) -> list[str]:
    """Return the column of timestamps, or a column of dates and one of times of day."""
    first_row: dict[str, str] = dict(zip(table.cells.columns, table.cells.iloc[0], strict=True))

    def is_complete(name: str) -> bool:
        return bool(_TIME_OF_DAY.search(first_row[name]) or _is_unix_time(first_row[name]))

    def rank_column(name: str) -> tuple[bool, ...]:
        return (
            bool(DATE.match(first_row[name])),
            name in ("time", "last_changed"),
            bool(TIME_COLUMN_NAME.search(name)),
            is_complete(name),
        )

    date_column = max(first_row, key=rank_column)
    if is_complete(date_column):
        return [date_column]
    clock_columns = [name for name, cell in first_row.items() if _TIME_OF_DAY.match(cell)]
    return [date_column, *clock_columns[:1]]


def parse_timestamps(
    table: CsvTable, options: ReadOptions, series_keys: pd.Series[str] | None = None
) -> Timestamps:
    """Return each row's time in UTC.

    `series_keys` identifies the series of each row, in a file that holds several.
    """
    column, *clock_columns = find_time_columns(table)
    text = table.cells[column]
    for clock_column in clock_columns:
        text = text + " " + table.cells[clock_column]
    if _is_unix_time(text.iloc[0]):
        return _parse_unix_times(table, column)

    label = " ".join(table.labels[name] for name in (column, *clock_columns))
    day_first = _find_label_date_order(label) if options.day_first is None else options.day_first
    text = text.str.normalize("NFKC").str.replace(r" ?(?:UTC|GMT)(?=[+-]\d)", "", regex=True)
    times = _parse_date_strings(table, column, text, day_first)
    is_local = ~text.str.contains(_UTC_OFFSET_SUFFIX)
    if not is_local.any():
        return times
    table.reject_cells(~is_local, column, "has a time zone, and other rows have none")
    time_zone = _find_label_time_zone(label) or options.time_zone
    if time_zone is None:
        table.reject_cells(is_local, column, "has no time zone: pass --time-zone")
    wall_times = times.dt.tz_localize(None)
    groups = wall_times.groupby(np.zeros(len(text)) if series_keys is None else series_keys)
    times = pd.concat([_convert_to_utc(group, time_zone) for _, group in groups]).sort_index()
    table.reject_cells(times.isna(), column, f"does not exist in {time_zone}: check --time-zone")
    return times


def build_step_index(table: CsvTable, times: Timestamps) -> pd.DatetimeIndex:
    """Return the 15-minute steps within the range of `times`. There must be at least two."""
    first, last = times.min(), times.max()
    if last.year - first.year > MAX_YEARS:
        raise InputError(
            f"{table.path} spans more than {MAX_YEARS} years: from {first:%F} on line"
            f" {times.idxmin()} to {last:%F} on line {times.idxmax()}"
        )
    steps = pd.date_range(first.ceil(STEP), last.floor(STEP), freq=STEP)
    if len(steps) < 2:
        raise InputError(
            f"{table.path} has too few rows: they span {(last - first).seconds // 60} minutes, and"
            " must cover at least two steps of 15 minutes"
        )
    return steps


def convert_to_unix_seconds(times: pd.DatetimeIndex) -> np.ndarray:
    """Return `times` as floating-point seconds since 1970."""
    return (times - pd.Timestamp(0, tz="UTC")).total_seconds().to_numpy()


def _is_unix_time(cell: str) -> bool:
    return bool(re.fullmatch(UNIX_TIME, cell))


def _parse_unix_times(table: CsvTable, column: str) -> Timestamps:
    """Parse seconds, or milli-, micro- or nanoseconds: the first ten digits are the seconds."""
    text = table.cells[column]
    table.reject_cells(~text.str.fullmatch(UNIX_TIME), column, "is not a Unix time like the first")
    return pd.to_datetime(text.str[:10].astype("int64"), unit="s", utc=True)


def _find_label_date_order(label: str) -> bool | None:
    """Return whether a label such as `Time (DD/MM/YYYY)` puts the day first, if it says."""
    match = re.search(r"\b(dd.mm|mm.dd).yy", label.lower())
    return match[1].startswith("d") if match else None


def _find_label_time_zone(label: str) -> tzinfo | None:
    """Return the zone that a label such as `Time, GMT+01:00` or `Time (Europe/Oslo)` names."""
    if match := _LABEL_UTC_OFFSET.search(label):
        sign, hours, minutes = match.groups("0")
        offset = timedelta(hours=int(hours) % 24, minutes=int(minutes) % 60)
        return timezone(-offset if sign == "-" else offset)
    if (match := re.search(r"\w+(?:/[\w-]+)+", label)) and match[0] in available_timezones():
        return ZoneInfo(match[0])
    return None


def _parse_date_strings(
    table: CsvTable, column: str, text: pd.Series[str], day_first: bool | None
) -> Timestamps:
    """Parse `text` with the one format that fits every row. A time without an offset gets UTC."""
    candidates = _parse_candidates(text, day_first)
    best = max(candidates, key=pd.Series.count)
    if re.match(r"\d\d[./-]\d\d[./-]\d\d\b", text.iloc[0]):
        # If 26/01/31 is misread with the year last, consecutive days lie a year apart.
        (year_first,) = _parse_candidates("20" + text, day_first=False)
        is_shorter = year_first.max() - year_first.min() < best.max() - best.min()
        if year_first.notna().all() and is_shorter:
            return year_first
    table.reject_cells(best.isna(), column, "is not a date and time in the format of the first row")
    for candidate in candidates:
        if candidate.notna().all():
            reason = "is ambiguous: pass --day-first or --month-first"
            table.reject_cells(candidate != best, column, reason)
    return best


def _parse_candidates(text: pd.Series[str], day_first: bool | None) -> list[Timestamps]:
    """Parse `text` with each format that its first row may have. Rows that do not fit are NaT."""
    return [
        pd.to_datetime(text, format=date_format, errors="coerce", utc=True)
        for date_format in _infer_formats(text.iloc[0], day_first)
    ]


def _infer_formats(example: str, day_first: bool | None) -> list[str]:
    """Return the `strptime` formats that `example` may have."""
    if re.match(r"\d{4}-", example) and not example.upper().endswith(("AM", "PM", "UTC", "GMT")):
        return ["ISO8601"]
    if re.match(r"\d{4}", example):
        orders = [False]
    elif day_first is not None:
        orders = [day_first]
    else:
        # Dates with dots always have the day first.
        orders = [True] if re.match(r"\d\d?\.\s?\d", example) else [True, False]
    # pandas infers neither a two-digit year nor a 12-hour clock outside 1 AM to 11 AM.
    with_century = re.sub(r"^(\d\d?[./-]\w+[./-])(\d\d)\b", r"\g<1>20\2", example)
    simplified = re.sub(r"\d\d?(:.*)[AP]M", r"01\1AM", with_century, flags=re.IGNORECASE)
    with warnings.catch_warnings(action="ignore"):
        formats = {tseries.guess_datetime_format(simplified, dayfirst=order) for order in orders}
    year_code = "%Y" if with_century == example else "%y"
    return sorted(each.replace("%Y", year_code) for each in formats if each) or ["ISO8601"]


def _convert_to_utc(wall_times: Timestamps, time_zone: tzinfo | None) -> Timestamps:
    """Convert one series from local time to UTC. A time that does not exist becomes NaT.

    In the hour that repeats in autumn, rows are in summer time until the clock steps back. If it
    never does, as in hourly or sorted rows, the first row with each time is in summer time.
    """
    is_newest_first = wall_times.iloc[0] > wall_times.iloc[-1]
    ordered = wall_times.iloc[::-1] if is_newest_first else wall_times
    unambiguous = ordered.dt.tz_localize(time_zone, ambiguous="NaT", nonexistent="shift_forward")
    ambiguous = ordered[unambiguous.isna()]
    is_summer = pd.Series(True, ordered.index)
    for _, hour in ambiguous.groupby(ambiguous.dt.date):
        has_stepped_back = (hour < hour.shift()).cummax()
        is_summer.loc[hour.index] = ~(has_stepped_back | hour.duplicated())
    localized = ordered.dt.tz_localize(time_zone, ambiguous=is_summer.to_numpy(), nonexistent="NaT")
    return localized.dt.tz_convert("UTC")
