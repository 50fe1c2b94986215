"""Config files to load."""

import pytest

from doorserver.config.loading import load
from doorserver.config.places import Places
from doorserver.errors import UsageError


@pytest.fixture
def loaded(tmp_path):
    """The settings that a file with this text, or these bytes, gives."""

    def run(content, **options):
        file = tmp_path / "doorserver.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(Places(file, tmp_path / "data", named=True), **options)

    return run


@pytest.fixture
def complaint(tmp_path, loaded):
    """What is said of a bad file, after its name."""

    def run(content):
        with pytest.raises(UsageError) as caught:
            loaded(content)
        name, _, rest = str(caught.value).partition(": ")
        assert name == str(tmp_path / "doorserver.toml")
        assert rest.isprintable()
        return rest

    return run
