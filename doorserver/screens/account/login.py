"""The title screen, and finding out who is calling."""

from contextlib import suppress

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.players.accounts import GUEST_LOGIN
from doorserver.model import names
from doorserver.model.cues import cue
from doorserver.model.gatherings import code_alone
from doorserver.model.players import AUTO, CHARSET_CHOICES, LoginKeeper, Options, Player
from doorserver.pages.actions import LoginField
from doorserver.pages.bodies import TitleBody
from doorserver.pages.page import Page
from doorserver.screens.account.signing_on import HANDLE, PASSWORD, choose_password
from doorserver.screens.widgets.asking import ask_text
from doorserver.screens.widgets.help import show_help
from doorserver.screens.widgets.scenes import welcome
from doorserver.screens.wording import top_scores
from doorserver.session import Session
from doorserver.session.notices import CalledBack
from doorserver.text import clean

PASSWORD_TRIES = 3
_ASKING_FOR_HELP = ("?", "help")
_HANDLE_OR_GUEST = HANDLE._replace(skip="Play as a guest")


async def identify(session: Session) -> None:
    """Log the caller in: by their board's word, an SSH key, a remembered login or a password."""
    hall, call, title = session.hall, session.call, _TitleScreen(session)
    player = None
    if call.identity:
        player = await hall.players.accounts.vouched(call.identity)
    elif call.ssh_key:
        player = await hall.players.accounts.with_ssh_key(call.ssh_key)
    elif call.keeper:
        player = await title.recalled(call.keeper)
    await session.log_in(player or await title.login())
    if call.keeper and not call.keeper.secret:
        await hall.players.accounts.remember(call.keeper, session.player)
    options = session.player.options
    if title.c128 is not None:
        options = evolve(options, c128=title.c128)
    elif title.charset != AUTO:
        options = evolve(options, charset=title.charset)
    elif call.identity and not session.display.can_show(options.charset):
        options = evolve(options, charset=AUTO)  # they have no title screen at which to mend it
    if options != session.player.options:
        hall.players.accounts.set_options_quietly(session.caller, options)
    session.display.prefer(options)
    if call.identity:
        with suppress(CalledBack):
            await welcome(session)


class _TitleScreen:
    def __init__(self, session: Session) -> None:
        self._session, self._hall = session, session.hall
        self._accounts = session.hall.players.accounts
        self.charset = AUTO  # unless the caller overrides it
        self.c128: bool | None = None  # likewise
        self._note = ""
        self._wrong = 0

    def page(self) -> Page:
        board, game = self._hall.config.board, self._hall.config.game
        body = TitleBody(
            board.name,
            board.motd,
            board.welcome,
            top_scores(self._hall, game.rules),
            self._hall.lobby.overview,
            offers_charsets=self._session.call.way != "web",
        )
        advice = f"New here? Just pick a handle{cue('', ' and a password')}."
        if self._session.call.code:
            advice = "You are invited. Give a handle to take your seat."
            if game.guests:
                advice = cue(
                    advice, "You are invited. Play as a guest, or log in, to take your seat."
                )
        if game.guests:
            advice += cue(" Enter alone plays as a guest.")
        return Page("", body, note=self._note or advice)

    async def recalled(self, keeper: LoginKeeper) -> Player | None:
        """The player whom the tab's secret lets in. If none, a note says what became of a guest."""
        if player := await self._accounts.by_login(keeper.secret):
            return player
        if guest := await self._accounts.by_login(keeper.guest_secret):
            self._note = f"Your games as {guest.name} are kept. Play as a guest to go on with them."
        elif keeper.guest_secret or keeper.secret.startswith(GUEST_LOGIN):
            why = "this board takes no guests"
            if self._hall.config.game.guests:
                why = "a guest is kept for a day at most"
            self._note = f"Your games as a guest have ended: {why}."
            keeper.forget_guest()
        keeper.keep("")
        return None

    async def login(self) -> Player:
        while self._wrong < PASSWORD_TRIES:
            topic = self._hall.lobby.topic
            prompt = _HANDLE_OR_GUEST if self._hall.config.game.guests else HANDLE
            handle = await ask_text(self._session, self.page, prompt, topic, self._next_charset)
            try:
                if handle is not None and (player := await self._log_in_as(handle)):
                    return player
            except Refused as refusal:
                self._note = str(refusal)
        raise Refused(f"Too many wrong passwords. {self._way_to_a_new_one()}")

    async def _log_in_as(self, handle: str) -> Player | None:
        accounts, session = self._accounts, self._session
        if not handle.strip():
            return await self._guest()
        if player := await accounts.find(handle):
            return await self._proved(player, handle, "Welcome back,")
        if player := await accounts.by_former_handle(handle):
            return await self._proved(player, handle, "The sysop has changed that name to")
        if code := code_alone(handle):
            session.call, self._note = evolve(session.call, code=code), ""
            return None
        if handle.strip().lower() in _ASKING_FOR_HELP:
            await show_help(session, (), session.rules)
            return None
        handle = names.checked(handle)
        password = await choose_password(session, self.page, handle)
        self._note = ""
        return await accounts.register(handle, password, session.call.address) if password else None

    async def _guest(self) -> Player:
        """Admit a guest. A browser has only one, whose call moves to the tab that asks last."""
        keeper = self._session.call.keeper
        if keeper and (guest := await self._accounts.by_login(keeper.guest_secret)):
            keeper.keep(keeper.guest_secret)
            return guest
        return await self._hall.players.guests.admit()

    async def _proved(self, player: Player, handle: str, greeting: str) -> Player | None:
        way_back = cue(" Not you? Enter goes back.")
        self._note = f"{greeting} {names.short(clean(player.name), 24)}.{way_back}"
        prompt = PASSWORD._replace(field=LoginField.PASSWORD, handle=handle)
        while self._wrong < PASSWORD_TRIES:
            password = await ask_text(self._session, self.page, prompt)
            # Read again: the sysop may have changed the account while the caller was typing.
            current = await self._accounts.reread(player)
            if not password or not current:
                self._note = ""
                return None
            if await self._accounts.proves(current, password, self._session.call.address):
                return current
            self._wrong += 1
            tries = f"{self._wrong} of {PASSWORD_TRIES}"
            self._note = f"Wrong password ({tries}). {self._way_to_a_new_one()}"
        return None

    def _way_to_a_new_one(self) -> str:
        if contact := self._hall.config.board.contact:
            return f"The sysop can set a new one for you: {contact}"
        if self._hall.config.game.guests:
            return "The sysop can set a new one for you: come in as a guest and ask."
        return "The sysop can set a new one for you: ask where you heard of this board."

    def _next_charset(self) -> None:
        choices, display = list(CHARSET_CHOICES), self._session.display
        now = display.charset if self.charset == AUTO else self.charset
        if now not in choices:
            self.c128 = not display.options.c128
            display.prefer(evolve(display.options, c128=self.c128))
        else:
            self.charset = choices[(choices.index(now) + 1) % len(choices)]
            display.prefer(Options(charset=self.charset))
