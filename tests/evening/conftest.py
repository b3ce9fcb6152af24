import pytest

from tests.evening.host import Host


@pytest.fixture
def host(monkeypatch):
    return Host(monkeypatch)
