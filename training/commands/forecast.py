"""Print and plot the integration's forecast from a file."""

import sys
from argparse import ArgumentParser, Namespace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.types import Floats, Site
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import forecast_room

from ..data.conversion import convert_from_celsius
from ..data.room_file import read_room_file
from .arguments import add_output_argument, add_read_arguments, build_read_options, get_room_name

PLOTTED_HISTORY_STEPS = 2 * STEPS_PER_DAY


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Trailing rows that hold only weather are used as the weather forecast."
    add_output_argument(parser)
    parser.add_argument("--no-plot", action="store_true", help="skip the report, which is faster")
    add_read_arguments(parser)


def run(arguments: Namespace) -> None:
    options = build_read_options(arguments)
    room = read_room_file(arguments.file, options)
    site, unit = options.site, options.temperature_unit or "C"
    model = fit_room_model(room.readings, site)
    table = _build_forecast_table(
        forecast_room(model, room.readings, room.weather, site), site, unit
    )
    hourly_table = table.iloc[STEPS_PER_HOUR - 1 :: STEPS_PER_HOUR]
    hourly_table = hourly_table.set_axis(pd.DatetimeIndex(hourly_table.index).strftime("%F %R %Z"))
    weather_hours = np.isfinite(room.weather.outdoor_temperature).sum() / STEPS_PER_HOUR
    notes = [
        *room.notes,
        f"The file holds {weather_hours:g} hours of weather forecast; the rest is estimated.",
    ]
    print(*notes, sep="\n", file=sys.stderr)
    print(hourly_table.to_string(float_format="{:.2f}".format), flush=True)
    if arguments.no_plot:
        return

    from ..evaluation.report import Report

    report = Report(f"Forecast from {arguments.file.name}")
    report.add_paragraph(" ".join(notes))
    history = room.readings[-PLOTTED_HISTORY_STEPS:]
    measured = _build_temperature_table(
        {"measured": history.indoor_temperature}, history.times, site, unit
    )
    with report.add_plot("The last two days and the forecast") as axes:
        axes.plot(measured, "k", label="measured")
        axes.plot(table[f"indoor °{unit}"], label="forecast")
        axes.fill_between(
            table.index, table["lower"], table["upper"], alpha=0.2, label="80% interval"
        )
        axes.set_ylabel(f"°{unit}")
        axes.legend()
    report.add_table("forecast", hourly_table, decimals=2)
    report_path = report.save(arguments.out, f"{get_room_name(arguments.file)}-forecast")
    print(f"Wrote {report_path}", file=sys.stderr)


def _build_temperature_table(
    celsius: dict[str, Floats], times: NDArray[np.int64], site: Site, unit: str
) -> pd.DataFrame:
    """Return the columns in `unit`, indexed by the site's local time."""
    local_times = pd.to_datetime(times, unit="s", utc=True).tz_convert(site.time_zone)
    columns = {name: convert_from_celsius(column, unit) for name, column in celsius.items()}
    return pd.DataFrame(columns, local_times)


def _build_forecast_table(forecast: Forecast, site: Site, unit: str) -> pd.DataFrame:
    """Return one row per step. Loads are means over the hour that ends at the row."""
    temperatures = {
        f"indoor °{unit}": forecast.temperature,
        "lower": forecast.lower,
        "upper": forecast.upper,
        "outdoor": forecast.outdoor_temperature,
    }
    table = _build_temperature_table(temperatures, forecast.times, site, unit)
    for name, load in (("run time", forecast.run_time), ("kW", forecast.power)):
        if load:
            table[name] = pd.Series(load.total, table.index).rolling(STEPS_PER_HOUR).mean()
    return table
