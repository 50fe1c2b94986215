"""A screen's keys. One table gives its key bar, its help, its clicks and what each key does."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from attrs import field, frozen

from doorserver.pages.actions import BACK, OTHER_KEY, TALK, Action, Command, Step
from doorserver.pages.presses import AS_DIGITS, DOWN, ENTER, ESCAPE, UP

_NAMED = {"Enter": ENTER, "Esc": ESCAPE, "Space": " "}


@frozen(cache_hash=True)
class Key:
    """One entry of a key bar. It may stand for several keys, as "1-5" does."""

    shown: str
    label: str
    actions: Mapping[str, Action] = field(hash=False)  # by what is pressed, in upper case
    help: str = ""
    brief: str = ""  # a label for a bar that has no room for the other
    takes_text: bool = False  # it opens a prompt, which the rest of a typed line answers
    button: str = ""  # what a button says, if not the label
    is_main: bool = False  # its button stands out, as Enter's does
    action: Action | None = field(init=False, eq=False)  # a click's, unless it does several things

    @action.default
    def _the_only_action(self) -> Action | None:
        actions = set(self.actions.values())
        return actions.pop() if len(actions) == 1 else None

    def worded(self, briefly: bool) -> str:
        return (self.brief or self.label) if briefly else self.label


Bars = tuple[tuple[Key, ...], ...]


def key(
    shown: str,
    label: str,
    action: Action | None = None,
    *,
    also: Iterable[str] = (),
    help: str = "",
    brief: str = "",
    takes_text: bool = False,
    button: str = "",
) -> Key:
    """A key that does one thing: `action`, or else one that only its own screen knows."""
    presses = (_NAMED.get(shown, shown), *also)
    actions = dict.fromkeys(presses, action or Command(label))
    return Key(shown, label, actions, help, brief, takes_text, button)


def unlisted(actions: Mapping[str, Action]) -> Key:
    """Keys that work, and that no bar or help names."""
    return Key("", "", actions)


@frozen(cache_hash=True)
class Keys:
    every: tuple[Key, ...] = ()  # that works here, in the order of the help
    bars: Bars = ()  # those on show, in one row or more
    has_line: bool = False  # what is typed goes on a line, and acts only at Enter
    few: tuple[Key, ...] = ()  # stand for the later bars where those would be too many to take in
    _actions: dict[str, Action] = field(init=False, eq=False, repr=False)

    @_actions.default
    def _gathered(self) -> dict[str, Action]:
        actions: dict[str, Action] = {}
        for entry in self.every:
            if twice := actions.keys() & entry.actions.keys():
                raise ValueError(f"two keys of one screen are pressed by {sorted(twice)}")
            if isinstance(entry.action, Command) and entry.action in actions.values():
                raise ValueError(f"two keys of one screen are both {entry.action.name!r}")
            actions |= entry.actions
        return actions

    @classmethod
    def of(cls, *bar: Key, others: Iterable[Key] = (), has_line: bool = False) -> Self:
        return cls((*bar, *others), (bar,), has_line)

    @cached_property
    def on_bars(self) -> tuple[Key, ...]:
        return tuple(key for bar in self.bars for key in bar)

    @cached_property
    def beside_a_line(self) -> Bars:
        """The bars without Talk and Enter, for which a page's line stands."""
        return tuple(
            tuple(key for key in bar if key.action != TALK and ENTER not in key.actions)
            for bar in self.bars
        )

    @cached_property
    def talks(self) -> bool:
        return self.action_for("T") == TALK

    def action_for(self, press: str) -> Action:
        """What a key does. A letter may be in either case, and a digit from an AZERTY keyboard."""
        upper = press.upper() if len(press) == 1 and press.isascii() else press
        return self._actions.get(upper) or self._actions.get(press.translate(AS_DIGITS), OTHER_KEY)


GO_BACK = key("Q", "back", BACK, also=[ESCAPE])
UP_AND_DOWN = Key("Up/Down", "pick", {UP: Step(-1), "-": Step(-1), DOWN: Step(1), "+": Step(1)})
