"""Where the config and the data are."""

import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from doorserver.config.places import Places, locate
from doorserver.errors import Failure, UsageError


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("DOORSERVER_CONFIG", raising=False)
    monkeypatch.delenv("DOORSERVER_DATA", raising=False)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_, **__: tmp_path / "own-config")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "own-data")
    monkeypatch.chdir(tmp_path)


def test_the_default_is_the_users_own_never_the_working_directory(tmp_path):
    Path("doorserver.toml").write_text('board.data = "here"')
    places = locate(None, None)
    assert places.config == tmp_path / "own-config" / "doorserver.toml"
    assert (places.data, places.named) == (tmp_path / "own-data", False)


def test_a_flag_beats_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    Path("etc").mkdir()
    Path("etc/a.toml").write_text('[Board]\nDATA = "from-file"', "utf-16")
    Path("b.toml").touch()
    monkeypatch.setenv("DOORSERVER_CONFIG", "etc/a.toml")
    assert locate(None, None).data == tmp_path / "etc" / "from-file"
    monkeypatch.setenv("DOORSERVER_DATA", "from-environment")
    assert locate(None, None).data == tmp_path / "from-environment"
    places = locate("b.toml", "from-flag")
    assert (places.config, places.data) == (tmp_path / "b.toml", tmp_path / "from-flag")


@pytest.mark.parametrize(
    ("config", "data", "reason"),
    [
        ("gone.toml", "data", "gone.toml: no such config file"),
        ("", None, "--config is empty"),
        (None, "", "--data is empty"),
        ("bad.toml", None, r"bad.toml: \[board\] data: expected a path"),
    ],
)
def test_a_wrong_place_never_falls_back_to_the_default(config, data, reason):
    Path("bad.toml").write_text("board.data = 7")
    with pytest.raises(UsageError, match=reason):
        locate(config, data)


def test_a_user_with_no_home_must_name_the_data_and_keeps_the_config_there(tmp_path, monkeypatch):
    for name in ("user_config_path", "user_data_path"):
        monkeypatch.setattr(platformdirs, name, lambda *_, **__: Path("~/doorserver"))
    with pytest.raises(UsageError, match="no home directory"):
        locate(None, None)
    assert locate(None, "data").config == tmp_path / "data" / "doorserver.toml"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_a_new_data_directory_is_for_its_owner_alone(tmp_path):
    made = Places(tmp_path / "x.toml", tmp_path / "a" / "data").make_data()
    assert made.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("data", ["file", "file/data"])
def test_a_data_directory_that_cannot_be_made_gets_one_line(data):
    Path("file").touch()
    with pytest.raises(Failure, match=r"cannot use the data directory .*with --data"):
        locate(None, data).make_data()


def test_finding_the_places_imports_nothing_heavy():
    Path("a.toml").write_text('board.data = "data"')
    code = (
        "import sys; from doorserver.config.places import locate;"
        "locate('a.toml', None); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"attr", "attrs", "asyncio", "platformdirs"} & set(loaded)
