"""Load public comfort surveys.

Except for the raw ASHRAE tables, each has the columns `person`, `feeling` (a class index: cold,
comfortable, warm), `temperature`, `outdoor` and `humidity`, and its rows are in time order.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from .conversion import convert_to_celsius

MIN_VOTES_PER_PERSON = 20
"""Most participants in the ASHRAE database voted once."""
NEUTRAL_SENSATION_LIMIT = 1.5
"""On the seven-point scale from -3 (cold) to 3 (hot)."""
RP884_DATABASE = 1
COZIE_PREFER_WARMER = 9
"""Cozie codes "prefer warmer", "no change" and "prefer cooler" as 9, 10 and 11."""


def _read_ashrae_tables(directory: Path) -> pd.DataFrame:
    """Join the votes with their buildings, and add the class index `sensation`."""
    votes = pd.read_csv(directory / "db_measurements_v2.1.0.csv.gz", low_memory=False)
    votes = votes.merge(pd.read_csv(directory / "db_metadata.csv"), on="building_id")
    sensation = votes["thermal_sensation"]
    is_extreme = sensation.abs() > NEUTRAL_SENSATION_LIMIT
    return votes.assign(sensation=1 + np.sign(sensation) * is_extreme)


def load_rp884(directory: Path) -> pd.DataFrame:
    """Load the raw columns of the ASHRAE RP-884 subset, with the sensation as `feeling`."""
    votes = _read_ashrae_tables(directory)
    votes = votes[votes["database"] == RP884_DATABASE].dropna(subset=["sensation", "ta"])
    return votes.assign(feeling=votes["sensation"].astype(int))


def load_ashrae(directory: Path) -> pd.DataFrame:
    """Load the ASHRAE Global Thermal Comfort Database II, with `sensation` and `contributor`."""
    votes = _read_ashrae_tables(directory).sort_values(["timestamp", "record_id"])
    outdoor_sources = votes[["t_mot_isd", "t_out_monthly", "t_out_isd", "t_out"]]
    return pd.DataFrame(
        {
            "person": votes["building_id"].astype(str) + "/" + votes["subject_id"],
            "contributor": votes["contributor"],
            "feeling": votes["thermal_preference"].map({"warmer": 0, "no change": 1, "cooler": 2}),
            "sensation": votes["sensation"],
            "temperature": votes["ta"],
            "outdoor": outdoor_sources.bfill(axis=1).iloc[:, 0],
            "humidity": votes["rh"],
        }
    )


def load_ashrae_repeat_voters(directory: Path) -> pd.DataFrame:
    """Load the ASHRAE participants who have at least `MIN_VOTES_PER_PERSON` votes."""
    votes = load_ashrae(directory).dropna(subset=["person", "feeling"])
    vote_counts = votes.groupby("person")["feeling"].transform("size")
    return votes[vote_counts >= MIN_VOTES_PER_PERSON]


def load_cozie(directory: Path) -> pd.DataFrame:
    """Load the smartwatch votes that were given near a room sensor."""
    votes = pd.read_csv(directory / "2019-11-15_cozie_full_masked.csv").sort_values("time")
    return pd.DataFrame(
        {
            "person": votes["user_id"],
            "feeling": votes["thermal_cozie"] - COZIE_PREFER_WARMER,
            "temperature": votes["temperature_sensing"],
            "outdoor": np.nan,
            "humidity": votes["humidity_sensing"],
        }
    ).dropna(subset=["feeling", "temperature"])


def load_occutherm(directory: Path) -> pd.DataFrame:
    """Load votes from a climate chamber, without the rows that only repeat the previous vote."""
    votes = pd.read_csv(directory / "TCS_65_participants_outsideData.csv").sort_values("timestamp")
    class_names = votes["ThermalComfort"].str.split("_").str[-1]
    return pd.DataFrame(
        {
            "person": votes["Participant_No"],
            "feeling": class_names.map({"COLD": 0, "COMFORTABLE": 1, "WARM": 2}),
            "temperature": convert_to_celsius(votes["Temperature (Fahrenheit)"]),
            "outdoor": convert_to_celsius(votes["Temperature_outside"]),
            "humidity": np.nan,
        }
    ).dropna(subset="feeling")


PERSONAL_SURVEY_LOADERS = {
    "ashrae_db2": load_ashrae_repeat_voters,
    "cozie_cresh": load_cozie,
    "occutherm": load_occutherm,
}
"""The surveys with many votes per person, by directory name."""
