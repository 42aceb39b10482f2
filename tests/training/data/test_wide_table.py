"""Check that a table gives the same readings in any spelling, or an error that names the cause."""

import re
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from indoor_forecast_model.core.types import SetpointState
from tools.samples import build_room_table
from training.data.quantities import TEMPERATURE_ROLES
from training.errors import InputError

TABLE = build_room_table(2)
CLEAN = TABLE.to_csv()
AMSTERDAM = ZoneInfo("Europe/Amsterdam")
FAHRENHEIT = TABLE.apply(lambda each: each * 1.8 + 32 if each.name in TEMPERATURE_ROLES else each)
DATE_FORMATS = (
    *("%F %R", "%F %T%z", "%Y/%m/%d %R", "%d.%m.%Y %R", "%d.%m.%y %R", "%d/%m/%Y %T"),
    *("%-m/%-d/%Y %-I:%M %p", "%-m/%-d/%y %-H:%M", "%d %b %Y %R", "%F %I:%M %p"),
    *("%b %d, %Y %R", "%-m/%-d/%y, %-I:%M\N{NARROW NO-BREAK SPACE}%p", "%Y%m%dT%H%M%S"),
    *("%y/%m/%d %R", "%a %b %d %T %Y", "%Y%m%d%H%M%S", "%F %T UTC%z"),
)


def format_local_csv(date_format, table=TABLE):
    return table.tz_convert(AMSTERDAM).to_csv(date_format=date_format)


def format_log(header, row_format):
    """Format the indoor temperature of `TABLE` as a logger's file."""
    rows = [
        row_format.format(
            utc=time,
            local=time.tz_convert(AMSTERDAM),
            unix=int(time.timestamp()),
            celsius=celsius,
            fahrenheit=celsius * 1.8 + 32,
        )
        for time, celsius in TABLE["indoor_temperature"].items()
    ]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        pytest.param(TABLE.to_csv(sep=";", decimal=","), {}, id="decimal comma"),
        pytest.param(TABLE.to_csv(decimal=","), {}, id="quoted decimal comma"),
        pytest.param(TABLE.to_csv(sep="\t", lineterminator="\r\n\r\n"), {}, id="tabs, empty rows"),
        pytest.param("\ufeffMy room\n\n" + CLEAN.replace("time", "Time") + ",,,\n", {}, id="title"),
        pytest.param("Device,Model\nExported,2026-01-15 10:00\n" + CLEAN, {}, id="metadata"),
        pytest.param(CLEAN + "Minimum,17,1\nAverage,20.1,4", {}, id="summary rows"),
        pytest.param(TABLE[::-1].to_csv(), {}, id="newest first"),
        pytest.param(CLEAN + TABLE[-9:].to_csv(), {}, id="two files joined"),
        pytest.param(FAHRENHEIT.to_csv(), {"temperature_unit": "F"}, id="°F"),
        pytest.param(
            CLEAN.replace("indoor_temperature", "T"),
            {"sources": {"indoor_temperature": "t"}},
            id="renamed",
        ),
        pytest.param(
            TABLE.assign(hvac_power=1000 * TABLE["hvac_power"])
            .to_csv()
            .replace("hvac_power", "P (W)"),
            {"sources": {"hvac_power": "p_w"}},
            id="watts in the header",
        ),
        *(
            pytest.param(format_local_csv(each), {"time_zone": AMSTERDAM}, id=each)
            for each in DATE_FORMATS
        ),
    ],
)
def test_any_spelling_gives_the_readings_of_the_clean_file(read_text, text, options):
    readings = read_text(text, **options).readings
    assert readings.end == TABLE.index[-1].timestamp()
    for name, column in TABLE.items():
        assert readings.columns[name] == pytest.approx(column.to_numpy())


@pytest.mark.parametrize(
    ("header", "row_format"),
    [
        ("Sample time every 15 min, Temperature_Fahrenheit", "{local:%F %T},{fahrenheit}"),
        ("Date,Temperature(℃),Dew point(℃)", '"{local:%b %d, %Y %R}",{celsius},9'),
        ("Station;Lat\nHome;52\nTimestamp;Local;Temp", '{unix};"{local:%Y/%m/%d %T}";{celsius}'),
        ("ts,temp", "{unix}000,{celsius}"),
        (
            "#,Start,date,2026-01-13\n\nDate,Time,Mode,Heat Set Temp (F),Room Temp (F)",
            "{local:%F},{local:%T},heat,68,{fahrenheit},",
        ),
        ("Datum;Uhrzeit;Temperatur\n;;°C", "{local:%d.%m.%Y};{local:%R};{celsius}"),
        ('Title: den\n"#","Date Time, GMT+00:00","Temp, °F"', "1,{utc:%m/%d/%y %r},{fahrenheit}"),
        ("timestamp(Etc/UTC),temp(°C)", "{utc:%F %T},{celsius}"),
        ("created_at,entry_id,temperature", "{utc:%F %T} UTC,7,{celsius}"),
        ('"Time","Temperature"', "{local:%F %T},{fahrenheit} °F"),
        ("recorded;TEMP °C;CO2 ppm", "{local:%FT%T};{celsius};\n{local:%FT%H:%M}:20;;600"),
    ],
)
def test_logger_file_is_read_without_naming_a_column(read_text, header, row_format):
    readings = read_text(format_log(header, row_format), time_zone=AMSTERDAM).readings
    assert readings.end == TABLE.index[-1].timestamp()
    assert readings.indoor_temperature == pytest.approx(TABLE["indoor_temperature"].to_numpy())


def test_date_order_in_the_header_resolves_ambiguous_dates(read_text):
    text = "Time(DD/MM/YYYY H:mm),Temperature\n01/02/2026 1:00,20\n01/02/2026 2:00,21"
    readings = read_text(text, time_zone=AMSTERDAM).readings
    assert readings.end == pd.Timestamp("2026-02-01T01:00Z").timestamp()


HEADER = "time,indoor_temperature\n"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no rows"),
        (HEADER + "\n", {}, "no rows"),
        (HEADER + "2026-01-01T00:00Z,20", {}, "too few rows"),
        (HEADER + "2026-01-01T00:07Z,20", {}, "too few rows"),
        (HEADER + "2026-01-01T00:00Z,20\n2026-01-01T01:00Z,", {}, "no indoor temperature"),
        (HEADER + "2026-01-01T00:00Z,\n2026-01-01T01:00Z,", {}, "no indoor temperature"),
        ("time,warmth\n2026-01-01T00:00Z,20", {}, "no column 'indoor_temperature', only time, w"),
        ("time,temp_a,temp_b\n2026-01-01T00:00Z,20,21", {}, "--use indoor_temperature=COLUMN"),
        (HEADER + "2026-01-01T00:00Z,20,5", {}, "line 2: more values"),
        (HEADER + "\n2026-01-01T00:00Z,warm", {}, "line 3: indoor_temperature 'warm'"),
        ("time;temp;irradiance\n2026-01-01T00:00Z;20;1,013", {}, "decimals or thousands"),
        (HEADER + "01/02/2026 10:00,20", {"time_zone": AMSTERDAM}, "--day-first"),
        (HEADER + "2026-02-30T00:00Z,20", {}, "not a date"),
        (HEADER + "2026-03-29 02:30,20", {"time_zone": AMSTERDAM}, "does not exist"),
        (CLEAN + "1970-01-01T00:00Z,20", {}, "more than 10 years"),
        (CLEAN + "2026-01-13T00:00Z,25", {}, "occurs twice"),
        (format_local_csv("%F %R"), {}, "--time-zone"),
        (FAHRENHEIT.to_csv(), {}, "--unit F"),
        (CLEAN, {"temperature_unit": "F"}, "--unit C"),
        (TABLE.assign(heating=50).to_csv(), {}, "not from 0 to 1"),
        (TABLE.assign(setpoint_state="away").to_csv(), {}, "not one of setpoint, off, paused"),
        (TABLE.assign(room=["a", "b"] * 96).to_csv(), {}, "second room"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_invalid_table_is_rejected_with_the_cause(read_text, text, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_text(text, **options)


@pytest.mark.parametrize("row_order", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize("interval", ["15min", "7min", "60min"])
def test_repeated_autumn_hour_keeps_its_order(read_text, interval, row_order):
    times = pd.date_range("2026-10-24T20:00Z", "2026-10-25T05:00Z", freq=interval, name="time")
    ramp = pd.DataFrame({"indoor_temperature": np.linspace(15, 24, len(times))}, times)
    expected = read_text(ramp.to_csv()).readings
    actual = read_text(format_local_csv("%F %R", ramp[::row_order]), time_zone=AMSTERDAM).readings
    assert actual.end == expected.end
    assert actual.indoor_temperature == pytest.approx(expected.indoor_temperature)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({}, SetpointState.OFF),
        ({"setpoint_state": ""}, SetpointState.OFF),
        ({"setpoint_state": "Unknown"}, SetpointState.UNKNOWN),
    ],
    ids=["release 0.1.0", "empty", "stated"],
)
def test_setpoint_state_follows_from_the_setpoints_unless_stated(read_text, columns, expected):
    room = read_text(TABLE.assign(heat_setpoint=np.nan, **columns).to_csv())
    assert (room.readings.setpoint_state == expected).all()


def test_trailing_weather_rows_become_the_weather_forecast(read_text):
    future = TABLE[["outdoor_temperature"]][100:]
    room = read_text(pd.concat([TABLE[:100], future[7::12]]).to_csv())
    assert len(room.readings) == 100
    assert room.weather.outdoor_temperature == pytest.approx(future["outdoor_temperature"], abs=0.7)


def test_long_gap_is_not_interpolated_and_spikes_are_removed(read_text):
    table = TABLE.drop(TABLE.index[50:60])
    table.loc[table.index[[10, 20]], "indoor_temperature"] = 85, 0
    is_missing = np.isnan(read_text(table.to_csv()).readings.indoor_temperature)
    assert np.flatnonzero(is_missing).tolist() == [10, 20, *range(50, 60)]
