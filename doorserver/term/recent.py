"""Caches of drawing, big enough for a crowd, that can be emptied once the crowd has gone."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])
_clearers: list[Callable[[], None]] = []


def recent(size: int) -> Callable[[F], F]:
    def decorate(draw: F) -> F:
        cached = lru_cache(size)(draw)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def forget() -> None:
    for clear in _clearers:
        clear()
