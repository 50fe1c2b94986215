"""The rules of the design that the import linter cannot see."""

import ast
from pathlib import Path

import pytest

import doorserver
from doorserver.model import modes

SOURCE = Path(doorserver.__file__).parent
MODE_NAMES = {name for name, value in vars(modes).items() if isinstance(value, modes.Mode)}


def modules(package=""):
    for path in sorted((SOURCE / package).rglob("*.py")):
        yield path.relative_to(SOURCE).as_posix(), ast.parse(path.read_text("utf-8"))


def is_a_mode(node):
    last = ast.unparse(node).removesuffix(".id").rpartition(".")[2]
    return last == "mode" or last in MODE_NAMES


def asks_which_mode(node):
    match node:
        case ast.Compare():
            return any(map(is_a_mode, (node.left, *node.comparators)))
        case ast.Match():
            return is_a_mode(node.subject)
        case ast.Subscript(ctx=ast.Load()):
            return is_a_mode(node.slice)
    return False


@pytest.mark.parametrize(
    ("code", "asks"),
    [
        ("table.mode is LIVE", True),
        ("terms.mode.id == 'live'", True),
        ("kind != modes.POST", True),
        ("WORDS[table.mode]", True),
        ("match terms.mode:\n case _: pass", True),
        ("table.mode.ladder is Ladder.NONE", False),
        ("Terms(LIVE, rules)", False),
    ],
)
def test_asking_for_a_games_kind_is_told_from_asking_what_its_mode_does(code, asks):
    assert any(map(asks_which_mode, ast.walk(ast.parse(code)))) == asks


def test_at_most_five_places_outside_the_store_ask_a_games_kind():
    places = [
        f"{name}:{node.lineno}"
        for name, tree in modules()
        if not name.startswith("store/")
        for node in ast.walk(tree)
        if asks_which_mode(node)
    ]
    assert len(places) <= 5, places


def test_no_screen_looks_at_the_terminal_or_draws():
    hidden = {"terminal", "caps", "in_lines", "animates", "follows", "skips"}
    used = {
        f"{name}: {node.attr}"
        for name, tree in modules("screens")
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in hidden
    }
    assert not used
