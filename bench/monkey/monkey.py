"""One monkey. It runs errands to the screens that have been seen least, and fools about there."""

import asyncio
import re
from collections import deque
from contextlib import suppress

from bench.monkey import callers, noise, screens
from bench.monkey.board import NEW_PASSWORD, PATIENCE, TAGS, Fault, password_of
from bench.monkey.screens import SCREENS, SOMEBODY
from tests.harness.player import DOWN, ENTER, ESCAPE, TAB

REDRAW, SWITCH_LINES = "\x0c", "\x12"
ANSWER_SECONDS, GLANCE_SECONDS = 0.5, 0.05  # for a key that should work, and for any other
SILENCE_SECONDS = PATIENCE
_GAMES = (
    *("S", "D", "P", "P", "P", "PB", "B\r", "B123R\r", "Y", "YY", "\tY", "1", "2", "3", "G\rG"),
    *("NSCR\r", "NS\r11", "VS", ("H", SOMEBODY, SOMEBODY, *"\r1\r")),
    *("6", "7", "FG", "FXY", "EBG\rG", "6G", "6XY", *[("J", screens.A_CODE)] * 3),
    *(("C", SOMEBODY, *how, ENTER) for how in ("", "", "H", "HH")),
)
_STATUS = re.compile(
    r"^(?: |Round .*?)?(Your turn|Game over|Waiting for the others|.* to play\.).*", re.MULTILINE
)
_INVITED = re.compile(r"\b(Tab|answer)\b")
_BOX = re.compile(r"Pays most: (.+?) \d+[,.]|Open: (.+?)[,.]\s")
_CODE = re.compile(r"Code: (\w{6})")
_CODES_SEEN = deque(maxlen=8)  # by any monkey, as friends would pass them on
_AT_PLAY = ("Game", "Event card")


class LineDown(Exception):
    """The call is over, as calls often are: by a kick, a ban, a second login or a key."""


class Monkey:
    def __init__(self, board, rendering, chance, coverage):
        self.presses = self.calls = 0
        self.line = None
        self._board, self._home, self._chance, self._coverage = board, rendering, chance, coverage
        self._password = NEW_PASSWORD
        self._has_tried_the_solver = False
        self._lately = deque(maxlen=30)

    def __str__(self):
        return f"a {self._home} caller, after {list(self._lately)}, at:\n{self.line.words}"

    async def run(self):
        """Until it is cancelled."""
        try:
            while True:
                try:
                    await self._call(by_a_board=self._chance.random() < 0.2)
                    while self._chance.random() > 0.05:
                        await self._errand()
                    await self.check_answers()
                except LineDown:
                    await asyncio.sleep(GLANCE_SECONDS)
        finally:
            self.hang_up()

    def hang_up(self):
        if self.line:
            self.line.drop()

    async def dial(self, voucher=None):
        before, ports = self.line, self._board.ports
        self.hang_up()
        self.calls += 1
        self._lately.append(f"a call by {voucher or 'hand'}")
        if before and self._home in screens.WEB and self._chance.random() < 0.3:
            self.line = await callers.Browser.open(ports["web"], self._home, self._coverage, before)
        else:
            self.line = await callers.dial(ports, self._home, self._coverage, voucher)
        if not await self._wait_for(lambda: self.line.name, 10):
            await self.check_answers()

    async def log_in(self, handle, password):
        self._password = password
        await self._wait_for(lambda: self.line.prompt or self.line.name != "Title")
        if self.line.name == "Title":
            await self.press(handle + ENTER)
            await self._wait_for(lambda: self.line.prompt != "Handle:")
        for _ in range(3):
            if self.line.name == "Title" and (asked := self.line.prompt) not in ("", "Handle:"):
                await self.press(self._answer_to(asked) + ENTER)
                await self._wait_for(lambda asked=asked: self.line.prompt != asked)

    async def press(self, keys, seconds=None):
        await self._do(keys, lambda: self.line.press(keys), seconds)

    async def key(self, key, seconds=None):
        """As this rendering takes one."""
        needs_enter = key.isprintable() and (
            self.line.in_lines or (self.line.has_line and key != " ")
        )
        erase = "\x15" if self.line.has_line else ""
        await self.press(erase + key + ENTER if needs_enter else key, seconds)

    async def check_answers(self):
        """Any page can be drawn again, whatever is half typed."""
        since = self.line.answers
        for _ in range(SILENCE_SECONDS):
            self.line.press(REDRAW)
            if await self.line.answered(since, 1):
                return self._check_line()
        raise Fault(f"no answer to a redraw, for {self}")

    async def move(self):
        """Whatever takes the game on."""
        line, chance = self.line, self._chance
        status = [it[0] for it in _STATUS.finditer(line.words)][-1:] or [""]
        box = _BOX.search(line.words) if line.in_lines else None
        if "left?" in line.words:  # "Score 0 in" would also be what Enter does with a picked box
            await self.key("Y")
        elif box and "Your turn" in status[0]:
            await self.key(f"score {box[1] or box[2]}")
        elif not status[0]:
            await self.key("again" if line.in_lines else REDRAW)
        elif "Your turn" not in status[0]:
            await self.key("hurry" if line.in_lines else " ")
        elif line.in_lines:
            await self.key("roll")
        elif " of 3" not in status[0]:
            await self.press("\x15 \b")  # the last ends the tumble
        else:
            await self.press("\x15" + DOWN * chance.randint(1, 4) + ENTER)

    async def _call(self, by_a_board):
        chance = self._chance
        if by_a_board and self._home not in screens.WEB:
            await self.dial((chance.choice(TAGS), f"b{chance.randrange(6)}"))
            await self._wait_for(lambda: self.line.name not in ("Welcome", "Welcome art"))
            return
        await self.dial()
        if chance.random() < 0.1:
            await self._fool_about()
        accounts = [it for it in self._board.players() if it["password"]]
        if accounts and chance.random() < 0.8:
            account = chance.choice(accounts)
            await self.log_in(account["handle"], password_of(account))
        else:
            await self.log_in(chance.choice(("", "", self._new_name())), NEW_PASSWORD)

    async def _errand(self):
        chance = self._chance
        if _INVITED.search(self.line.words) and chance.random() < 0.5:  # it will soon lapse
            await self._follow([screens.SEE_INVITATION])
            await self._fool_about()
        if self.line.name in _AT_PLAY and chance.random() < 0.3:
            await self._follow([screens.PLAY_A_WHILE])
        await self._go_to_the_lobby()
        if not self._has_tried_the_solver:  # which is at work only in the first seconds
            self._has_tried_the_solver = True
            await self._follow(SCREENS["Solving"].route)
        elif chance.random() < 0.15:
            await self._follow((*chance.choice(_GAMES), screens.PLAY_A_WHILE))
        else:
            await self._follow(self._coverage.seldom_seen(self._home, chance).route)
        _CODES_SEEN.extend(_CODE.findall(self.line.words))
        await self._fool_about()
        if chance.random() < 0.2:
            await self.check_answers()

    async def _follow(self, route):
        for step in route:
            match step:
                case screens.SOMEBODY:
                    await self.press(self._somebody() + ENTER)
                case screens.A_TIME:
                    await self.press(f"{self._chance.randrange(24)}:30" + ENTER)
                case screens.A_CODE:
                    await self.press(self._chance.choice([*_CODES_SEEN, "AAAAA2"]) + ENTER)
                case screens.PART_OF_A_NAME:
                    await self.press("p" + ENTER)
                case screens.PLAY_A_WHILE:
                    await self._play(self._chance.choice((10, 40, 120)), slips=0.2)
                case screens.PLAY_OUT:
                    await self._play(120, slips=0)
                case screens.SEE_INVITATION:
                    await self.key("answer" if self.line.in_lines else TAB)
                case screens.SYSOPS_KEY:
                    await self.key(step)
                    if not await self._wait_for(lambda: self.line.name == "Sysop", ANSWER_SECONDS):
                        raise LineDown  # to call again as somebody who has the menu
                case screens.CALL_BY_A_BOARD:
                    await self._call(by_a_board=True)
                    await self._go_to_the_lobby()
                case screens.HANG_UP:
                    raise LineDown
                case _:
                    await self.key(step)

    async def _play(self, presses, slips):
        """`slips` is the share of the presses that are made at random."""
        for _ in range(presses):
            if self.line.name not in (*_AT_PLAY, "Table"):
                return
            if self._chance.random() < slips:
                await self._fool()
            elif self.line.name in _AT_PLAY and not self.line.prompt:
                await self.move()
            elif self.line.prompt:
                await self._back_out()
            else:
                await self.line.answered(self.line.answers, 2 * GLANCE_SECONDS)

    async def _go_to_the_lobby(self):
        """And to the rendering that this monkey is here for."""
        if self.line.rendering != self._home:
            await self._resize(callers.TERMINALS[self._home][2])
        for tries in range(20):
            line = self.line
            if line.name == "Title":
                break
            if line.in_lines != (self._home == screens.LINES) and tries % 5 == 0:
                await self.press(SWITCH_LINES)
            elif line.name == "Lobby" and not line.prompt and "N stay" not in line.words:
                return
            elif line.name == "Options" and (key := self._wrong_option()):
                await self.key(key)
            elif not line.name and tries % 5 == 4:
                await self.press(SWITCH_LINES)
            else:
                await self._back_out()
        await self.check_answers()
        raise LineDown

    def _wrong_option(self):
        """Options stay with an account, which would soon be of no use to any other rendering."""
        words = self.line.words
        if "no Enter" in words:
            return "H"
        if re.search(r"speech\W+always", words):
            return "N"
        return "S" if "Charset" in words and "found at each" not in words else None

    async def _back_out(self):
        line = self.line
        if line.prompt:
            await self.press(
                "\x15" + ENTER if line.in_lines or self._chance.random() < 0.8 else ESCAPE
            )
        elif re.search(r"N stay|^Stay$", line.words, re.MULTILINE):
            await self.key("N")
        elif re.search(r"Y (yes|accept|join|keep)|^(Yes|Accept|Join)$", line.words, re.MULTILINE):
            await self.key(self._chance.choice("YN"))
        elif line.name in ("Event", "Games night", "Private table") and self._chance.random() < 0.7:
            await self.key("X")  # or every host would soon be at their limit
            await self.key("Y")
        else:
            await self.key("Q")

    async def _fool_about(self):
        for _ in range(self._chance.choice((0, 3, 8, 25))):
            await self._fool()

    async def _fool(self):
        line, chance, luck = self.line, self._chance, self._chance.random()
        if line.prompt and luck < 0.6:
            await self.press(self._answer_to(line.prompt) + ENTER)
        elif luck < (0.3 if line.in_lines else 0.4):
            await self.key(noise.offered_key(chance, line.words), GLANCE_SECONDS)
        elif luck < 0.65 and not line.in_lines:
            await self._do("a tap", lambda: line.tap(chance), GLANCE_SECONDS)
        elif luck < 0.72:
            await self.press(noise.phrase(chance, line.words) + ENTER, GLANCE_SECONDS)
        elif luck < 0.88:
            await self.key(noise.key(chance), GLANCE_SECONDS)
        elif luck < 0.92:
            await self.press("".join(noise.key(chance) for _ in range(6)), GLANCE_SECONDS)
        elif luck < 0.95:
            await self.press(noise.paste(chance, line.words), GLANCE_SECONDS)
        elif luck < 0.997:
            await self._resize(noise.size(chance))
        else:
            raise LineDown

    async def _resize(self, size):
        await self._do(size, lambda: self.line.resize(*size), GLANCE_SECONDS)

    def _answer_to(self, prompt):
        if prompt in ("Password:", "Old password:"):
            return self._password
        if prompt in ("New password:", "Again:"):
            return NEW_PASSWORD
        phrase = noise.phrase(self._chance, self.line.words)
        return self._chance.choice((phrase, self._somebody(), self._new_name()))

    def _somebody(self):
        """Mostly one who has called lately, and so may be on."""
        players = sorted(self._board.players(), key=lambda it: -(it["last_call"] or 0))
        return self._chance.choice(players[:15])["name"] if players else ""

    def _new_name(self):
        return f"p{self._chance.randrange(10_000)}"

    async def _do(self, what, deed, seconds):
        self._check_line()
        self.presses += 1
        self._lately.append(what)
        since = self.line.answers
        deed()
        await self.line.answered(since, seconds or ANSWER_SECONDS)
        await asyncio.sleep(0.01)  # for the rest of the answer, and to stay within the line's meter
        self._check_line()

    async def _wait_for(self, condition, seconds=3):
        """Whether it came to hold. A monkey may have misread the screen, so no fault if not."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._check_line()
                    await self.line.answered(self.line.answers, 1)
        return condition()

    def _check_line(self):
        if self.line.apology:
            raise Fault(f"an apology was made to {self}")
        if self.line.closed:
            raise LineDown
