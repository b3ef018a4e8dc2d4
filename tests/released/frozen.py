"""Finds the frozen files of every release."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*"))


def each(name, pattern):
    """Runs a test for every match in every release's folder."""
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    assert paths, f"no release has {pattern}"
    return pytest.mark.parametrize(name, paths, ids=lambda path: str(path.relative_to(HERE)))
