import pytest


@pytest.fixture
def small(make_table):
    table = make_table(build="smallest")
    table.second = 1
    return table


@pytest.fixture(params=["direct", "smallest"])
def either(request, make_table):
    """A table of each build. `second` is the pad and keys that seat 2 uses on it."""
    table = make_table(build=request.param)
    table.second = 2 if request.param == "direct" else 1
    return table
