import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    """Red is guessing, for two."""
    table = Table()
    table.type("ocean 2")
    table.wait(4)
    return table
