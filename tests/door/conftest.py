"""A board whose server is left to its doors."""

import pytest

from tests.harness.bbs import end_started_server
from tests.harness.process import ServerProcess


@pytest.fixture
async def unserved(data):
    host = ServerProcess(data)
    yield host
    host.hang_up_all()
    await host.stop()
    await end_started_server(host)
    assert "Traceback" not in host.door_log
