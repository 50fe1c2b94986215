"""Boards' tags: those that the config gives out, and one that a sysop has typed."""

from doorserver.config import kinds
from doorserver.config.settings import Config
from doorserver.errors import UsageError
from doorserver.text import quoted


def tags_of(config: Config) -> list[str]:
    return [config.board.tag, *(board.tag for board in config.rlogin.boards)]


def tag_in(text: str) -> str:
    try:
        return str(kinds.TAG.parse(text.strip().removeprefix("[").removesuffix("]")))
    except kinds.Unfit as unfit:
        fix = unfit.fix or f"a tag is {kinds.TAG.takes}"
        raise UsageError(f"{quoted(text)} cannot be a tag; {fix}") from None
