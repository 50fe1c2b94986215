"""The commented sample, held to the settings."""

import re
import tomllib
from pathlib import Path

from doorserver.cli.config import sample
from doorserver.config.settings import Config, TrustedBoard, keys_of

SHIPPED = Path(__file__).parents[2] / "config" / "doorserver.toml"
UNCOMMENTED = re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", sample())


def test_the_shipped_sample_is_what_config_init_writes():
    assert SHIPPED.read_text("utf-8") == sample(), (
        "delete it, then run: doorserver config init --config config/doorserver.toml"
    )


def test_the_sample_changes_no_default(loaded):
    assert loaded(sample()) == loaded("")


def test_the_sample_shows_every_key():
    shown = tomllib.loads(UNCOMMENTED)
    for section in keys_of(Config):
        assert set(shown[section]) == set(keys_of(type(getattr(Config(), section))))
    assert set(shown["rlogin"]["boards"][0]) == set(keys_of(TrustedBoard))


def test_every_example_works_once_uncommented(loaded):
    assert loaded(UNCOMMENTED).rlogin.boards[0].tag == "HBR"
