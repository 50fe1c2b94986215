"""Keys and values as sysops type them."""

from operator import attrgetter

import pytest

from doorserver.config.loading import listeners
from doorserver.config.settings import Config, TrustedBoard, keys_of
from doorserver.errors import UsageError

BOARD = '[[rlogin.boards]]\ntag = "HBR"\naddresses = ["127.0.0.1"]\n'


@pytest.mark.parametrize(
    "text",
    [
        "[Game]\nTURN_SECONDS = 30",
        "[game]\nturn-seconds = 30",
        "[game]\nturnSeconds = 30",
        "GAME.Turn-Seconds = 30",
    ],
)
def test_a_key_may_be_in_any_case_or_have_hyphens(loaded, text):
    assert loaded(text).game.turn_seconds == 30


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("telnet.port", '"2424"', 2424),
        ("telnet.port", "2424.0", 2424),
        ("telnet.enabled", '"no"', False),
        ("telnet.enabled", '"False"', False),
        ("telnet.enabled", "0", False),
        ("ssh.enabled", '" ON "', True),
        ("telnet.host", '"[::1]"', "::1"),
        ("telnet.host", '"LocalHost"', "localhost"),
        ("telnet.host", '["0.0.0.0", "[::]", "::"]', ("0.0.0.0", "::")),
        ("ssh.host", '"127.0.0.1, ::1"', ("127.0.0.1", "::1")),
        ("web.host", '["::"]', "::"),
        ("rlogin.proxies", '"10.0.0.0/8 ::1"', ("10.0.0.0/8", "::1")),
        ("game.rules", '"Yatzy"', "yatzy"),
        ("board.name", "1995", "1995"),
        ("board.name", '"Salty\xa0Dog"', "Salty Dog"),
        ("board.motd", '"""\nGame night\n  is Friday\n"""', "Game night is Friday"),
        ("board.tag", '"hbr"', "HBR"),
        ("board.timezone", '"america/new york"', "America/New_York"),
        ("board.welcome", '""', None),
        ("door.idle_minutes", '"0.5"', 0.5),
        ("limits.exempt", '"10.1.2.3/8, ::1"', ("10.0.0.0/8", "::1")),
        ("limits.exempt", "[]", ()),
        ("web.origins", '["HTTPS://BBS.example.org:443/"]', ("https://bbs.example.org",)),
        ("web.url", '"https://bbs.example.org"', "https://bbs.example.org/"),
        ("web.url", '" http://[::1]:8023/dice/ "', "http://[::1]:8023/dice/"),
    ],
)
def test_a_value_is_read_as_it_was_meant(loaded, key, written, value):
    found = attrgetter(key)(loaded(f"{key} = {written}"))
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("key", "written", "fix"),
    [
        ("telnet.port", "65536", "cannot be 65536; expected a whole number from 0 to 65535"),
        ("telnet.port", "23.9", "a whole number"),
        ("telnet.port", "true", "a whole number"),
        ("telnet.enabled", '"maybe"', "true or false"),
        ("telnet.host", '"0.0.0.0:23"', 'the port goes in the key "port"'),
        ("telnet.host", '"300.1.1.1"', "an address of this machine"),
        ("telnet.host", '["::", "300.1.1.1"]', 'cannot be "300.1.1.1"'),
        ("telnet.host", "[]", "or a list of them"),
        ("limits.callers", '"1.000"', "a whole number"),
        ("limits.callers", "0", "from 1 to"),
        ("limits.exempt", '["::1", "lan"]', 'cannot be "lan"'),
        ("game.rules", '"yahtzee"', 'did you mean "yachtzee"?'),
        ("game.dice", '"loaded"', '"fair", "plain" or "rotated"'),
        ("board.name", '""', "1 to 40 characters"),
        ("board.name", '"\\u001b[2J"', "control characters"),
        ("board.tag", '"bot"', "the game itself uses"),
        ("board.timezone", '"Oslo"', 'did you mean "Europe/Oslo"?'),
        ("board.welcome", '"C:\\bbs"', "single quotes"),
        ("door.idle_minutes", "nan", "a number above 0"),
        ("web.origins", '["*"]', "a list of origins"),
        ("web.url", '"bbs.example.org"', "the address of a page"),
        ("web.url", '"https://bbs.example.org/?a=b"', "the address of a page"),
    ],
)
def test_an_impossible_value_names_its_key_and_the_fix(complaint, key, written, fix):
    said = complaint(f"{key} = {written}")
    assert said.startswith("[{}] {}: ".format(*key.split(".")))
    assert fix in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[telnet]\nprot = 23", '[telnet] prot: unknown key; did you mean "port"?'),
        (
            "[telnet]\nzz = 1",
            "[telnet] zz: unknown key; the keys here are enabled, host, port, proxies",
        ),
        ("[telent]\nport = 23", '[telent]: unknown section; did you mean "telnet"?'),
        ("[board]\nguests = true", "[board] guests: unknown key; it belongs under [game]"),
        ("guests = true", "guests: unknown key; it belongs under [game]"),
        ("telnet = true", "[telnet]: expected a section, with the line [telnet] above its keys"),
        ("[ssh]\nport = 1\nPort = 2", "[ssh] port: given twice, in two spellings; keep one"),
        ("[ssh]\n[SSH]", "[ssh]: given twice, in two spellings; keep one"),
        (
            "[ssh]\nenabled = true\nhost = '0.0.0.0'\nport = 2323",
            "[ssh] port: 2323 is the port of [telnet]; choose another",
        ),
        (
            BOARD + BOARD,
            '[[rlogin.boards]] #2 tag: "HBR" is the tag of [[rlogin.boards]] #1; choose another',
        ),
        (
            BOARD.replace("HBR", "local"),
            '[[rlogin.boards]] #1 tag: "LOCAL" is the tag of [board]; choose another',
        ),
    ],
)
def test_a_typo_or_a_clash_names_its_place_and_the_fix(complaint, text, said):
    assert complaint(text) == said


@pytest.mark.parametrize(
    "ssh",
    ["port = 2323", "enabled = true\nport = 2323\nhost = '::1'"],
    ids=["disabled", "another address"],
)
def test_a_port_may_be_shared_where_it_cannot_clash(loaded, ssh):
    assert loaded(f"[ssh]\n{ssh}").ssh.port == 2323


@pytest.mark.parametrize("junk", ["[[1]]", "{a = 1}", "1979-05-27", "-1e400", '"\\u0000"'])
def test_junk_under_any_key_is_refused_by_name(loaded, junk):
    for section in keys_of(Config):
        for key in keys_of(type(getattr(Config(), section))):
            with pytest.raises(UsageError, match=key):
                loaded(f"{section}.{key} = {junk}")


@pytest.mark.parametrize("text", [BOARD, BOARD.replace("[[", "[").replace("]]", "]")])
def test_a_trusted_board_is_read_with_single_or_double_brackets(loaded, text):
    assert loaded(text).rlogin.boards == (TrustedBoard("HBR", ("127.0.0.1",)),)


@pytest.mark.parametrize("addresses", ["", "addresses = []"])
def test_a_trusted_board_needs_an_address(complaint, addresses):
    said = complaint(f'[[rlogin.boards]]\ntag = "HBR"\n{addresses}')
    assert said.startswith("[[rlogin.boards]] #1 addresses: ")


def test_a_secret_is_in_no_error_and_no_repr(loaded, complaint):
    assert "hunter" not in complaint(BOARD + 'secret = "hunter²"')
    assert "hunter" not in repr(loaded(BOARD + 'secret = "hunter2"'))


def test_a_relative_path_starts_at_the_file(loaded, tmp_path):
    assert loaded('log.file = "logs/door.log"').log.file == tmp_path / "logs" / "door.log"


@pytest.mark.parametrize(
    ("telnet", "ssh", "clash"),
    [
        ('"::"', '"127.0.0.1"', True),
        ('"0.0.0.0"', '"localhost"', True),
        ('["127.0.0.1", "::1"]', '"::1"', True),
        ('["127.0.0.1", "::"]', '"::1"', True),
        ('["127.0.0.1", "::"]', '"127.0.0.2"', False),
        ('"0.0.0.0"', '"::1"', False),
    ],
)
def test_two_ways_share_a_port_only_on_different_addresses(loaded, complaint, telnet, ssh, clash):
    text = f"telnet.host = {telnet}\n[ssh]\nenabled = true\nport = 2323\nhost = {ssh}"
    if clash:
        assert complaint(text) == "[ssh] port: 2323 is the port of [telnet]; choose another"
    else:
        assert list(listeners(loaded(text))) == ["telnet", "ssh"]


def test_only_telnet_listens_by_default_and_only_on_loopback(loaded):
    ways_in = {name: (it.host, it.port) for name, it in listeners(loaded("")).items()}
    assert ways_in == {"telnet": ("127.0.0.1", 2323)}


def test_a_doors_server_listens_only_where_the_file_itself_says(loaded):
    assert not listeners(loaded("telnet.port = 2424", for_doors=True))
    assert list(listeners(loaded("telnet.enabled = true", for_doors=True))) == ["telnet"]
