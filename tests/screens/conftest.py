import pytest

from tests.harness.seeds import fix_seed, never_five_alike


@pytest.fixture
def cup(monkeypatch):
    """Ordinary dice: five alike would put its cheer where the talk is."""
    return fix_seed(monkeypatch, never_five_alike)
