"""The sysop's commands. This table drives both `doorserver admin` and the sysop's menu."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from doorserver.hall.admin import arguments as takes
from doorserver.hall.admin.arguments import STANDARD_INPUT, Argument, Asking, player
from doorserver.hall.admin.handlers import Handlers


class Right(Enum):
    """Who may give a command."""

    SHELL = auto()  # only `doorserver admin`
    HOST = auto()  # this server's sysop, in the menu too
    BOARD = auto()  # another board's sysop too, against its callers; and nobody against themselves


class Command(NamedTuple):
    name: str
    summary: str  # for `doorserver admin --help`; empty if only the menu has it
    run: Callable[..., Awaitable[str]]  # a method of Handlers, which is given the arguments
    arguments: tuple[Argument, ...] = ()
    # A format of the arguments; or a method of Handlers, which gives it and then any terms.
    question: str | Callable[..., Awaitable[list[str]]] = ""
    right: Right = Right.SHELL
    menu: tuple[str, str, str] = ("", "", "")  # its key, its word and its help
    grave: bool = False  # so `doorserver admin` asks too, where the menu always does

    async def ask(self, handlers: Handlers, values: Sequence[Any]) -> list[str]:
        """The question, and then any terms, which `run` is given after its arguments."""
        if isinstance(self.question, str):
            return [self.question.format(*values)]
        return await self.question(handlers, *values)


_TARGET = ("[TARGET]", "--name NAME")
_PASSWORD = Argument((STANDARD_INPUT,), asking=Asking.PASSWORD)
_SCORE = Argument(
    ("GAME", "[NAME]"), takes.read_score, Asking.SCORES, "Scores of:", takes.is_a_guest
)

# In the order of the menu.
_COMMANDS = (
    Command(
        "kick",
        "hang up on a caller",
        Handlers.kick,
        (player("NAME", "Kick:", takes.is_not_on),),
        "Hang up on {0}?",
        Right.BOARD,
        ("K", "kick", "End a call"),
    ),
    Command(
        "ban",
        "ban a player, an address or a network; alone, list the bans",
        Handlers.ban,
        (Argument(_TARGET, takes.read_target, Asking.TARGET, "Ban:", takes.is_banned),),
        "Ban {0}?",
        Right.BOARD,
        ("B", "ban", "Keep a player out"),
    ),
    Command(
        "unban",
        "lift a ban",
        Handlers.unban,
        (Argument(_TARGET, takes.read_target, Asking.BANS, "", takes.has_no_ban),),
        "Lift the ban on {0}?",
        Right.HOST,
        ("U", "unban", "Lift a ban"),
    ),
    Command(
        "rename",
        "change a player's name",
        Handlers.rename,
        (player("OLD", "Rename:"), Argument(("NEW",), prompt="New name:")),
        Handlers.ask_rename,
        Right.HOST,
        ("R", "rename", "Change a name"),
    ),
    Command(
        "merge",
        "make one player of two; the first is then gone",
        Handlers.merge,
        (player("FROM", "Merge away:"), player("INTO", "Merge into:")),
        Handlers.ask_merge,
        Right.HOST,
        ("M", "merge", "Make one player of two"),
        grave=True,
    ),
    Command(
        "passwd",
        "set a password, asked for or read from standard input",
        Handlers.set_password,
        (player("NAME", "Password of:", takes.has_no_password), _PASSWORD),
        "Give {0} this password? It ends their call and SSH keys.",
        Right.HOST,
        ("P", "password", "Reset a password"),
    ),
    Command(
        "remove-score",
        "remove one high score",
        Handlers.remove_score,
        (_SCORE,),
        "Remove the {0.score} of {0.name} ({0.ladder}, {0.day})?",
        Right.HOST,
        ("S", "scores", "Remove a high score"),
        grave=True,
    ),
    Command(
        "remove-line",
        "",
        Handlers.remove_line,
        (Argument((), asking=Asking.WALL),),
        'Remove this line of {0.speaker}? "{0.remark.text}"',
        Right.HOST,
        ("L", "wall", "Remove a line of talk"),
    ),
    Command(
        "say",
        "show a message to every caller",
        Handlers.say,
        (Argument(("TEXT...",), prompt="Say:"),),
        'Tell every caller? "{0}"',
        Right.HOST,
        ("T", "say", "Tell every caller"),
    ),
    Command(
        "dated-backup",
        "",
        Handlers.back_up,
        (),
        "Copy the database to the server's backups?",
        Right.HOST,
        ("C", "back up", "Copy the database"),
    ),
    Command(
        "grant",
        "give a player the sysop's menu; alone, list who has it",
        Handlers.grant,
        (player("[NAME]"),),
    ),
    Command("revoke", "take the sysop's menu from a player", Handlers.revoke, (player("NAME"),)),
    Command(
        "delete",
        "delete a player and their scores",
        Handlers.delete,
        (player("NAME"),),
        "Delete {0} and their scores?",
        grave=True,
    ),
    Command(
        "retag",
        "move a board's players to another tag",
        Handlers.retag,
        (Argument(("OLD",), takes.read_tag), Argument(("NEW",), takes.read_tag)),
        Handlers.ask_retag,
        grave=True,
    ),
    Command(
        "forget-numbers",
        "for a board that has renumbered its users",
        Handlers.forget_numbers,
        (Argument(("[TAG]",), takes.read_tag),),
        "Forget the user numbers of {0}, and know each caller by alias again?",
        grave=True,
    ),
    Command(
        "reset-scores",
        "remove all the high scores, or one ruleset's",
        Handlers.reset_scores,
        (Argument(("--rules R",), takes.read_rules), Argument(("--keep-champions",))),
        Handlers.ask_reset,
        grave=True,
    ),
)
COMMANDS = {command.name: command for command in _COMMANDS}
