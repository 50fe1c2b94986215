"""Drop files as each BBS writes them, and as they go wrong."""

import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.door.dropfile import MAX_BYTES, find, read
from doorserver.errors import Failure
from doorserver.link.wire import NAME_LIMIT

SAMPLES = Path(__file__).with_name("dropfiles")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
NOW = datetime.fromisoformat("2026-08-29T19:30:00Z").timestamp()
DOOR32 = "synchronet-door32/DOOR32.SYS"
DOOR_SYS = "synchronet-doorsys52/DOOR.SYS"
DORINFO = "synchronet-dorinfo/DORINFOC.DEF"
CHAIN = "wwiv-chain/chain.txt"
BBSDEV = "generic-bbsdev/BBSDEV.DRP"
PASSWORD = b"NOT-A-REAL-PW"
RESAVED = {
    "LF": lambda text, codec: text.encode(codec),
    "CRLF": lambda text, codec: text.replace("\n", "\r\n").encode(codec),
    "CR": lambda text, codec: text.replace("\n", "\r").encode(codec),
    "no last line end": lambda text, codec: text.rstrip().encode(codec),
    "padded": lambda text, codec: text.replace("\n", " \t\n ").encode(codec),
    "junk after Ctrl-Z": lambda text, codec: text.rstrip().encode(codec) + b"\x1a\xff\xfe",
    "BOM": lambda text, _: text.encode("utf-8-sig"),
    "UTF-16": lambda text, _: text.encode("utf-16"),
}


def altered(directory, sample, changes=(), keep=None, name=None):
    lines = (SAMPLES / sample).read_bytes().split(b"\n")
    for line, value in dict(changes).items():
        lines[line - 1] = value
    path = directory / (name or Path(sample).name)
    path.write_bytes(b"\n".join(lines[:keep]))
    return path


def complaint(path):
    with pytest.raises(Failure) as caught:
        read(find(str(path), {}), {})
    message = str(caught.value)
    assert str(path) in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize("sample", EXPECTED)
def test_every_sample_reads_as_expected(sample):
    expected = {k: v for k, v in EXPECTED[sample].items() if k not in ("note", "env", "now")}
    drop = read(SAMPLES / sample, EXPECTED[sample].get("env", {}), NOW)
    assert {key: getattr(drop, key) for key in expected} == expected


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_another_way_names_the_same_caller(tmp_path, way):
    for sample in EXPECTED:
        codec = "utf-8" if sample.endswith("DRP") else "cp437"
        copy = tmp_path / Path(sample).name
        copy.write_bytes(RESAVED[way]((SAMPLES / sample).read_text(codec), codec))
        assert read(copy, {}, NOW) == read(SAMPLES / sample, {}, NOW), sample


@pytest.mark.parametrize(
    ("sample", "changes", "field", "value"),
    [
        (DOOR32, {7: b"Voil\x85 Ren\x82e"}, "handle", "Voilà Renée"),
        (DOOR32, {7: b" Salty\x07\x1b \t\xffDog\x00"}, "handle", "Salty Dog"),
        (DOOR32, {7: b""}, "handle", "Nora Quill"),
        (DOOR32, {4: b"ENiGMA\xab", 7: "Zoë Ørn 漢".encode()}, "handle", "Zoë Ørn 漢"),
        (DOOR32, {5: b" 007"}, "user", "7"),
        (DOOR32, {5: b"-1"}, "user", None),
        (DOOR32, {5: b""}, "user", None),
        (DOOR32, {9: b"-3"}, "seconds_left", 0),
        (DOOR32, {2: b"2"}, "socket", None),
        (DOOR32, {2: b"3"}, "socket", 3),
        (DOOR32, {11: b""}, "node", None),
        (DOOR_SYS, {}, "seconds_left", 2730),
        (DOOR_SYS, {18: b"32767", 19: b"1440"}, "minutes_left", 1440),
        (DOOR_SYS, {36: b"Boxy"}, "handle", "Boxy"),
        (DOOR_SYS, {36: b""}, "handle", "Captain Boxcars"),
        (DOOR_SYS, {20: b"NG"}, "ansi", False),
        (DOOR_SYS, {21: b"0"}, "rows", None),
        (DORINFO, {}, "node", None),
        (DORINFO, {8: b""}, "handle", "SALTY"),
        (DORINFO, {10: b"0"}, "ansi", False),
        (CHAIN, {}, "columns", 80),
        (CHAIN, {14: b"0"}, "ansi", False),
        (BBSDEV, {}, "charset", "utf-8"),
        (BBSDEV, {}, "columns", 132),
        (BBSDEV, {1: b"1.7", 12: b"ibm437"}, "charset", "cp437"),
        (BBSDEV, {12: b"KOI8-R"}, "charset", None),
        (BBSDEV, {2: b"local"}, "socket", None),
        (BBSDEV, {8: b"N"}, "ansi", False),
        (BBSDEV, {11: b"2026-08-29T19:00:00Z"}, "seconds_left", 0),
        (BBSDEV, {11: b"2026-08-29T21:31:00+02:00"}, "seconds_left", 60),
        (BBSDEV, {11: b"2026-08-29T19:31:00"}, "seconds_left", 60),
    ],
)
def test_each_line_means_what_the_board_meant(tmp_path, sample, changes, field, value):
    assert getattr(read(altered(tmp_path, sample, changes), {}, NOW), field) == value


def test_a_door_sys_of_31_lines_gives_the_name_on_line_10(tmp_path):
    assert read(altered(tmp_path, DOOR_SYS, keep=31), {}).handle == "Captain Boxcars"


@pytest.mark.parametrize("given", ["Node1", "Node1/", "Node1/door32.sys", "NODE1/Door32.Sys"])
def test_the_file_is_found_by_its_directory_or_in_another_case(tmp_path, given):
    (tmp_path / "Node1").mkdir()
    file = altered(tmp_path / "Node1", DOOR32)
    assert find(f"{tmp_path}/{given}", {}).samefile(file)


def test_a_directory_gives_its_newest_drop_file_and_the_fullest_in_a_tie(tmp_path):
    door32, dorinfo = altered(tmp_path, DOOR32), altered(tmp_path, DORINFO)
    (tmp_path / "node.log").touch()
    os.utime(door32, (100, 100))
    os.utime(dorinfo, (101, 101))
    assert find(str(tmp_path), {}) == dorinfo
    os.utime(door32, (101, 101))
    assert find(str(tmp_path), {}) == door32


def test_with_no_path_the_environment_names_the_file(tmp_path):
    environ = {"BBSDEV_DRP": str(altered(tmp_path, BBSDEV, name="drop.tmp"))}
    assert read(find(None, environ), environ).user == "u-0042"
    assert find(str(SAMPLES / DOOR32), environ) == SAMPLES / DOOR32


@pytest.mark.parametrize("path", [None, ""])
def test_the_working_directory_is_never_searched_unasked(monkeypatch, path):
    monkeypatch.chdir((SAMPLES / DOOR32).parent)
    with pytest.raises(Failure, match="name the drop file"):
        find(path, {})


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("DOOR.SYS", "No such file"),
        ("gone/DOOR.SYS", "No such file"),
        ("", "no drop file in this directory"),
        ("PCBOARD.SYS", "not the name of a drop file"),
    ],
)
def test_a_wrong_path_says_what_was_looked_for(tmp_path, name, wrong):
    (tmp_path / "PCBOARD.SYS").touch()
    message = complaint(tmp_path / name)
    assert wrong in message
    assert "DOOR32.SYS, DOOR.SYS" in message


@pytest.mark.parametrize(
    ("sample", "changes", "keep", "wrong"),
    [
        (DOOR32, {}, 0, "is empty"),
        (DOOR32, {}, 7, "cut short at line 7; line 9 should be the time left"),
        (DOOR32, {1: b"COM1:"}, None, "line 1 should be the connection's type: 0, 1 or 2"),
        (DOOR32, {6: b"", 7: b"\x07"}, None, "should be the caller's name"),
        (DOOR32, {7: b"x" * (NAME_LIMIT + 1)}, None, "at most 128 characters"),
        (DOOR32, {9: b"9" * 5000}, None, "line 9 should be the time left, a number"),
        (DOOR32, {11: b" " * MAX_BYTES}, None, "over 64 KB"),
        (BBSDEV, {1: b"2.0"}, None, "line 1 should be a version 1.x"),
        (BBSDEV, {2: b"serial"}, None, "local, stdio or socket"),
        (BBSDEV, {3: b"-1"}, None, "line 3 should be the socket's descriptor"),
        (BBSDEV, {4: b"Zo\x89"}, None, "should be UTF-8"),
        (BBSDEV, {11: b"soon"}, None, "line 11 should be empty, or a logoff time"),
        (BBSDEV, {}, 10, "cut short at line 10"),
    ],
)
def test_a_bad_file_says_what_is_wrong(tmp_path, sample, changes, keep, wrong):
    assert wrong in complaint(altered(tmp_path, sample, changes, keep))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes on this system")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "DOOR.SYS")
    assert "not an ordinary file" in complaint(tmp_path / "DOOR.SYS")


@pytest.mark.parametrize("shift", [-13, -4, -1, 1, 5, 6, 22])
def test_a_shifted_door_sys_is_refused_without_showing_the_password(tmp_path, shift):
    lines = (SAMPLES / DOOR_SYS).read_bytes().split(b"\n")
    (tmp_path / "DOOR.SYS").write_bytes(b"\n".join([b""] * shift + lines[max(0, -shift) :]))
    assert PASSWORD.decode() not in complaint(tmp_path / "DOOR.SYS")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(list(EXPECTED)),
    st.dictionaries(st.integers(1, 12), st.binary(max_size=12), max_size=3),
)
def test_any_damage_gives_a_printable_caller_or_one_line(tmp_path_factory, sample, changes):
    path = altered(tmp_path_factory.getbasetemp(), sample, changes)
    try:
        said = read(path, {}).handle
    except Failure as failure:
        said = str(failure)
    assert said
    assert said.isprintable()


def test_reading_a_drop_file_imports_nothing_heavy():
    code = "import sys, doorserver.door.dropfile; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"attr", "attrs", "asyncio", "dataclasses", "numpy", "wcwidth"} & set(loaded)
