"""The YAML examples in the manual."""

import re
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).parents[1]


def load_examples() -> list[tuple[str, Any]]:
    """Each with the name of its page."""
    return [
        (page.name, yaml.safe_load(block))
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for block in re.findall(r"```ya?ml\n(.*?)```", page.read_text(), re.DOTALL)
    ]
