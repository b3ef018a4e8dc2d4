from hashlib import sha256

import pytest

from tests.released.frozen import RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_no_frozen_file_is_changed_added_or_removed(release):
    sums = release / "SHA256SUMS"
    frozen = {name: digest for digest, name in map(str.split, sums.read_text().splitlines())}
    found = {
        str(path.relative_to(release)): sha256(path.read_bytes()).hexdigest()
        for path in release.rglob("*")
        if path.is_file() and path != sums and "__pycache__" not in path.parts
    }
    assert found == frozen, "a release's files never change: mend the product instead"
