"""Every check, and valid inputs to start from. A check takes any bytes, and raises at a fault."""

from tests.harness.art import sauce
from tests.harness.bbs import SAMPLES
from tests.harness.hub import frame
from tools.fuzz import hub, lines, parsers

_CALL = {"way": "door", "alias": "Ann", "user": "7", "charset": "cp437", "seconds_left": 600}
_WINDOW = frame(b"S", {"columns": 80, "rows": 24})
_DROP_FILES = ("wwiv-5.9/chain.txt", "wwiv-5.9/door32.sys", "generic-bbsdev/BBSDEV.DRP")

CHECKS = {
    parsers.keys: [b"r\x1b[A\x1b[<0;10;5M\x1b[200~ahoy\x1b[201~\x1b[24;80R\r\n"],
    parsers.petscii_keys: [b"\xd3ALTY\x14\r\n\x91\x5f"],
    parsers.telnet_commands: [b"a\xff\xfb\x18\xff\xfa\x1f\0P\0\x18\xff\xf0b"],
    parsers.rlogin_handshake: [b"\0tide\0[HBR]Ann\0ansi/9600\0\xff\xffss\0\x18\0P\0\0\0\0r"],
    parsers.proxy_headers: [
        b"TCP4 192.0.2.7 192.0.2.1 4000 23\r\nkeys",
        b"::ffff:192.0.2.7 2001:db8::1 4000 23\r\n",
        b"\x11\0\x0c\xc0\0\x02\x07\xc0\0\x02\x01\x0f\xa0\0\x17keys",
        b"\x21\0\x24" + bytes(range(36)),
    ],
    parsers.link: [frame(b"C", _CALL) + _WINDOW, b'{"token": "5e"}\n'],
    parsers.invitations: [b"hub.example", b"[2001:db8::1]", f"> {hub.INVITATION.line}\n".encode()],
    parsers.page_messages: [
        b'{"hello": "", "login": "", "document": true}',
        b'{"text": "ahoy", "seen": 3}',
        b'{"paste": "ahoy", "seen": 3}',
        b'{"click": [10, 5], "seen": 3}',
    ],
    parsers.drop_files: [(SAMPLES / name).read_bytes() for name in _DROP_FILES],
    parsers.art: [
        b"\x1b[2J\x1b[1;33;44m\xdb\xb2\x1b[5C\x1b[s\x1b[3;9Hahoy\x1b[u\x1b[K\r\n" + sauce(40, 1),
        b"\x1b[38;5;208;5m\x1b[1;9;9;9t\xdc\xdf" + sauce(ice=True, font="IBM VGA 866"),
        "|CL|14Ahoy|CR|20|[X10é漢|PI|[K".encode(),
        b"\x01N\x01H\x01Y\x014Ahoy\x01+\x01\x85\x01-\x01>\r\n\x01!sysop\x01)\x01Z",
    ],
    parsers.config: [b'[board]\nname = "Harbour"\n[[rlogin.boards]]\ntag = "HBR"\n'],
    hub.hub_hears_door: [
        hub.HELLO + frame(b"C", _CALL) + _WINDOW + frame(b"D", b"r\x1b[A") + frame(b"P"),
        hub.HELLO + frame(b"C", {"way": "local", "alias": "Sysop", "sysop": True, "type": "xterm"}),
        hub.HELLO + frame(b"B"),
    ],
    hub.door_hears_hub: [
        b'{"protocol": 1, "board": "Hub"}\n' + frame(b"D", {"top.ans": "Ann"}) + frame(b"E"),
        b'{"protocol": 1}\n' + frame(b"E", b"The database is busy."),
        b'{"protocol": 1, "refused": "too often", "for_now": true}\n',
        b"BUSY The board is full.\r\n",
    ],
    lines.typed_lines: [
        lines.example("table", "roll\rkeep 33\rscore full house\rcard bo\r12r\rhash\rsay hi\r"),
        lines.example("table", "ahoy\x17\x7f\x1b[200~a\nb\x1b[201~\r", then="table-talking"),
        lines.example("lobby-invited", "join 1\raccept\rbadges\rhelp\ragain\r\t\x0c"),
        lines.example("list", "month\ropen 2\rnext\rback\r"),
        lines.example("table-question", "yes\r"),
        lines.example("title-password", "hunter2\r"),
    ],
}
