"""`doorserver config init`, `check` and `show`."""

import json
import sys

import pytest

from doorserver.cli import main
from doorserver.cli.config import sample

BOARD = '[[rlogin.boards]]\ntag = "HBR"\naddresses = ["127.0.0.1"]\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "etc" / "doorserver.toml"


@pytest.fixture
def config(tmp_path, file, capsys):
    def run(action, text=None):
        if text is not None:
            file.parent.mkdir()
            file.write_text(text)
        status = main(["config", action, "--config", str(file), "--data", str(tmp_path / "data")])
        return status, *capsys.readouterr()

    return run


def test_init_writes_a_sample_that_passes_the_check(config, file):
    assert config("init") == (0, f"Wrote {file}\n", "")
    assert file.read_text() == sample()
    assert config("check") == (0, f"{file}: ok\n", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_init_keeps_the_file_from_other_users(config, file):
    config("init")
    assert file.stat().st_mode & 0o777 == 0o600


def test_init_never_replaces_a_file(config, file):
    status, _, err = config("init", "# mine")
    assert (status, file.read_text()) == (1, "# mine")
    assert "already exists" in err


def test_init_says_why_it_cannot_write(config, file):
    file.parent.touch()
    status, _, err = config("init")
    assert status == 1
    assert err.startswith(f"doorserver: cannot write {file}: ")


@pytest.mark.parametrize("action", ["check", "show"])
def test_a_bad_config_gets_one_line_and_status_2(config, file, action):
    said = f'doorserver: {file}: [telnet] prot: unknown key; did you mean "port"?\n'
    assert config(action, "[telnet]\nprot = 23") == (2, "", said)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('board.welcome = "gone.ans"', "there is no file"),
        (f"bulletins.directory = '{__file__}'", "is a file"),
        (f"bulletins.directory = '{__file__}/text'", "test_config.py is a file"),
        ("rlogin.enabled = true", "admits nobody"),
        (BOARD, "cannot call until"),
        ("telnet.enabled = false", "no listener is enabled"),
    ],
)
def test_check_warns_of_what_is_valid_but_unlikely(config, text, doubt):
    status, out, _ = config("check", text)
    assert (status, out.count("warning: ")) == (0, 1)
    assert doubt in out


def test_show_prints_the_settings_in_force_with_secrets_masked(config, tmp_path):
    status, out, _ = config("show", f'[Telnet]\nPORT = "2424"\n{BOARD}secret = "hunter2"')
    shown = json.loads(out)
    assert (status, shown["board"]["data"]) == (0, str(tmp_path / "data"))
    assert shown["telnet"] == {"enabled": True, "host": "127.0.0.1", "port": 2424, "proxies": []}
    assert shown["rlogin"]["boards"][0]["secret"] == "********"
    assert not (tmp_path / "data").exists()


def test_check_warns_of_art_that_will_be_cut(config, tmp_path):
    (tmp_path / "tall.ans").write_text("Deck\r\n" * 40)
    status, out, _ = config("check", f"board.welcome = '{tmp_path}/tall.ans'")
    assert status == 0 and "warning: [board] welcome: " in out and "40 rows" in out
