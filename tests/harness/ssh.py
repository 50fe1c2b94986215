"""OpenSSH's own client and asyncssh's, both kept away from the user's keys, agent and config."""

import asyncio
import os
import subprocess

import asyncssh

from tests.harness.clients import Client
from tests.harness.player import PATIENCE
from tests.harness.process import program


def ssh_command(port, *flags, keys=(), user="anybody", run=()):
    options = [
        *("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "LogLevel=ERROR"),
        *("IdentitiesOnly=yes", "IdentityAgent=none"),
        *(f"IdentityFile={key}" for key in keys or ["none"]),
    ]
    return [
        *(program("ssh"), "-F", os.devnull, "-p", str(port), "-l", user, *map(str, flags)),
        *(f"-o{option}" for option in options),
        *("127.0.0.1", *run),
    ]


def new_key(path):
    subprocess.run([program("ssh-keygen"), "-qN", "", "-t", "ed25519", "-f", path], check=True)
    return path


def call_by_ssh(board, *flags, **how):
    caller = Client(ssh_command(board.ports["ssh"], *flags, **how))
    board.callers.append(caller)
    return caller


def connect(host, client_keys=None, username="ann", password="any", **options):
    usual = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": client_keys}
    return asyncssh.connect(
        "127.0.0.1", host.ports["ssh"], username=username, password=password, **usual | options
    )


async def finished(command, typed=""):
    """Run with pipes, and so with no terminal."""
    return await asyncio.to_thread(
        subprocess.run, command, input=typed, capture_output=True, text=True, timeout=PATIENCE
    )
