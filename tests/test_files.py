"""Waiting out another process's use of a file, as Windows needs."""

from unittest.mock import Mock

import pytest

from doorserver import files


def test_a_file_that_is_in_use_for_a_moment_is_tried_again(monkeypatch):
    monkeypatch.setattr(files, "_RETRIES", 2)
    assert files.patiently(Mock(side_effect=[PermissionError, PermissionError, "done"])) == "done"


@pytest.mark.parametrize(("error", "tries"), [(PermissionError, 3), (FileNotFoundError, 1)])
def test_a_refusal_that_lasts_and_any_other_error_are_raised(monkeypatch, error, tries):
    monkeypatch.setattr(files, "_RETRIES", 2)
    action = Mock(side_effect=error)
    with pytest.raises(error):
        files.patiently(action)
    assert action.call_count == tries
