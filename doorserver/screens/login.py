"""The title screen, and finding out who is calling."""

from attrs import evolve

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.accounts import PASSWORD_LIMIT
from doorserver.model.players import Player
from doorserver.model.rows import Entry
from doorserver.names import column
from doorserver.screens import welcome
from doorserver.screens.art import logo
from doorserver.screens.widgets.parts import heading, motd_pane, note_line, top_rows
from doorserver.screens.widgets.prompt import Prompt, ask
from doorserver.session import Session, View
from doorserver.store import players
from doorserver.term.charset import AUTO, CHOICES
from doorserver.term.frame import COLUMNS, Canvas, Frame, Pane, overlap
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, DARK, GREY, WHITE
from doorserver.text import clean

PASSWORD_TRIES = 3
_PROMPT_ROW = 22
_LIST_ROWS = 5
# A field takes more than is allowed, so that too long an answer is refused rather than cut.
_HANDLE = Prompt("Handle:", names.HANDLE_LIMIT + 10, _PROMPT_ROW)


def password_prompt(label: str, y: int = _PROMPT_ROW) -> Prompt:
    return Prompt(label, PASSWORD_LIMIT + 10, y, secret=True)


async def new_password(session: Session, backdrop: View, y: int = _PROMPT_ROW) -> str | None:
    """None if the caller backs out. Raises Refused if the two do not agree."""
    password = await ask(session, backdrop, password_prompt("New password:", y))
    if not password:
        return None
    if password != await ask(session, backdrop, password_prompt("Again:", y)):
        raise Refused("The two passwords differ.")
    return password


async def identify(session: Session) -> None:
    """Log the caller in: by their board's word, by their SSH key or at the title screen."""
    hall, call, title = session.hall, session.call, Title(session)
    player = None
    if call.voucher:
        player = await hall.vouched(call.voucher)
    elif call.ssh_key:
        player = await hall.db.read(players.by_ssh_key, call.ssh_key)
    await session.log_in(player or await title.login())
    options = session.player.options
    if title.charset != AUTO:
        options = evolve(options, charset=title.charset)
    elif call.voucher and not session.terminal.can_show(options.charset):
        options = evolve(options, charset=AUTO)  # they have no title screen at which to mend it
    if options != session.player.options:
        hall.context.tasks.start(hall.set_options(session.caller, options))
    session.terminal.prefer(options.charset, options.colour, options.mouse)
    if call.voucher:
        await welcome.glimpse(session)


class Title:
    def __init__(self, session: Session) -> None:
        self._session, self._hall = session, session.hall
        self.charset = AUTO  # unless the caller overrides it
        self._art = welcome.art(session, welcome.TITLE_ROWS)
        self._note = ""
        self._wrong = 0

    def view(self) -> Frame:
        hall, look = self._hall, self._session.terminal.look
        config, snapshot = hall.config, hall.lobby.snapshot
        top = hall.leaders.top[config.game.rules]
        guests = " Enter alone plays as a guest." * config.game.guests
        picture = self._art or logo.logo(look)
        below = (
            _lists(top, config.game.top_scores, snapshot.online, snapshot.online_count),
            motd_pane(logo.HEIGHT + _LIST_ROWS + 2, config.board.motd),
        )
        panes = (
            picture,
            *(pane for pane in below if not overlap(pane.box, picture.box)),
            note_line(_PROMPT_ROW - 1, self._note or f"New here? Just pick a handle.{guests}"),
            _foot(config.board.name, CHOICES[look.choice] * (self._session.call.way != "web")),
        )
        return Frame("Title", panes)

    async def login(self) -> Player:
        while self._wrong < PASSWORD_TRIES:
            # Plain text would scroll the prompt away with each change.
            news = None if self._session.terminal.look.plain else self._hall.lobby.topic
            handle = await ask(self._session, self.view, _HANDLE, news, self._next_charset)
            try:
                if handle is not None and (player := await self._as(handle)):
                    return player
            except Refused as refusal:
                self._note = str(refusal)
        raise Refused("Too many wrong passwords. The sysop can set a new one for you.")

    async def _as(self, handle: str) -> Player | None:
        accounts, session = self._hall.accounts, self._session
        if not handle.strip():
            return accounts.guest()
        if player := await accounts.find(handle):
            return await self._proved(player)
        handle = names.checked(handle)
        self._note = (
            f"{names.short(handle, 24)} is new here. Choose a password, or Enter to go back."
        )
        while True:
            try:
                password = await new_password(session, self.view)
                break
            except Refused as refusal:
                self._note = f"{refusal} Try again."
        self._note = ""
        return await accounts.register(handle, password, session.call.address) if password else None

    async def _proved(self, player: Player) -> Player | None:
        self._note = (
            f"Welcome back, {names.short(clean(player.name), 30)}. Not you? Enter goes back."
        )
        while self._wrong < PASSWORD_TRIES:
            password = await ask(self._session, self.view, password_prompt("Password:"))
            # Read again: the sysop may have changed the account while the caller was typing.
            current = await self._hall.db.read(players.by_id, player.id)
            if not password or not current:
                self._note = ""
                return None
            if await self._hall.accounts.proves(current, password, self._session.call.address):
                return current
            self._wrong += 1
            self._note = f"Wrong password ({self._wrong} of {PASSWORD_TRIES})."
        return None

    def _next_charset(self) -> None:
        choices, terminal = list(CHOICES), self._session.terminal
        self.charset = choices[(choices.index(terminal.look.choice) + 1) % len(choices)]
        terminal.prefer(self.charset, True, True)


@recent(8)
def _lists(
    top: tuple[Entry, ...], places: int, online: tuple[tuple[str, str], ...], count: int
) -> Pane:
    lists = Canvas(0, logo.HEIGHT + 1, COLUMNS, _LIST_ROWS + 1)
    cells = 38 if places <= _LIST_ROWS else 25
    title, *rows = top_rows(top, places, cells)
    left = cells + 2 if places <= _LIST_ROWS else 2 * cells + 3
    lists.put(0, 0, *heading("", left - 2))
    lists.rows(0, 0, [title, *rows[:_LIST_ROWS]]).rows(cells + 1, 1, rows[_LIST_ROWS:])
    lists.put(left, 0, *heading(f"Online: {count}", COLUMNS - left))
    who = [(GREY, column(name, COLUMNS - left - 10), CYAN, f" {doing}") for name, doing in online]
    return lists.rows(left + 1, 1, who or [(DARK, "Nobody yet. Be the first.")]).pane()


@recent(8)
def _foot(board: str, charset: str) -> Pane:
    foot = Canvas(0, _PROMPT_ROW + 1, COLUMNS, 1)
    foot.put(1, 0, WHITE, board)
    foot.right(0, DARK, f" Garbled? Tab changes from {charset} " if charset else "")
    return foot.pane()
