"""Every language has the keys and placeholders of English."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def extract_placeholders(texts):
    if isinstance(texts, str):
        return set(re.findall(r"{(\w+)}", texts))
    return {key: extract_placeholders(value) for key, value in texts.items()}


@pytest.mark.parametrize("language", ["de", "es", "fr", "nl"])
@pytest.mark.parametrize(
    "directory", ["custom_components/indoor_forecast/translations", "card/src/texts"]
)
def test_a_language_agrees_with_english(directory, language):
    english, other = (
        json.loads((ROOT / directory / f"{name}.json").read_text()) for name in ("en", language)
    )
    assert extract_placeholders(other) == extract_placeholders(english)
    assert other != english
