import json
import re
from pathlib import Path

import pytest

from tools.samples import build_room_table
from training.cli import main

TABLE = build_room_table(33)
CHANGE_DATE = "2026-01-29"


@pytest.fixture
def run_compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_and_compare(table, options):
        table.to_csv("<b>.csv")
        main(["compare", "<b>.csv", *options.split()])
        return json.loads(Path("runs/<b>-compare.json").read_text("utf-8"))

    return write_and_compare


def test_reduced_power_is_reported_in_energy_and_cost(run_compare, capsys):
    table = TABLE.copy()
    table.loc[CHANGE_DATE:, "hvac_power"] *= 0.8
    results = run_compare(table, f"--date {CHANGE_DATE} --price 0.25")
    change = results["change"]
    assert change["%"]["change"] == pytest.approx(-20, abs=3)
    assert change["%"]["upper"] < 0
    assert change["cost a year"]["change"] == pytest.approx(0.25 * change["kWh a year"]["change"])
    assert results["periods"]["after"]["first day"] == CHANGE_DATE
    assert f"changed by {change['%']['change']:+.1f}%" in capsys.readouterr().out
    page = Path("runs/<b>-compare.html").read_text("utf-8")
    assert "data:image/png" in page
    assert "<b>" not in page


def test_unchanged_run_time_shows_no_change(run_compare):
    options = "--before 2026-01-14 2026-01-27 --after 2026-01-28 2026-02-10"
    results = run_compare(TABLE.drop(columns="hvac_power"), options)
    assert results["change"]["%"]["lower"] < 0 < results["change"]["%"]["upper"]
    assert "hours of run time a year" in results["change"]
    assert [period["complete days"] for period in results["periods"].values()] == [14, 14]


@pytest.mark.parametrize(
    ("dropped_columns", "options", "message"),
    [
        ([], "", "either --date"),
        ([], "--date 2030-01-01", "0 and 0 complete days"),
        ([], "--date 2026-01-16", "each needs 7"),
        ([], "--before 2026-01-27 2026-01-14 --after 2026-02-01 2026-02-10", "is reversed"),
        ([], "--before 2026-01-14 2026-01-27 --after 2030-01-01 2030-02-01", "2030-02-01 is empty"),
        ([], "--before 2026-01-14 2026-01-27 --after 2026-01-27 2026-02-10", "must start later"),
        (["outdoor_temperature"], f"--date {CHANGE_DATE}", "no complete day"),
        (["hvac_power"], f"--date {CHANGE_DATE} --price 1", "--price needs hvac_power"),
    ],
)
def test_invalid_comparison_is_rejected_with_the_cause(
    run_compare, dropped_columns, options, message
):
    with pytest.raises(SystemExit, match=re.escape(message)):
        run_compare(TABLE.drop(columns=dropped_columns), options)
