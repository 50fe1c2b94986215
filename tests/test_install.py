"""Doorserver installed away from its checkout: from a wheel, a git URL and the Dockerfile.

Each install has an environment of its own. Those marked `downloads` fill it as a user's pip would.
The rest borrow from the one that runs the tests: the installer, and only the dependencies that
pyproject.toml declares.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from configparser import ConfigParser
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.announce.mocks import WebMock
from tests.harness.bbs import HARBOUR, RloginCaller, door, sit_alone
from tests.harness.commodore import CommodoreCaller
from tests.harness.hub import MemberBoard, invite
from tests.harness.player import PATIENCE
from tests.harness.process import program
from tests.harness.ssh import call_by_ssh
from tests.harness.ways import PageCaller
from tests.harness.web import PageSocket, fetch

CHECKOUT = Path(__file__).parents[1]
DECLARED = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
EXTRAS = ("ssh", "web", "hub", "announce")
ANY_PORTS = "".join(f"[{way}]\nport = 0\n" for way in ("telnet", "ssh", "web"))


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def needed(requirements):
    """These packages as they are installed here, and all that they need."""
    for wanted in map(Requirement, requirements):
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            yield (package := distribution(wanted.name))
            yield from needed(package.requires or ())


def environment(place, extras=("ssh", "web")):
    """Makes one, and returns its directory of commands."""
    wanted = ["pip", *DECLARED["build-system"]["requires"], *DECLARED["project"]["dependencies"]]
    for extra in extras:
        wanted += DECLARED["project"]["optional-dependencies"][extra]
    venv.create(place, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": place}))
    for package in {it.name: it for it in needed(wanted)}.values():
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            (packages / name).symlink_to(package.locate_file(name))
    return place / "bin"


def pip(commands, *arguments):
    offline = ("--no-index", "--no-build-isolation")
    run(commands / "python", "-m", "pip", *arguments, *offline, cwd=commands)


def copy_source(target):
    """What .dockerignore lets through, as it is now, committed or not."""
    target.mkdir()
    for name in re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE):
        if name.endswith("/"):
            shutil.copytree(CHECKOUT / name, target / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(CHECKOUT / name, target)
    return target


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that a file missing from either is noticed."""
    place = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--no-isolation", "-o", place, copy_source(place / "src"))
    shutil.rmtree(place / "src")
    return next(place.glob("*.whl"))


async def serves_every_way(server, commands):
    server.command = [commands / "doorserver"]
    server.config.write_text(ANY_PORTS)
    server.flags, server.ways = ["--ssh", "--web"], 3

    assert all(await (await server.solo()).play_out())
    await call_by_ssh(server).see("Handle:")
    port = server.ports["web"]
    (await (await PageSocket.dial(port)).see("Handle:")).drop()
    assert "Ann" in (await fetch(port, "/scores")).text
    for file in (CHECKOUT / "doorserver/net/web/static").iterdir():
        assert (await fetch(port, f"/static/{file.name}")).body == file.read_bytes()
    assert "static/game.css" in (await fetch(port, "/")).text
    assert ".die" in (await fetch(port, "/static/game.css")).text
    assert await server.stop() == 0
    assert "Warning" not in server.log
    server.hang_up_all()


async def test_the_wheel_serves_a_game_and_the_page(server, wheel, tmp_path):
    commands = environment(tmp_path / "venv")
    pip(commands, "install", f"{wheel}[ssh,web]")
    await serves_every_way(server, commands)


def lowest_versions():
    project = DECLARED["project"]
    groups = [project["dependencies"], *(project["optional-dependencies"][it] for it in EXTRAS)]
    for wanted in (Requirement(line) for group in groups for line in group):
        (floor,) = (it.version for it in wanted.specifier if it.operator in (">=", "=="))
        yield f"{wanted.name}=={floor}"


@pytest.mark.downloads
@pytest.mark.parametrize("versions", ["newest", "lowest"])
async def test_a_turn_is_played_through_every_way_in(
    server, wheel, tmp_path, solved, monkeypatch, versions
):
    venv.create(tmp_path / "venv", with_pip=True)
    commands, pins = tmp_path / "venv" / "bin", lowest_versions() if versions == "lowest" else ()
    run(commands / "pip", "install", f"{wheel}[{','.join(EXTRAS)}]", *pins, cwd=tmp_path)
    server.command = [commands / "doorserver"]
    for module in ("bbs", "process"):
        monkeypatch.setattr(f"tests.harness.{module}.COMMAND", server.command)
    monkeypatch.setenv("no_proxy", "*")
    ways = ("telnet", "petscii", "ssh", "web", "hub", "rlogin")
    async with WebMock() as channel:
        server.ways = len(ways)
        server.config.write_text(
            "".join(f"[{way}]\nenabled = true\nport = 0\n" for way in ways)
            + '[[rlogin.boards]]\ntag = "HBR"\naddresses = "127.0.0.1"\n'
            + f'secret = "{HARBOUR.secret}"\n[announce]\nurls = ["{channel.url}"]\n'
        )
        await server.start()
        assert (await server.run("admin", "selftest")).stdout.count("  ok\n") == len(ways) + 1

        member = await MemberBoard(tmp_path / "member", solved).join(await invite(server, "COVE"))
        page = await PageCaller.dial(server.ports["web"])
        server.callers += [page, from_the_member := door(member, "Fay")]
        for caller in (
            await server.call("Ann"),
            await call_by_ssh(server).log_in("Bob"),
            await page.log_in("Cy"),
            await RloginCaller.dial(server, HARBOUR.secret, "Di", "ansi"),
            door(server, "Eve"),
            from_the_member,
        ):
            await (await sit_alone(caller)).play_turn()
            await caller.see("Round 2")
        commodore = await CommodoreCaller.dial(server)
        await (await (await commodore.log_in("Gil")).start_solo()).play_turn()
        await commodore.see("Round 2")

        rivals = await server.match("Hal", "Ida")
        await asyncio.gather(*(it.play_out() for it in rivals))
        assert "new record" in (await channel.hears(1))[0]
    assert await server.stop() == 0
    assert "Warning" not in server.log and "ERROR" not in server.log
    server.hang_up_all()


async def test_an_install_from_a_git_url_serves_a_game_and_the_page(server, tmp_path):
    source = copy_source(tmp_path / "repository")
    shutil.copy(CHECKOUT / ".gitignore", source)
    git = (program("git"), "-C", source, "-c", "user.name=Ann", "-c", "user.email=ann@example.org")
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy the source"]):
        run(*git, *step, env={"GIT_CONFIG_NOSYSTEM": "1", "PATH": os.environ["PATH"]})

    commands = environment(tmp_path / "venv")
    pip(commands, "install", f"doorserver[ssh,web] @ git+file://localhost{source}")
    shutil.rmtree(source)
    await serves_every_way(server, commands)


async def test_without_the_extras_telnet_works_and_the_rest_say_what_to_install(
    server, wheel, tmp_path
):
    commands = environment(tmp_path / "venv", extras=())
    pip(commands, "install", wheel)
    server.command = [commands / "doorserver"]
    for way, package in (("ssh", "asyncssh"), ("web", "websockets")):
        command = [*server.command, "serve", *server.places, "--port", "0", f"--{way}"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        [complaint] = result.stderr.splitlines()
        assert result.returncode == 2
        assert package in complaint and "pip install" in complaint and f"[{way}]" in complaint
        assert f"{commands}/python" in complaint
        (config := tmp_path / f"{way}.toml").write_text(f"{way}.enabled = true")
        command = [*server.command, "config", "check", "--config", config, "--data", tmp_path]
        assert f"warning: {way} needs the {package}" in subprocess.check_output(command, text=True)
    await server.solo()


async def test_a_member_needs_no_extra_and_a_hub_says_which_it_does(server, wheel, tmp_path, board):
    commands = environment(tmp_path / "venv", extras=())
    pip(commands, "install", wheel)
    bare = [commands / "doorserver"]
    places = ["--config", server.config, "--data", tmp_path / "member"]
    board.configure(hub={"enabled": True, "port": 0})
    await board.start()
    line = (await invite(board, "HBR")).line
    assert "Joined" in await asyncio.to_thread(run, *bare, "join", line, *places)
    server.config.write_text("[hub]\nenabled = true\nport = 0\n")
    command = [*bare, "serve", "--port", "0", *places]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 2 and "pip install '.[hub]'" in result.stderr


def test_the_systemd_unit_waits_for_the_network_and_never_gives_up():
    unit = ConfigParser(interpolation=None)
    unit.read(CHECKOUT / "config/doorserver.service")
    assert unit["Unit"]["Wants"] == unit["Unit"]["After"] == "network-online.target"
    assert (unit["Unit"]["StartLimitIntervalSec"], unit["Service"]["Restart"]) == (
        "0",
        "on-failure",
    )
    assert unit["Service"]["RestartPreventExitStatus"] == "2"


async def test_an_address_that_is_not_up_yet_has_a_status_that_the_unit_tries_again(server):
    assert (await server.run("serve", "--host", "192.0.2.7", "--port", "0")).returncode == 1


async def test_the_dockerfiles_commands_install_serve_pass_the_health_check_and_stop(
    server, tmp_path
):
    text = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", " ")
    text = re.sub(r"/(src|data)\b", lambda found: f"{tmp_path.as_posix()}{found[0]}", text)
    steps = dict(line.split(" ", 1) for line in text.splitlines() if line[:1].isupper())
    commands = environment(tmp_path / "venv", extras=EXTRAS)
    source = copy_source(Path(steps["COPY"].split()[1]))
    name, *install = shlex.split(steps["RUN"].split("&&")[0])
    assert name == "pip"
    pip(commands, *install)
    shutil.rmtree(source)

    variables = dict(pair.split("=") for pair in steps["ENV"].split())
    home = {"PATH": str(commands), "HOME": str(tmp_path / "home")}
    container = {"env": variables | home, "cwd": steps["WORKDIR"]}
    config = Path(variables["XDG_CONFIG_HOME"], "doorserver", "doorserver.toml")
    config.parent.mkdir()
    config.write_text(ANY_PORTS)
    health = json.loads(steps["HEALTHCHECK"].partition("CMD")[2])
    assert subprocess.run(health, capture_output=True, **container).returncode == 1

    server.process = await asyncio.create_subprocess_exec(
        *json.loads(steps["CMD"]), stdout=subprocess.PIPE, **container
    )
    ready = (await asyncio.wait_for(server.process.stdout.readline(), PATIENCE)).decode()
    assert ready.startswith("telnet listening on 0.0.0.0:")
    server.ports["telnet"] = int(ready.rpartition(":")[2])
    ann = await server.solo()
    run(*health, **container)

    assert await server.stop() == 0
    assert "Your games are saved" in await ann.goodbye()
